"""The derived graph on disk: each token's edges, in both directions."""

from functools import lru_cache

import numpy as np

from aetio.arrays import Column, Flags, Ints, bounds_of, owners, run_starts, spread
from aetio.index.columns import Columns, ColumnWriter
from aetio.syntax.graph import UP, Graph

# Where a token's edges start is stored in full once a block, and in two bytes from there.
_BLOCK_BITS = 6
_BLOCK = 1 << _BLOCK_BITS


class EdgeWriter:
    def __init__(self, writer: ColumnWriter) -> None:
        self._spill = writer.spill
        self._tokens = self._edges = self._block_start = 0

    def add(self, graph: Graph) -> None:
        self._add_starts(graph.bounds[:-1] + self._edges)
        self._spill("edges.step").append(graph.step)
        self._spill("edges.label").append(graph.label)
        self._edges += len(graph.step)

    def finish(self) -> None:
        self._add_starts(np.array([self._edges]))

    def _add_starts(self, starts: Ints) -> None:
        opens_block = np.arange(self._tokens, self._tokens + len(starts)) % _BLOCK == 0
        block_starts = np.concatenate([[self._block_start], starts[opens_block]])
        self._spill("edges.block_start").append(block_starts[1:])
        self._spill("edges.start").append(starts - block_starts[opens_block.cumsum()])
        self._tokens, self._block_start = self._tokens + len(starts), block_starts[-1]


class Edges:
    def __init__(self, columns: Columns) -> None:
        self.step, self.label = columns["edges.step"], columns["edges.label"]
        self._block_start, self._start_in_block = columns["edges.block_start"], columns["edges.start"]

    def labelled(self, tokens: Ints, labels: frozenset[int]) -> tuple[Ints, Ints]:
        """The tokens' edges with one of these labels: each one's place in `tokens`, and its number."""
        ends = self._start(tokens + 1)
        lengths = ends - self._start(tokens)
        totals = lengths.cumsum()
        edges = (ends - totals).repeat(lengths)
        edges += np.arange(len(edges))
        kept = has_label(self.label.take(edges), labels).nonzero()[0]
        return totals.searchsorted(kept, "right"), edges[kept]

    def graph(self, tokens: Ints) -> Graph:
        places, edges = spread(self._start(tokens), self._start(tokens + 1))
        bounds = bounds_of(np.bincount(places, minlength=len(tokens)))
        return Graph(bounds, self.step[edges].astype(np.int64), self.label[edges].astype(np.int64))

    def sources(self, labels: frozenset[int], window: range) -> Ints:
        """The tokens in the window that have an edge with one of these labels, in order."""
        first, last = self._start(np.array([window.start, window.stop]))
        edges = first + np.flatnonzero(has_label(self.label[first:last], labels))
        blocks = owners(self._block_start, edges)
        tokens, in_block = blocks << _BLOCK_BITS, edges - self._block_start.take(blocks)
        # The last entry is the end of all edges, so a search that is clipped to it goes no further.
        for bit in reversed(range(_BLOCK_BITS)):
            tokens += (self._start_in_block.take(tokens + (1 << bit), mode="clip") <= in_block) << bit
        return tokens[run_starts(tokens)]

    def _start(self, tokens: Ints) -> Ints:
        starts: Ints = np.add(
            self._block_start.take(tokens >> _BLOCK_BITS), self._start_in_block.take(tokens), dtype=np.int64
        )
        return starts


def has_label(labels: Column, wanted: frozenset[int]) -> Flags:
    if len(wanted) == 1:
        is_equal: Flags = labels == min(wanted)
        return is_equal
    return _flags(wanted).take(labels)


@lru_cache(1024)
def _flags(labels: frozenset[int]) -> Flags:
    flags = np.zeros(2 * UP, np.bool_)
    flags[list(labels)] = True
    return flags
