"""The signs that a pattern finds the same relation as the seeds, none of which knows what the relation is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log, log1p

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Flags, Keys, is_among, joined_keys
from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.bootstrap.induction import Candidate
from aetio.patterns.bootstrap.pairs import Pairs
from aetio.patterns.bootstrap.state import State, read_pair_pattern
from aetio.patterns.bootstrap.survey import Survey
from aetio.patterns.pattern import Arcs, Need, Node
from aetio.syntax.content_tree import LABELS
from aetio.syntax.graph import UP

SIGNS = (
    "constant",
    "known",
    "known of familiar",
    "in rejected",
    "against",
    "types fit",
    "seeds",
    "matches",
    "words",
    "vague edge",
    "same word",
    "same edge to effect",
    "same edge to cause",
)
# How common these are depends on how much is known so far, so each counts against the other candidates'.
_RELATIVE = [SIGNS.index(name) for name in ("known", "known of familiar", "in rejected", "seeds")]
_CONDITIONS = ("disease", "symptom", "other")
#: For each entity type, one that stands for all that are like it.
FAMILY = np.array([ENTITY_TYPES.index("disease" if name in _CONDITIONS else name) for name in ENTITY_TYPES])
_VAGUE = frozenset(LABELS[name] for name in ("conj", "appos", "dep", "parataxis"))
_LEAST_SHARE = 0.1


class Knowledge:
    """What the seeds and the decisions so far say about pairs."""

    def __init__(self, survey: Survey, state: State) -> None:
        self.seeds = state.seeds_that_are("right")
        self.of_seeds = survey.seed_pairs(self.seeds, state.slots)
        self.accepted = survey.pairs(list(map(read_pair_pattern, state.patterns(accepted=True))))
        self.rejected = survey.estimates(list(map(read_pair_pattern, state.patterns(accepted=False))))
        marked = [int(mark.pair, 16) for marks in state.marks.values() for mark in marks.values() if not mark.is_right]
        of_wrong = survey.seed_pairs(state.seeds_that_are("wrong"), state.slots)
        self.wrong = union([np.array(marked, np.uint64), *(pairs.keys for pairs in of_wrong)])
        self.covered = union(pairs.distinct[0] for pairs in self.accepted)
        self._types = usual([FAMILY[pairs.types] for pairs in self.of_seeds], len(ENTITY_TYPES))

        # "It" and "disease" pair with anything, so only pairs like the seeds count as known.
        fitting = [pairs.words[:, self.fits(pairs)] for pairs in self.accepted]
        words = np.hstack([np.zeros((2, 0), np.uint64), *(pairs.words for pairs in self.of_seeds), *fitting])
        self._known, self._reversed = union([joined_keys(*words)]), union([joined_keys(*words[::-1])])
        self._familiar = [union([side]) for side in words]
        self._in_rejected = union(pairs.distinct[0] for pairs in self.rejected)
        self._votes: dict[bool, Counter[object]] = {True: Counter(), False: Counter()}
        for pattern, decision in state.decisions.items():
            self._votes[decision.is_accepted].update(set().union(*_parts(read_pair_pattern(pattern))))

    def fits(self, pairs: Pairs) -> Flags:
        """For each match, whether both words are of the seeds' types."""
        families = FAMILY[pairs.types]
        fit: Flags = self._types[0, families[0]] & self._types[1, families[1]]
        return fit

    def is_new(self, pairs: Pairs) -> Flags:
        """For each distinct pair."""
        return ~is_among(pairs.distinct[0], self.covered) & ~is_among(pairs.distinct[0], self.wrong)

    def signs(self, pool: Sequence[tuple[Candidate, Node, Pairs]]) -> NDArray[np.float64]:
        """A row for each candidate, and a column for each of SIGNS."""
        table = np.array([self._signs(*entry) for entry in pool]).reshape(-1, len(SIGNS))
        weights = np.array([log1p(len(pairs) * pairs.scale) + 1e-9 for *_, pairs in pool])
        table[:, _RELATIVE] -= np.average(table[:, _RELATIVE], axis=0, weights=weights) if pool else 0
        return table

    def _signs(self, candidate: Candidate, pattern: Node, pairs: Pairs) -> list[float]:
        keys, firsts, counts = pairs.distinct
        # A pair that one paper repeats ten times is not ten times the evidence.
        weights = np.sqrt(counts) * pairs.scale
        is_wrong, fits = is_among(keys, self.wrong), self.fits(pairs)[firsts]
        is_known = is_among(keys, self._known) & ~is_wrong
        is_familiar = np.logical_and(*map(is_among, pairs.words[:, firsts], self._familiar))
        known = max(weights[is_known].sum(), len(candidate.seeds))
        against = weights[(is_among(keys, self._reversed) & ~is_known) | is_wrong].sum() + weights[is_wrong].sum()
        fitting = max(weights[fits].sum(), known)
        arcs = {arc % UP for path in candidate.paths for arc in path.arcs}
        return [
            1,
            log(known / (fitting + 10)),
            log(known / (max(weights[is_familiar].sum(), known) + 3)),
            log((weights[fits & is_among(keys, self._in_rejected) & ~is_known].sum() + 1) / (fitting + 10)),
            against / (against + known + 1),
            log((weights[fits].sum() + 1) / (weights.sum() + 2)),
            log(len(candidate.seeds)),
            log(fitting),
            len(list(pattern.walk(Need.REQUIRED))) - 2,
            not _VAGUE.isdisjoint(arcs),
            *map(self._vote, _parts(pattern)),
        ]

    def _vote(self, parts: set[object]) -> float:
        """From -1, if only rejected patterns have these parts, to 1."""
        counts = [(self._votes[True][part], self._votes[False][part]) for part in parts]
        return sum((yes - no) / (yes + no + 1) for yes, no in counts) / max(len(parts), 1)


def union(keys: Iterable[Keys]) -> Keys:
    ordered = np.sort(np.concatenate([np.zeros(0, np.uint64), *keys]))
    return ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]]


def usual(of_seeds: list[NDArray[np.int64]], size: int) -> Flags:
    """For each side and value, whether enough of the seeds have it. With no seeds, any will do."""
    shares = np.zeros((2, size))
    for values in of_seeds:
        shares += [np.bincount(side, minlength=size) / max(len(side), 1) for side in values]
    is_usual: Flags = shares >= _LEAST_SHARE * shares.sum(axis=1, keepdims=True)
    return is_usual


def _parts(pattern: Node) -> list[set[object]]:
    """Its words, its edges to the effect, and its edges to the cause."""
    parts: dict[str, set[object]] = {"": set(), "effect": set(), "cause": set()}
    for node in pattern.walk(Need.REQUIRED):
        if not node.capture:
            parts[""].update(value for constraint in node.test for value in constraint.values)
        for link in node.links:
            if isinstance(link.step, Arcs):
                for end, arcs in ((node, link.step), (link.node, link.step.reversed())):
                    parts[end.capture].update((end.capture, arc) for arc in arcs.labels if end.capture)
    return list(parts.values())
