"""One pattern over parsed text, against spaCy's DependencyMatcher on the same trees."""

import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from aetio.arrays import entries
from aetio.index.segment import Segment
from aetio.index.snapshot import open_snapshot
from aetio.patterns.matcher import Matches, match_windows
from aetio.patterns.notation import parse_pattern
from scripts.benchmark.report import Row, Setup, median_seconds

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# "!" keeps to the parser's own arcs, which are all that the peer can see.
PATTERN = "verb:[lemma=cause] (>nsubj! cause:[]) >dobj! effect:[]"
PEER_PATTERN = [
    {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"LEMMA": "cause"}},
    {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "cause", "RIGHT_ATTRS": {"DEP": "nsubj"}},
    {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "effect", "RIGHT_ATTRS": {"DEP": "dobj"}},
]
_COLUMNS: list[int | str] = ["LEMMA", "DEP", "HEAD"]
Found = set[tuple[int, ...]]


def measure(setup: Setup) -> Iterator[Row]:
    for index in (setup.sample_index, setup.whole_index):
        yield _compare(index)


def _compare(index: Path) -> Row:
    snapshot = open_snapshot(index)

    def match() -> list[list[Matches]]:
        pattern = parse_pattern(PATTERN)
        return [[found for (found,) in match_windows(segment, [pattern])] for segment in snapshot.segments]

    ours = [{tuple(tokens) for found in windows for tokens in found.tokens.T.tolist()} for windows in match()]
    seconds = median_seconds(match, runs=21)
    theirs, peer_times = zip(*map(_peer_matches, snapshot.segments), strict=True)
    counts = [sum(map(len, found)) for found in (ours, theirs)]
    agreement = f"the same {counts[0]:,} matches" if ours == list(theirs) else f"DIFFERENT matches: {counts}"
    return Row(
        f"matching in {snapshot.info().sentences:,} sentences, {agreement}",
        f"{1000 * seconds:.2f} ms",
        f"{1000 * sum(peer_times):,.0f} ms",
        f"{sum(peer_times) / seconds:,.0f}x",
    )


def _peer_matches(segment: Segment) -> tuple[Found, float]:
    """Only the matcher's calls are timed."""
    from spacy.matcher import DependencyMatcher
    from spacy.vocab import Vocab

    vocab = Vocab()
    matcher = DependencyMatcher(vocab)
    matcher.add("cause", [PEER_PATTERN])
    found: Found = set()
    seconds = 0.0
    for first_token, doc in _as_docs(segment, vocab):
        started = time.perf_counter()
        matches = matcher(doc)
        seconds += time.perf_counter() - started
        found |= {tuple(first_token + token for token in tokens) for _, tokens in matches}
    return found, seconds


def _as_docs(segment: Segment, vocab: "Vocab") -> Iterator[tuple[int, "Doc"]]:
    from spacy.tokens import Doc

    for documents in segment.document_ranges(1 << 20):
        forest = segment.forest(entries(segment.documents.sentence_bounds, np.array(documents))[0])
        words = np.array([form.word for form in forest.forms], object)[forest.form]
        lemmas = np.array([vocab.strings.add(form.lemma) for form in forest.forms], np.uint64)[forest.form]
        labels = np.array([vocab.strings.add(label) for label in forest.labels], np.uint64)[forest.label]
        table = np.stack([lemmas, labels, (forest.head - np.arange(len(words))).astype(np.uint64)], axis=1)
        bounds = segment.document_token_bounds[documents.start : documents.stop + 1].tolist()
        for start, end in pairwise(bounds):
            place = slice(start - bounds[0], end - bounds[0])
            yield (
                start,
                Doc(vocab, words=words[place].tolist()).from_array(_COLUMNS, cast(Any, table[place])),
            )
