"""The signs that a pattern finds the same relation as the seeds, none of which knows what the relation is."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Flags, Ints, is_among, joined_keys
from aetio.patterns.bootstrap.induction import Candidate
from aetio.patterns.bootstrap.knowledge import Knowledge, union
from aetio.patterns.bootstrap.pairs import Pairs
from aetio.patterns.bootstrap.state import State, read_pair_pattern
from aetio.patterns.pattern import Node
from aetio.patterns.query.paths import VAGUE_LABELS
from aetio.syntax.content_tree import LABELS
from aetio.syntax.graph import UP

SIGNS = (
    "constant",
    "seeds",
    "pairs known",
    "pairs wrong, or known the other way round",
    "types fit",
    "pairs",
    "too common",
    "a list",
    "votes on its words",
)
Floats = NDArray[np.float64]
_VAGUE = frozenset(LABELS[name] for name in VAGUE_LABELS)
_MOST_PAIRS = 1500
# Pairs in a million tokens. A wording that is much commoner, such as "X of Y", states no one relation.
_COMMON = 1000


def signs_of(knowledge: Knowledge, pool: Sequence[tuple[Candidate, Node, Pairs]]) -> Floats:
    """A row for each candidate, and a column for each of SIGNS."""
    # "It" and "disease" pair with anything, so only pairs like the seeds are evidence.
    fitting = [pairs.distinct.keys[knowledge.fits(pairs)] for *_, pairs in pool]
    scales = np.array([pairs.scale for *_, pairs in pool])
    sizes = scales * list(map(len, fitting))
    all_sizes = scales * [len(pairs.distinct.keys) for *_, pairs in pool]
    seeds = np.array([len(candidate.seeds) for candidate, *_ in pool])

    # Every candidate finds a seed, or it would be none. So the seeds are counted apart.
    of_seeds = union(pairs.keys for pairs in knowledge.of_seeds)
    samples = [keys[~is_among(keys, of_seeds)] for keys in (keys[:_MOST_PAIRS] for keys in fitting)]
    sample, lengths = np.concatenate([of_seeds[:0], *samples]), np.array(list(map(len, samples)), np.int64)
    known = (
        pairs.distinct.words[:, knowledge.fits(pairs)] for pairs in knowledge.accepted + knowledge.of_seeds
    )
    is_wrong = is_among(sample, knowledge.wrong)
    is_known = is_among(sample, knowledge.covered) & ~is_wrong
    is_reversed = is_among(sample, union(joined_keys(*words[::-1]) for words in known)) & ~is_known
    votes = _votes(knowledge.state)
    columns = [
        np.ones(len(pool)),
        _centred(np.log(seeds), sizes),
        _beyond_chance(is_known, lengths),
        _beyond_chance(is_reversed | is_wrong, lengths),
        _centred(np.log((sizes + 1) / (all_sizes + 2)), sizes),
        np.log((sizes + 1) / knowledge.millions),
        np.log1p(all_sizes / knowledge.millions / _COMMON),
        [any(_is_list(path.arcs) for path in candidate.paths) for candidate, *_ in pool],
        [votes(pattern) for _, pattern, _ in pool],
    ]
    return np.array(columns, np.float64).T


def _beyond_chance(flags: Flags, sizes: Ints) -> Floats:
    """For each run of flags, the log of found over expected. With few of either it is near 0."""
    found, weights = np.bincount(np.repeat(np.arange(len(sizes)), sizes), flags, len(sizes)), np.sqrt(sizes)
    rate = (found / np.maximum(sizes, 1) * weights).sum() / max(weights.sum(), 1)
    ratios: Floats = np.log((found + 1) / (rate * sizes + 1))
    return ratios


def _centred(values: Floats, sizes: Floats) -> Floats:
    """What is usual depends on the relation and on the number of seeds."""
    centred: Floats = values - (values * np.sqrt(sizes)).sum() / max(np.sqrt(sizes).sum(), 1)
    return centred


def _is_list(arcs: tuple[int, ...]) -> bool:
    """Whether it links two things with one role, as in "X and Y" or "included X, Y"."""
    return any(arc % UP in _VAGUE for arc in arcs) or any(up == down + UP for up, down in pairwise(arcs))


def _votes(state: State) -> Callable[[Node], float]:
    """From -1, if only rejected patterns have a pattern's words, to 1."""
    yes, no = (
        Counter(word for pattern in state.patterns(accepted) for word in _words(read_pair_pattern(pattern)))
        for accepted in (True, False)
    )

    def vote(pattern: Node) -> float:
        words = _words(pattern)
        return sum((yes[word] - no[word]) / (yes[word] + no[word] + 1) for word in words) / max(len(words), 1)

    return vote


def _words(pattern: Node) -> list[str]:
    nodes = (node for node in pattern.required if not node.capture)
    return sorted({word for node in nodes for constraint in node.test for word in constraint.values})
