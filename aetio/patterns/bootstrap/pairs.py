"""The pairs that patterns find, as arrays of keys, so that sets of them compare quickly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Flags, Ints, Keys, bounds_of, joined_keys, run_starts
from aetio.errors import LimitError
from aetio.index.segment import Segment
from aetio.patterns.bootstrap.records import SLOTS
from aetio.patterns.matcher import match_windows
from aetio.patterns.pattern import Node
from aetio.patterns.token_tests import TokenTests

_SAMPLE_RUNS = 12
_SAMPLE_RUN_TOKENS = 150_000
_MOST_MATCHES = 5_000_000


class Distinct(NamedTuple):
    """Each pair once, in the order of the keys, with its first match and its number of matches."""

    keys: Keys
    firsts: Ints
    matches: Ints
    words: Keys
    types: Ints


@dataclass(frozen=True)
class Pairs:
    """A column for each match, and a row each for the effect and the cause.

    Tokens are numbered through all segments. A word's key is its concept's, or else its lemma's.
    `scale` is 1, unless only a sample of the index was searched.
    """

    tokens: Ints
    words: Keys
    types: Ints
    is_linked: Flags
    scale: float = 1

    def __len__(self) -> int:
        return len(self.tokens[0])

    @cached_property
    def keys(self) -> Keys:
        return joined_keys(self.words[0], self.words[1])

    @cached_property
    def distinct(self) -> Distinct:
        order = np.argsort(self.keys)
        keys = self.keys.take(order)
        starts = np.flatnonzero(run_starts(keys))
        firsts = np.minimum.reduceat(order, starts)
        counts = np.diff(starts, append=len(keys))
        return Distinct(keys[starts], firsts, counts, self.words.take(firsts, 1), self.types.take(firsts, 1))

    @cached_property
    def places(self) -> Keys:
        """A key for each match itself, in order."""
        return np.sort(joined_keys(*self.tokens.astype(np.uint64)))


class PairFinder:
    """For one request: it remembers where words occur, which takes memory."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        self.tests = [TokenTests(segment) for segment in segments]
        self._bounds = bounds_of([len(segment.label) for segment in segments])

    @property
    def can_sample(self) -> bool:
        return bool(self._bounds[-1] > 2 * _SAMPLE_RUNS * _SAMPLE_RUN_TOKENS)

    def find(self, patterns: Sequence[Node], in_sample: bool = False) -> list[Pairs]:
        if not patterns:
            return []
        rows = [[pattern.captures.index(name) for name in SLOTS] for pattern in patterns]
        runs = (
            list(self._sample_runs())
            if in_sample
            else [(at, range(len(one.documents))) for at, one in enumerate(self.segments)]
        )
        parts: list[list[tuple[NDArray[Any], ...]]] = [[] for _ in patterns]
        searched = size = 0
        for at, run in runs:
            segment = self.segments[at]
            searched += int(np.diff(segment.document_token_bounds[[run.start, run.stop]])[0])
            for window in match_windows(segment, patterns, run, self.tests[at]):
                # All patterns' words are looked up together, which is faster than each one's.
                tokens = np.hstack([found.tokens[row] for found, row in zip(window, rows, strict=True)])
                columns = tokens + self._bounds[at], *_describe(segment, tokens)
                bounds = bounds_of([len(found.sentences) for found in window]).tolist()
                for part, (start, end) in zip(parts, pairwise(bounds), strict=True):
                    if start < end or not part:
                        part.append(tuple(column[:, start:end] for column in columns))
                if (size := size + bounds[-1]) > _MOST_MATCHES:
                    raise LimitError("size", f"This is over the size limit of {_MOST_MATCHES:,} matches.")
        scale = int(self._bounds[-1]) / max(searched, 1)
        joined = (map(np.hstack, zip(*part, strict=True)) for part in parts)
        return [Pairs(tokens, words, types, is_linked, scale) for tokens, words, types, is_linked in joined]

    def by_segment(self, tokens: Ints) -> Iterator[tuple[Segment, Ints, Ints]]:
        """Each segment, which columns of tokens lie in it, and those columns by its own numbers."""
        owners = self._bounds.searchsorted(tokens[0], "right") - 1
        for at in np.flatnonzero(np.bincount(owners)).tolist():
            columns = np.flatnonzero(owners == at)
            yield self.segments[at], columns, tokens[:, columns] - self._bounds[at]

    def shuffled(self, tokens: Ints) -> Ints:
        """The columns in a random order that depends on nothing but their documents."""
        lots = np.zeros(tokens.shape[1], np.uint64)
        for segment, columns, own in self.by_segment(tokens):
            rows = segment.document_of(segment.sentence_of(own[0]))
            lot = segment.documents.id_hashes[rows]
            for offsets in (*(own - segment.document_token_bounds[rows]), 0 * rows, 0 * rows):
                lot = joined_keys(lot, offsets.astype(np.uint64))
            lots[columns] = lot
        return np.argsort(lots, kind="stable")

    def _sample_runs(self) -> Iterator[tuple[int, range]]:
        """Evenly spread, because a corpus is often ordered by year or by topic."""
        starts = np.arange(_SAMPLE_RUNS) * (self._bounds[-1] // _SAMPLE_RUNS)
        for segment, _, (own,) in self.by_segment(starts[None]):
            bounds = segment.document_token_bounds
            for start in own:
                first, last = bounds.searchsorted([start, start + _SAMPLE_RUN_TOKENS], "right").tolist()
                yield self.segments.index(segment), range(first - 1, min(last, len(bounds) - 1))


def _describe(segment: Segment, tokens: Ints) -> list[NDArray[Any]]:
    """The words' keys, their entity types, and whether they have concepts."""
    flat, terms = tokens.ravel(), segment.terms
    places, rows = terms.at(flat)
    words = np.zeros(len(flat), np.uint64)
    words[places] = terms.concept_keys.take(terms.entity.take(rows))
    is_linked = words != 0
    words[~is_linked] = segment.forms.lemma_keys(segment.forms.of_token.take(flat[~is_linked]))
    return [column.reshape(tokens.shape) for column in (words, terms.type_of_token.take(flat), is_linked)]
