"""Run a pattern set over a segment: its matches become candidates, and those become mentions."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice

import numpy as np

from aetio.arrays import Ints, entries, owners
from aetio.extractor.arguments import Arguments
from aetio.extractor.candidates import Candidate, Match, propose
from aetio.extractor.cause_tagger import CauseTagger
from aetio.extractor.features import describe
from aetio.extractor.pattern_set import DEFAULT_SET, CausalPattern, PatternSet, load_pattern_set
from aetio.extractor.reading import RULE_THRESHOLD, read_mentions, rule_score
from aetio.extractor.sentence import Sentence
from aetio.extractor.sentence_loader import load_sentences
from aetio.extractor.tables import find_table_rows, table_mentions
from aetio.extractor.tagging import Tag, Tagging, tag_symptoms
from aetio.index.mentions import StoredMention
from aetio.index.segment import Segment
from aetio.normalizer import find_abbreviations
from aetio.patterns.matcher import Matches, match_windows

_TOKENS_AT_ONCE = 1 << 20
_SENTENCES_AT_ONCE = 10_000
_SCORED_AT_ONCE = 200


def find_mentions(
    segment: Segment, pattern_set: PatternSet, documents: range | None = None, terms_only: bool = False
) -> Iterator[StoredMention]:
    """In the order of the text."""
    found = _pattern_mentions(segment, pattern_set, documents, terms_only)
    rows = find_table_rows(segment, documents)
    if not rows.size or terms_only or pattern_set is not load_pattern_set(DEFAULT_SET):
        return found
    in_tables = table_mentions(segment, rows, _abbreviations(segment, segment.document_of(rows)))
    return heapq.merge(found, in_tables, key=lambda mention: mention.sentence)


def _pattern_mentions(
    segment: Segment, pattern_set: PatternSet, documents: range | None, terms_only: bool
) -> Iterator[StoredMention]:
    scorer, tagger = pattern_set.scorer, pattern_set.tagger
    tag = tagger.tag if tagger else None
    proposals = find_candidates(segment, pattern_set.patterns, documents, terms_only, tag)
    while piece := list(islice(proposals, _SCORED_AT_ONCE)):
        if scorer:
            scores = iter(scorer.probabilities([features for pair in piece for features in describe(*pair)]))
        else:
            scores = (rule_score(candidate) for _, candidates in piece for candidate in candidates)
        for sentence, candidates in piece:
            scored = [(candidate, _blended(tagger, candidate, next(scores))) for candidate in candidates]
            yield from sorted(read_mentions(sentence, scored, scorer.threshold if scorer else RULE_THRESHOLD))


def _blended(tagger: CauseTagger | None, candidate: Candidate, score: float) -> float:
    return tagger.blend(score, candidate.opinion) if tagger and candidate.opinion else score


def find_candidates(
    segment: Segment,
    patterns: Sequence[CausalPattern],
    documents: range | None = None,
    terms_only: bool = False,
    tag: Tag | None = None,
) -> Iterator[tuple[Sentence, list[Candidate]]]:
    # A table's row has no grammar to match.
    table_rows = set(find_table_rows(segment, documents).tolist())
    roots = [pattern.root for pattern in patterns]
    for run in segment.document_ranges(_TOKENS_AT_ONCE, documents):
        matches: dict[int, list[Match]] = defaultdict(list)
        for found in match_windows(segment, roots, run):
            matches |= _by_sentence(segment, patterns, found)
        taggings = tag_symptoms(segment, run, tag) if tag else {}
        tagged = {number for number, own in taggings.items() if any(one.peaks for one in own.values())}
        numbers = np.array(sorted((matches.keys() | tagged) - table_rows), np.int64)
        for start in range(0, len(numbers), _SENTENCES_AT_ONCE):
            piece = numbers[start : start + _SENTENCES_AT_ONCE]
            yield from _propose(segment, piece, matches, taggings, terms_only)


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


def _propose(
    segment: Segment,
    numbers: Ints,
    matches: dict[int, list[Match]],
    taggings: dict[int, dict[int, Tagging]],
    terms_only: bool,
) -> Iterator[tuple[Sentence, list[Candidate]]]:
    rows = segment.document_of(numbers)
    abbreviations = _abbreviations(segment, rows)
    for row, sentence in zip(rows.tolist(), load_sentences(segment, numbers), strict=True):
        arguments = Arguments(sentence, partial(abbreviations, row), terms_only)
        if candidates := propose(
            sentence, arguments, matches[sentence.number], taggings.get(sentence.number, {})
        ):
            yield sentence, candidates


def _abbreviations(segment: Segment, documents: Ints) -> Callable[[int], dict[str, str]]:
    bracketed = sentences_with_brackets(segment, np.unique(documents))
    return cache(lambda row: find_abbreviations(bracketed[row]))


def sentences_with_brackets(segment: Segment, documents: Ints) -> dict[int, list[str]]:
    """By document: all the sentences that could define an abbreviation."""
    sentences = entries(segment.documents.sentence_bounds, documents)[0]
    tokens, bounds = entries(segment.sentence_bounds, sentences)
    is_bracket = np.isin(
        segment.forms.of_token[tokens], segment.forms.with_word("(") + segment.forms.with_word("[")
    )
    numbers = sentences[np.unique(owners(bounds, np.flatnonzero(is_bracket)))]
    by_document = defaultdict(list)
    for row, text in zip(segment.document_of(numbers).tolist(), segment.texts(numbers), strict=True):
        by_document[row].append(" ".join(text.split()))
    return by_document
