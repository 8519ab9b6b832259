"""Mentions as users see them: with their sentence, their document and their concepts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from aetio.extractor.finder import find_mentions
from aetio.extractor.pattern_set import CausalPattern
from aetio.index.mentions import KEY_SEPARATOR, StoredMention
from aetio.index.segment import Segment

_AT_ONCE = 10_000


@dataclass(frozen=True, slots=True)
class Span:
    """`start` and `end` count characters in the sentence."""

    text: str
    start: int
    end: int
    concept: str | None


@dataclass(frozen=True, slots=True)
class Mention:
    """`set_aside` is the reason why the mention does not count, if there is one."""

    document: str
    sentence: str
    cause: Span
    effect: Span
    relation: str
    assertion: str
    pattern: str
    score: float
    set_aside: str | None


def concept_of(group: str) -> str | None:
    """A concept's id has a colon, and a fingerprint never does."""
    return group if ":" in group else None


def select_mentions(
    segment: Segment, keys: frozenset[str] | None, patterns: Sequence[CausalPattern] | None
) -> Iterator[StoredMention]:
    """Those whose effect has one of the keys, or all. Without patterns, the stored mentions are read."""
    if patterns is None:
        return _stored(segment, keys)
    return (
        mention
        for mention in find_mentions(segment, patterns)
        if keys is None or not keys.isdisjoint(mention.effect_keys.split(KEY_SEPARATOR))
    )


def extract_mentions(
    segment: Segment,
    keys: frozenset[str] | None,
    patterns: Sequence[CausalPattern] | None,
    with_set_aside: bool,
) -> Iterator[Mention]:
    wanted = (
        mention
        for mention in select_mentions(segment, keys, patterns)
        if with_set_aside or not mention.reason
    )
    while piece := list(islice(wanted, _AT_ONCE)):
        sentences = np.array([mention.sentence for mention in piece])
        ids = segment.documents.ids.take(segment.document_of(sentences))
        yield from map(_as_mention, piece, ids, segment.texts(sentences))


def _stored(segment: Segment, keys: frozenset[str] | None) -> Iterator[StoredMention]:
    table = segment.mentions
    rows = np.arange(len(table.sentence)) if keys is None else table.with_keys(keys)
    rows = rows[segment.is_live(table.sentence[rows])]
    for start in range(0, len(rows), _AT_ONCE):
        yield from table.take(rows[start : start + _AT_ONCE])


def _as_mention(stored: StoredMention, document: str, sentence: str) -> Mention:
    def span(start: int, end: int, group: str) -> Span:
        return Span(sentence[start:end], start, end, concept_of(group))

    return Mention(
        document,
        sentence,
        span(stored.cause_start, stored.cause_end, stored.cause_group),
        span(stored.effect_start, stored.effect_end, stored.effect_keys.partition(KEY_SEPARATOR)[0]),
        stored.relation,
        stored.assertion,
        stored.pattern,
        stored.score_percent / 100,
        stored.reason or None,
    )
