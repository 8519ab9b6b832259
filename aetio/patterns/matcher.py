"""Match patterns against a segment: start at the rarest word, then step from all candidates at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from aetio.arrays import Ints, distinct_columns
from aetio.deadline import check_deadline
from aetio.errors import LimitError
from aetio.index.segment import Segment
from aetio.patterns.pattern import Arcs, Link, Need, Node, Step, Test, names_words
from aetio.patterns.steps import TooManyError, bounded_spread, take_step
from aetio.patterns.token_tests import TokenTests

#: In place of a token, for a capture in an optional branch that did not match.
ABSENT = -1
# Enough for a segment that was merged once. Each window costs a few milliseconds, however short.
WINDOW_TOKENS = 5_000_000
MOST_PARTIAL_MATCHES = 1 << 20


@dataclass(frozen=True)
class Matches:
    """`tokens` has a row for each of the pattern's captures, and a column for each match, in text order."""

    sentences: Ints
    tokens: Ints


class _Move(NamedTuple):
    """From the token in row `origin` of a table to a new row."""

    origin: int
    step: Step
    test: Test


def match_windows(
    segment: Segment, patterns: Sequence[Node], within: range | None = None, tests: TokenTests | None = None
) -> Iterator[list[Matches]]:
    """Each pattern's matches in one run of documents after another, so that memory stays bounded."""
    tests = tests or TokenTests(segment)
    waiting = list(segment.document_ranges(WINDOW_TOKENS, within))[::-1]
    while waiting:
        documents = waiting.pop()
        bounds = segment.document_token_bounds
        window = _Window(segment, tests, range(bounds[documents.start], bounds[documents.stop]))
        try:
            found = [window.match(pattern) for pattern in patterns]
        except TooManyError:
            if len(documents) == 1:
                raise LimitError(
                    "size",
                    "A pattern has too many partial matches in the document "
                    f"{segment.documents.ids[documents.start]}. Name more of its words or edge labels.",
                ) from None
            waiting += [documents[len(documents) // 2 :], documents[: len(documents) // 2]]
        else:
            yield found


class _Window:
    """A table has a row for each node matched so far, and a column for each way of matching them."""

    def __init__(self, segment: Segment, tests: TokenTests, tokens: range) -> None:
        self._segment, self._tests, self._tokens = segment, tests, tokens
        # Patterns that begin with the same moves share the tables for those moves.
        self._tables: dict[tuple[object, ...], Ints] = {}

    def match(self, pattern: Node) -> Matches:
        check_deadline()
        costs = []
        # Most patterns have no match in most small segments, so finding none must be quick.
        for node in pattern.required:
            costs.append(self._tests[node.test].cost)
            if not costs[-1]:
                return _no_matches(len(pattern.captures))
        nodes, moves = _plan(pattern, costs.index(min(costs)))
        table = self._table(nodes[0].test, moves)
        if not table.size:
            return _no_matches(len(pattern.captures))
        table, captures = self._branches(table, nodes)
        rows = [self._segment.sentence_of(table[0]), *(table[captures[name]] for name in pattern.captures)]
        found = _distinct_columns(np.array(rows))
        return Matches(found[0], found[1:])

    def _table(self, anchor: Test, moves: tuple[_Move, ...]) -> Ints:
        # Without a word to start from, the first edge's label is the rarest thing known.
        is_unnamed = self._tests[anchor].listed is None
        edge = moves[0].step if is_unnamed and moves and isinstance(moves[0].step, Arcs) else None
        key: tuple[object, ...] = (anchor, edge)
        if key not in self._tables:
            self._tables[key] = self._live(self._anchors(anchor, edge))[None]
        for move in moves:
            table, key = self._tables[key], (*key, move)
            if not table.size:
                return table
            if key not in self._tables:
                self._tables[key] = self._extend(table, move)
        return self._tables[key]

    def _anchors(self, test: Test, edge: Arcs | None) -> Ints:
        segment, passing, window = self._segment, self._tests[test], self._tokens
        if passing.listed is not None:
            tokens = passing.listed.tokens(window)
            return tokens if passing.is_listed_whole else tokens[self._tests.passes(test, tokens)]
        if edge:
            tokens = segment.edges.sources(edge.labels, window)
        elif passing.types is not None and not passing.types[0]:
            first, last = segment.terms.between(np.array([window.start, window.stop]))
            tokens = segment.terms.head[first:last].astype(np.int64)
        else:
            tokens = np.arange(window.start, window.stop)
        return tokens[self._tests.passes(test, tokens)]

    def _live(self, tokens: Ints) -> Ints:
        segment = self._segment
        return tokens if segment.is_all_live else tokens[segment.is_live(segment.sentence_of(tokens))]

    def _extend(self, table: Ints, move: _Move) -> Ints:
        check_deadline()
        if not table.size:
            return np.empty((len(table) + 1, 0), np.int64)
        if table.shape[1] > MOST_PARTIAL_MATCHES:
            raise TooManyError
        reached, places = take_step(self._segment, table[move.origin], move.step)
        if move.test:
            passes = self._tests.passes(move.test, reached)
            reached, places = reached[passes], places[passes]
        extended = np.concatenate([table.take(places, axis=1), reached[None]])
        is_new = (extended[:-1] != reached).all(axis=0)
        return extended if is_new.all() else extended.compress(is_new, axis=1)

    def _branches(self, table: Ints, nodes: Sequence[Node]) -> tuple[Ints, dict[str, int]]:
        """Apply the optional and forbidden branches. Also gives each capture's row."""
        captures = {node.capture: row for row, node in enumerate(nodes) if node.capture}
        for row, node in enumerate(nodes):
            for link in node.links:
                if link.need is Need.OPTIONAL:
                    captures |= {name: len(table) + place for place, name in enumerate(link.node.captures)}
                    table = _left_join(table, row, self._branch(table[row], link))
                elif link.need is Need.FORBIDDEN and table.size:
                    table = table[:, ~np.isin(table[row], self._branch(table[row], link)[0])]
        return table, captures

    def _branch(self, tokens: Ints, link: Link) -> Ints:
        """The tokens from which the branch matches, in order, above its captures."""
        nodes, moves = _plan(Node("", frozenset(), (Link(link.step, link.node),)), 0)
        table = np.unique(tokens)[None]
        for move in moves:
            table = self._extend(table, move)
        table, captures = self._branches(table, nodes)
        return _distinct_columns(table[[0, *(captures[name] for name in link.node.captures)]])


@lru_cache(4096)
def _plan(pattern: Node, anchor: int) -> tuple[list[Node], tuple[_Move, ...]]:
    """The required nodes in the order in which they are matched, and the move to each after the first."""
    nodes: list[Node] = []
    steps: dict[tuple[int, int], Step] = {}

    def number(node: Node) -> int:
        place = len(nodes)
        nodes.append(node)
        for link in node.links:
            if link.need is Need.REQUIRED:
                child = number(link.node)
                steps[place, child], steps[child, place] = link.step, link.step.reversed()
        return place

    number(pattern)
    order, moves = [anchor], []
    while len(order) < len(nodes):
        frontier = [(origin, target) for origin, target in steps if origin in order and target not in order]
        # A node that names its words shrinks the table, and any other is likely to grow it.
        origin, target = min(frontier, key=lambda pair: not names_words(nodes[pair[1]].test))
        moves.append(_Move(order.index(origin), steps[origin, target], nodes[target].test))
        order.append(target)
    return [nodes[place] for place in order], tuple(moves)


@cache
def _no_matches(captures: int) -> Matches:
    return Matches(np.zeros(0, np.int64), np.zeros((captures, 0), np.int64))


def _left_join(table: Ints, row: int, branch: Ints) -> Ints:
    starts, ends = branch[0].searchsorted(table[row]), branch[0].searchsorted(table[row], "right")
    padded = np.hstack([branch[1:], np.full((len(branch) - 1, 1), ABSENT)])
    is_absent = starts == ends
    starts[is_absent], ends[is_absent] = branch.shape[1], branch.shape[1] + 1
    places, joined = bounded_spread(starts, ends)
    return np.vstack([table[:, places], padded[:, joined]])


def _distinct_columns(table: Ints) -> Ints:
    return table.take(distinct_columns(table), axis=1) if table.shape[1] > 1 else table
