"""The bootstrapping loop, with no person in it."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from aetio.index.segment import Segment
from aetio.patterns.bootstrap.knowledge import Knowledge
from aetio.patterns.bootstrap.proposals import propose
from aetio.patterns.bootstrap.records import Seed, Slots, Suggestion
from aetio.patterns.bootstrap.signs import SIGNS
from aetio.patterns.bootstrap.state import Decision, State, read_pair_pattern
from aetio.patterns.bootstrap.suggestions import Assessed, suggest, undecided, without_duplicates
from aetio.patterns.bootstrap.survey import Memory, Survey
from aetio.patterns.pattern import Node

DECISIONS_IN_A_ROUND = 5
_COUNTED_IN_FULL = 50
#: The next pattern to decide on, if there is one.
Order = Callable[[Survey, State], list[Suggestion]]


def by_expected_pairs(survey: Survey, state: State) -> list[Suggestion]:
    return suggest(survey, state, 1)


def by_yield(survey: Survey, state: State) -> list[Suggestion]:
    """The paper's order. A sample picks the largest of all candidates, which are then counted in full.

    It too is spared near duplicates.
    """
    knowledge = Knowledge(survey, state)
    pool = [Assessed(*entry, np.zeros(len(SIGNS)), 0) for entry in undecided(survey, knowledge)]
    for measure in (survey.estimates, survey.pairs):
        yields = [len(pairs) * pairs.scale for pairs in measure([one.pattern for one in pool])]
        pool = [pool[place] for place in np.argsort(np.negative(yields), kind="stable")[:_COUNTED_IN_FULL]]
    return without_duplicates(survey, knowledge, pool, 1)


def simulate(
    segments: Sequence[Segment],
    memory: Memory,
    seed: Seed,
    slots: Slots,
    order: Order,
    accepts: Callable[[Node], bool | None],
) -> Iterator[tuple[Survey, State]]:
    """After each decision. Every proposed seed is taken, and a pattern that cannot be judged is rejected."""
    state = State(slots)
    state.add_seeds([seed], "right")
    while True:
        survey, decided, seeds = Survey(segments, memory), len(state.decisions), len(state.seeds)
        for _ in range(DECISIONS_IN_A_ROUND):
            for suggestion in order(survey, state):
                verdict = bool(accepts(read_pair_pattern(suggestion.pattern)))
                state.decisions[suggestion.pattern] = Decision(suggestion.wording, verdict, state.round)
                yield survey, state
        state.add_seeds([proposal.seed for proposal in propose(survey, state)], "right")
        state.round += 1
        if (decided, seeds) == (len(state.decisions), len(state.seeds)):
            return
