"""Order the candidates by the right pairs that each is likely to add, and merge near duplicates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from math import log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import is_among
from aetio.collector import collector_paused
from aetio.patterns.bootstrap.induction import Candidate, gather_candidates
from aetio.patterns.bootstrap.knowledge import Knowledge
from aetio.patterns.bootstrap.pairs import Pairs
from aetio.patterns.bootstrap.records import Suggestion, Wording
from aetio.patterns.bootstrap.signs import SIGNS, signs_of
from aetio.patterns.bootstrap.state import State, read_pair_pattern
from aetio.patterns.bootstrap.survey import Survey
from aetio.patterns.bootstrap.wording import word_pattern
from aetio.patterns.notation import write_pattern
from aetio.patterns.pattern import Node
from aetio.word_lists import read_rows

WEIGHTS = Path(__file__).with_name("weights.tsv")
#: How many candidates are measured. Each decision lets another in.
POOL = 80
_DUPLICATE_SHARE = 0.8
# A pair whose words are not of the seeds' types is seldom right.
_UNFITTING_WEIGHT = 0.002


@dataclass(frozen=True)
class Assessed:
    candidate: Candidate
    pattern: Node
    signs: NDArray[np.float64]
    #: The pairs that it would add, right or not.
    gain: float

    @property
    def expected(self) -> float:
        return float(self.gain / (1 + np.exp(-self.signs @ _weights())))


@collector_paused()
def suggest(survey: Survey, state: State, limit: int | None) -> list[Suggestion]:
    knowledge = Knowledge(survey, state)
    pool = assess(survey, knowledge, limit and max(POOL, 2 * limit))
    ordered = sorted(pool, key=lambda one: (-round(one.expected, 6), len(one.pattern.required)))
    return without_duplicates(survey, knowledge, ordered, limit)


def undecided(survey: Survey, knowledge: Knowledge) -> Iterator[tuple[Candidate, Node]]:
    """First those that the seeds speak for most."""
    seeds, slots = knowledge.seeds, knowledge.state.slots
    decided = set(map(read_pair_pattern, knowledge.state.decisions))
    for candidate in sorted(
        gather_candidates(zip(seeds, survey.sightings(seeds, slots), strict=True)), key=_promise
    ):
        if (pattern := candidate.pattern(slots)) not in decided:
            yield candidate, pattern


def assess(survey: Survey, knowledge: Knowledge, most: int | None) -> list[Assessed]:
    entries = list(islice(undecided(survey, knowledge), most))
    estimates = survey.estimates([pattern for _, pattern in entries])
    pool = [(*entry, pairs) for entry, pairs in zip(entries, estimates, strict=True)]
    return [
        Assessed(candidate, pattern, signs, _gain(knowledge, pairs))
        for (candidate, pattern, pairs), signs in zip(pool, signs_of(knowledge, pool), strict=True)
    ]


def without_duplicates(
    survey: Survey, knowledge: Knowledge, ordered: Sequence[Assessed], limit: int | None
) -> list[Suggestion]:
    """A pattern that finds little beyond a better one, or beyond an accepted one, needs no decision."""
    rejected = survey.estimates(list(map(read_pair_pattern, knowledge.state.patterns(accepted=False))))
    kept: list[tuple[Suggestion, Pairs]] = []
    for one, pairs in _measured(survey, ordered, lambda: (limit or len(ordered)) - len(kept)):
        # A narrower form of a rejected pattern may be good, so only its twin is dropped.
        if any(_is_within(pairs, other) for other in knowledge.accepted) or any(
            _is_within(pairs, other) and _is_within(other, pairs) for other in rejected
        ):
            continue
        if better := next((suggestion for suggestion, other in kept if _is_within(pairs, other)), None):
            better.merged.append(one.candidate.wording)
            continue
        kept.append((describe(knowledge, one.pattern, one.candidate.wording, pairs, one.expected), pairs))
    return [suggestion for suggestion, _ in kept]


def describe(
    knowledge: Knowledge, pattern: Node, wording: Wording, pairs: Pairs, expected: float = 0
) -> Suggestion:
    seeds = sum(bool(is_among(seed.places, pairs.places).any()) for seed in knowledge.of_seeds)
    new_pairs = int(knowledge.is_new(pairs).sum())
    return Suggestion(
        write_pattern(pattern), wording, seeds, len(pairs), new_pairs, round(min(expected, new_pairs), 1), []
    )


def wording_of(survey: Survey, knowledge: Knowledge, pattern: Node) -> Wording:
    """As it was decided on or suggested, or else as in its closest match."""
    if decision := knowledge.state.decisions.get(write_pattern(pattern)):
        return decision.wording
    suggested = (candidate.wording for candidate, other in undecided(survey, knowledge) if other == pattern)
    return next(suggested, None) or word_pattern(survey.finder.segments, pattern)


def _measured(
    survey: Survey, ordered: Sequence[Assessed], wanted: Callable[[], int]
) -> Iterator[tuple[Assessed, Pairs]]:
    """Over the whole index, as many at a time as are still wanted."""
    waiting = iter(ordered)
    while some := list(islice(waiting, wanted())):
        yield from zip(some, survey.pairs([one.pattern for one in some]), strict=True)


def _promise(candidate: Candidate) -> tuple[float, str]:
    path = min(candidate.paths, key=str)
    words = len(path.lemmas) + 1.5 * bool(path.above)
    return 0.7 * words - log(len(candidate.seeds) + 0.2 * len(candidate.sightings)), str(path)


def _gain(knowledge: Knowledge, pairs: Pairs) -> float:
    weights = np.where(knowledge.fits(pairs), 1, _UNFITTING_WEIGHT)
    return float(weights[knowledge.is_new(pairs)].sum() * pairs.scale)


def _is_within(pairs: Pairs, other: Pairs) -> bool:
    least = _DUPLICATE_SHARE * len(pairs)
    return len(other) >= least and bool(is_among(pairs.places, other.places).sum() >= least)


@cache
def _weights() -> NDArray[np.float64]:
    weights = dict(read_rows(WEIGHTS))
    return np.array([float(weights[name]) for name in SIGNS])
