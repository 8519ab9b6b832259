"""What one state of the index says about seeds and patterns. It remembers, so that a click costs little."""

import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from aetio.arrays import Ints
from aetio.index.segment import Segment
from aetio.patterns.bootstrap.induction import Sighting, sight_paths
from aetio.patterns.bootstrap.pairs import PairFinder, Pairs
from aetio.patterns.bootstrap.records import SLOTS, Seed, Slots
from aetio.patterns.pattern import ANYWHERE, Constraint, Link, Node

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
# A pattern that starts from more tokens than this is first tried on a sample.
_CHEAP = 15_000
_FARTHEST_APART = 30
_FEW_SEEDS = 6
_SENTENCES_OF_FEW, _SENTENCES_OF_MANY = 200, 20


class Memory:
    """Shared by all requests on one state of the index. `room` counts matches, at about 100 bytes each."""

    def __init__(self, room: int = 3_000_000) -> None:
        self._known: LRUCache[Hashable, Any] = LRUCache(room, lambda value: min(len(value) + 20, room))
        self._lock = threading.Lock()

    def recall(
        self, kind: Hashable, keys: Sequence[Key], make: Callable[[list[Key]], Sequence[Value]]
    ) -> list[Value]:
        with self._lock:
            found = {key: self._known.get((kind, key)) for key in keys}
        if missing := [key for key, value in found.items() if value is None]:
            made = dict(zip(missing, make(missing), strict=True))
            found |= made
            with self._lock:
                self._known.update({(kind, key): value for key, value in made.items()})
        return cast(list[Value], [found[key] for key in keys])


class Survey:
    def __init__(self, segments: Sequence[Segment], memory: Memory) -> None:
        self.finder, self._memory = PairFinder(segments), memory

    def pairs(self, patterns: Sequence[Node]) -> list[Pairs]:
        return self._memory.recall("whole", patterns, self.finder.find)

    def estimates(self, patterns: Sequence[Node]) -> list[Pairs]:
        """As `pairs`, but from a sample of the index where the whole would be slow."""
        return self._memory.recall("estimate", patterns, self._estimate)

    def seed_pairs(self, seeds: Sequence[Seed], slots: Slots) -> list[Pairs]:
        """Wherever both names, or synonyms of them, are in one sentence."""
        return self.pairs([_both_names(seed, slots) for seed in seeds])

    def sightings(self, seeds: Sequence[Seed], slots: Slots) -> list[list[Sighting]]:
        most = _SENTENCES_OF_FEW if len(seeds) <= _FEW_SEEDS else _SENTENCES_OF_MANY
        return self._memory.recall((slots, most), seeds, lambda missing: self._sight(missing, slots, most))

    def _estimate(self, patterns: list[Node]) -> list[Pairs]:
        costly = [pattern for pattern in patterns if self.finder.can_sample and self._cost(pattern) > _CHEAP]
        cheap = [pattern for pattern in patterns if pattern not in costly]
        found = dict(
            zip(cheap + costly, self.pairs(cheap) + self.finder.find(costly, in_sample=True), strict=True)
        )
        return [found[pattern] for pattern in patterns]

    def _cost(self, pattern: Node) -> int:
        return min(sum(tests[node.test].cost for tests in self.finder.tests) for node in pattern.required)

    def _sight(self, seeds: list[Seed], slots: Slots, most: int) -> list[list[Sighting]]:
        chosen = [self._sample(pairs.tokens, most) for pairs in self.seed_pairs(seeds, slots)]
        owners = np.repeat(np.arange(len(seeds)), [tokens.shape[1] for tokens in chosen])
        found: list[list[Sighting]] = [[] for _ in seeds]
        for segment, columns, tokens in self.finder.by_segment(np.hstack(chosen)):
            for owner, sightings in zip(owners[columns].tolist(), sight_paths(segment, *tokens), strict=True):
                found[owner] += sightings
        return found

    def _sample(self, tokens: Ints, most: int) -> Ints:
        tokens = tokens[:, abs(tokens[0] - tokens[1]) <= _FARTHEST_APART]
        return tokens if tokens.shape[1] <= most else tokens[:, self.finder.shuffled(tokens)[:most]]


def _both_names(seed: Seed, slots: Slots) -> Node:
    effect, cause = (
        test | {Constraint("name", frozenset([name.lower()]))}
        for name, test in zip((seed.effect, seed.cause), slots.tests, strict=True)
    )
    return Node(SLOTS[0], effect, (Link(ANYWHERE, Node(SLOTS[1], cause)),))
