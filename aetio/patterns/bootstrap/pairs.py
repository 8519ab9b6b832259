"""The pairs that patterns find, as arrays of keys, so that sets of them compare quickly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aetio.arrays import Ints, Keys, bounds_of, joined_keys
from aetio.errors import LimitError
from aetio.index.segment import Segment
from aetio.patterns.bootstrap.records import SLOTS
from aetio.patterns.matcher import match_windows
from aetio.patterns.pattern import Node
from aetio.patterns.token_tests import TokenTests

_SAMPLE_RUNS = 12
_SAMPLE_RUN_TOKENS = 150_000
_MOST_MATCHES = 20_000_000


@dataclass(frozen=True)
class Pairs:
    """A column for each match, and a row each for the effect and the cause.

    Tokens are numbered through all segments. A word's key is its concept's, or else its lemma's.
    `scale` is 1, unless only a sample of the index was searched.
    """

    tokens: Ints
    words: Keys
    types: Ints
    is_linked: Ints
    scale: float = 1

    def __len__(self) -> int:
        return self.tokens.shape[1]

    @cached_property
    def keys(self) -> Keys:
        return joined_keys(self.words[0], self.words[1])

    @cached_property
    def distinct(self) -> tuple[Keys, Ints, Ints]:
        """The keys in order, with the first match and the number of matches of each."""
        return np.unique(self.keys, return_index=True, return_counts=True)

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
        runs = list(self._sample_runs()) if in_sample else [(at, None) for at in range(len(self.segments))]
        tables, searched, size = [np.zeros((9, 0), np.int64)], 0, 0
        for at, run in runs:
            segment = self.segments[at]
            bounds = segment.document_token_bounds
            searched += int(bounds[-1] if run is None else bounds[run.stop] - bounds[run.start])
            for window in match_windows(segment, patterns, run, self.tests[at]):
                owners = np.repeat(np.arange(len(patterns)), [len(found.sentences) for found in window])
                tokens = np.hstack([found.tokens[row] for found, row in zip(window, rows, strict=True)])
                tables.append(np.vstack([owners, tokens + self._bounds[at], *_describe(segment, tokens)]))
                if (size := size + len(owners)) > _MOST_MATCHES:
                    raise LimitError("size", f"The patterns are over the size limit of {_MOST_MATCHES:,} matches.")
        table = np.hstack(tables)
        table = table.take(np.argsort(table[0], kind="stable"), axis=1)
        scale = int(self._bounds[-1]) / max(searched, 1)
        return [
            Pairs(part[1:3].copy(), part[3:5].astype(np.uint64), part[5:7].astype(np.int8), part[7:].astype(np.int8), scale)
            for part in np.split(table, table[0].searchsorted(np.arange(1, len(patterns))), axis=1)
        ]

    def by_segment(self, tokens: Ints) -> Iterator[tuple[Segment, Ints, Ints]]:
        """For columns of tokens: each segment, which columns lie in it, and those columns by its own numbers."""
        owners = self._bounds.searchsorted(tokens[0], "right") - 1
        for at in np.flatnonzero(np.bincount(owners)):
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

    def _sample_runs(self) -> Iterator[tuple[int, range | None]]:
        """Evenly spread, because a corpus is often ordered by year or by topic."""
        starts = np.arange(_SAMPLE_RUNS) * (self._bounds[-1] // _SAMPLE_RUNS)
        for segment, _, (own,) in self.by_segment(starts[None]):
            bounds = segment.document_token_bounds
            for start in own:
                first, last = bounds.searchsorted([start, start + _SAMPLE_RUN_TOKENS], "right").tolist()
                yield self.segments.index(segment), range(first - 1, min(last, len(bounds) - 1))


def _describe(segment: Segment, tokens: Ints) -> list[Ints]:
    flat, terms = tokens.ravel(), segment.terms
    places, rows = terms.at(flat)
    words = np.zeros(len(flat), np.uint64)
    words[places] = terms.concept_keys.take(terms.entity.take(rows))
    is_linked = words != 0
    words[~is_linked] = segment.forms.lemma_keys(segment.forms.of_token.take(flat[~is_linked]))
    columns = words.view(np.int64), terms.type_of_token.take(flat), is_linked
    return [column.astype(np.int64, copy=False).reshape(tokens.shape) for column in columns]
