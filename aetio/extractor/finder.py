"""Run a pattern set over a segment, and read its matches as mentions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np

from aetio.arrays import Ints, entries, owners
from aetio.extractor.pattern_set import CausalPattern
from aetio.extractor.reading import Match, SentenceReader
from aetio.extractor.sentence import load_sentences
from aetio.index.mentions import StoredMention
from aetio.index.segment import Segment
from aetio.normalizer import find_abbreviations
from aetio.patterns.matcher import Matches, match_windows

_SENTENCES_AT_ONCE = 10_000


def find_mentions(segment: Segment, patterns: Sequence[CausalPattern]) -> Iterator[StoredMention]:
    """In the order of the text."""
    for found in match_windows(segment, [pattern.root for pattern in patterns]):
        matches = _by_sentence(segment, patterns, found)
        numbers = np.array(sorted(matches), np.int64)
        for start in range(0, len(numbers), _SENTENCES_AT_ONCE):
            yield from _read(segment, numbers[start : start + _SENTENCES_AT_ONCE], matches)


def _by_sentence(
    segment: Segment, patterns: Sequence[CausalPattern], found: list[Matches]
) -> dict[int, list[Match]]:
    by_sentence = defaultdict(list)
    for pattern, matches in zip(patterns, found, strict=True):
        rows = [pattern.root.captures.index(name) for name in ("cause", "effect", *pattern.cues)]
        tokens = matches.tokens[rows] - segment.sentence_bounds[matches.sentences]
        for number, (cause, effect, *cues) in zip(matches.sentences.tolist(), tokens.T.tolist(), strict=True):
            by_sentence[number].append(Match(pattern, cause, effect, cues))
    return by_sentence


def _read(segment: Segment, numbers: Ints, matches: dict[int, list[Match]]) -> Iterator[StoredMention]:
    rows = segment.document_of(numbers)
    bracketed = _sentences_with_brackets(segment, np.unique(rows))
    abbreviations = cache(lambda row: find_abbreviations(bracketed[row]))
    sentences, documents = load_sentences(segment, numbers), segment.documents.take(rows)
    for number, row, sentence, document in zip(
        numbers.tolist(), rows.tolist(), sentences, documents, strict=True
    ):
        reader = SentenceReader(sentence, partial(abbreviations, row))
        yield from reader.mentions(number, matches[number], bool(document.retracted))


def _sentences_with_brackets(segment: Segment, documents: Ints) -> dict[int, list[str]]:
    """By document: all the sentences that could define an abbreviation."""
    sentences = entries(segment.documents.sentence_bounds, documents)[0]
    tokens, bounds = entries(segment.sentence_bounds, sentences)
    brackets = segment.forms.with_word("(") + segment.forms.with_word("[")
    numbers = sentences[
        np.unique(owners(bounds, np.flatnonzero(np.isin(segment.forms.of_token[tokens], brackets))))
    ]
    by_document = defaultdict(list)
    for row, text in zip(segment.document_of(numbers).tolist(), segment.texts(numbers), strict=True):
        by_document[row].append(" ".join(text.split()))
    return by_document
