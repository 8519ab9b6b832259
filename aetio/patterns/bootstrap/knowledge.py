"""What the seeds and the decisions so far say about pairs."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Flags, Keys, is_among, sorted_distinct
from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.bootstrap.pairs import Pairs
from aetio.patterns.bootstrap.state import State, read_pair_pattern
from aetio.patterns.bootstrap.survey import Survey

_CONDITIONS = ("disease", "symptom", "other")
#: For each entity type, one that stands for all that are like it.
_FAMILY = np.array([ENTITY_TYPES.index("disease" if name in _CONDITIONS else name) for name in ENTITY_TYPES])
_LEAST_SHARE = 0.1


class Knowledge:
    def __init__(self, survey: Survey, state: State) -> None:
        self.state, self.seeds = state, state.seeds_that_are("right")
        #: Of tokens in the index. In a small one, no wording counts as common.
        self.millions = max(sum(len(segment.label) for segment in survey.finder.segments) / 1e6, 1)
        self.of_seeds = survey.seed_pairs(self.seeds, state.slots)
        self.accepted = survey.pairs(list(map(read_pair_pattern, state.patterns(accepted=True))))
        marks = (mark for marks in state.marks.values() for mark in marks.values())
        marked = np.array([int(mark.pair, 16) for mark in marks if not mark.is_right], np.uint64)
        of_wrong = survey.seed_pairs(state.seeds_that_are("wrong"), state.slots)
        self.wrong = union([marked, *(pairs.keys for pairs in of_wrong)])
        self.covered = union(pairs.distinct.keys for pairs in self.accepted)
        self._types = usual([_FAMILY[pairs.types] for pairs in self.of_seeds], len(ENTITY_TYPES))[:, _FAMILY]

    def fits(self, pairs: Pairs) -> Flags:
        """For each distinct pair, whether both words are of the seeds' types."""
        effects, causes = pairs.distinct.types
        fit: Flags = self._types[0].take(effects) & self._types[1].take(causes)
        return fit

    def is_new(self, pairs: Pairs) -> Flags:
        """For each distinct pair."""
        return ~is_among(pairs.distinct.keys, self.covered) & ~is_among(pairs.distinct.keys, self.wrong)


def union(keys: Iterable[Keys]) -> Keys:
    return sorted_distinct(np.concatenate([np.zeros(0, np.uint64), *keys]))


def usual(of_seeds: list[NDArray[Any]], size: int) -> Flags:
    """For each side and value, whether enough of the seeds have it. With no seeds, any will do."""
    shares = np.zeros((2, size))
    for values in of_seeds:
        shares += [np.bincount(side, minlength=size) / max(len(side), 1) for side in values]
    is_usual: Flags = shares >= _LEAST_SHARE * shares.sum(axis=1, keepdims=True)
    return is_usual
