"""What each round has added, and whether another is worth the time."""

from dataclasses import dataclass

from aetio.patterns.bootstrap.knowledge import union
from aetio.patterns.bootstrap.records import Suggestion
from aetio.patterns.bootstrap.state import State, read_pair_pattern
from aetio.patterns.bootstrap.survey import Survey

_WORTHWHILE = 0.05


@dataclass(frozen=True, slots=True)
class Progress:
    """`pairs` counts the distinct pairs found by the end of each round. `next` is decide, round or export."""

    pairs: list[int]
    matches: dict[str, int]
    next: str
    advice: str


def measure_progress(survey: Survey, state: State, suggestions: list[Suggestion]) -> Progress:
    accepted = state.patterns(accepted=True)
    found = dict(zip(accepted, survey.pairs(list(map(read_pair_pattern, accepted))), strict=True))
    pairs = [
        len(
            union(
                found[pattern].distinct.keys
                for pattern in accepted
                if state.decisions[pattern].round <= round
            )
        )
        for round in range(1, state.round + 1)
    ]
    matches = {pattern: len(its_pairs) for pattern, its_pairs in found.items()}
    return Progress(pairs, matches, *_advice(pairs, suggestions))


def _advice(pairs: list[int], suggestions: list[Suggestion]) -> tuple[str, str]:
    outlook, before = sum(suggestion.expected for suggestion in suggestions), [0, *pairs][-2]
    if not pairs[-1]:
        if suggestions:
            return "decide", "Accept a wording if it states your relation, whatever fills its blanks."
        return "decide", "These seeds suggest no further wording. Add a pair that papers often name together."
    if pairs[-1] + outlook < (1 + _WORTHWHILE) * before:
        return "export", (
            f"New rounds have stopped paying: this one has added {pairs[-1] / before - 1:.0%} more pairs, "
            "and its other suggestions promise little. The set is ready to export."
        )
    if outlook < _WORTHWHILE * pairs[-1]:
        return (
            "round",
            "The remaining suggestions promise little. The next round should bring better ones.",
        )
    return (
        "decide",
        "Go on while the suggestions are good. Then start the next round, which brings new seeds.",
    )
