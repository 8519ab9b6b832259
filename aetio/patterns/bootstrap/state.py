"""Where one pattern set stands: its journal's steps, read in order."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from aetio.errors import AetioError, LimitError
from aetio.journal import Step
from aetio.patterns.bootstrap.precision import Precision, estimate_precision
from aetio.patterns.bootstrap.records import MOST_SEEDS, SLOTS, Place, Seed, Slots, Wording
from aetio.patterns.notation import parse_pattern
from aetio.patterns.pattern import Node


@dataclass(frozen=True, slots=True)
class Decision:
    wording: Wording
    is_accepted: bool
    round: int


@dataclass(frozen=True, slots=True)
class Mark:
    is_right: bool
    pair: str


@dataclass
class State:
    slots: Slots = field(default_factory=Slots)
    round: int = 1
    #: Each with its verdict: right, wrong, or left out.
    seeds: dict[tuple[str, str], tuple[Seed, str]] = field(default_factory=dict)
    #: Verdicts on proposed seeds, which wait for the next round.
    vetted: dict[tuple[str, str], str] = field(default_factory=dict)
    #: By pattern, in the order of deciding.
    decisions: dict[str, Decision] = field(default_factory=dict)
    marks: dict[str, dict[Place, Mark]] = field(default_factory=dict)
    #: The step that an undo would take back, and what it did.
    last: tuple[Step, str] | None = None

    @classmethod
    def after(cls, steps: list[Step]) -> "State":
        state = cls()
        for step in steps:
            done = state.apply(step)
            state.last = (step, done) if step.action != "start" else None
        return state

    @classmethod
    def starting_from(cls, seeds: Iterable[Seed], wrong: Iterable[Seed], slots: Slots | None) -> "State":
        state = cls(slots or Slots())
        for verdict, some in (("right", seeds), ("wrong", wrong)):
            state.add_seeds([Seed.of(seed.effect, seed.cause) for seed in some], verdict)
        if not state.seeds_that_are("right"):
            raise AetioError("Give at least one seed pair, such as sciatica and herniation.")
        state.check_size()
        return state

    def check_size(self) -> None:
        if (seeds := len(self.seeds) - len(self.seeds_that_are("left out"))) > MOST_SEEDS:
            raise LimitError(
                "size", f"{seeds:,} seeds are over the size limit of {MOST_SEEDS:,}. Fifty are plenty."
            )

    def seeds_that_are(self, verdict: str) -> list[Seed]:
        return [seed for seed, its_verdict in self.seeds.values() if its_verdict == verdict]

    def patterns(self, accepted: bool) -> list[str]:
        return [pattern for pattern, decision in self.decisions.items() if decision.is_accepted == accepted]

    def precision(self, pattern: str) -> Precision | None:
        marks = self.marks.get(pattern, {}).values()
        return estimate_precision(sum(mark.is_right for mark in marks), len(marks)) if marks else None

    def add_seeds(self, seeds: list[Seed], verdict: str) -> None:
        self.seeds |= {seed.key: (seed, verdict) for seed in seeds}

    def apply(self, step: Step) -> str:
        """Says what the step did."""
        details = step.details
        for verdict, pairs in details.get("seeds", {}).items():
            self.add_seeds([Seed(*pair) for pair in pairs], verdict)
        if step.action == "start":
            self.slots = Slots(**details["slots"])
        elif step.action == "vet":
            ((verdict, (pair,)),) = details["vetted"].items()
            self.vetted[Seed(*pair).key] = verdict
            return f"marking {' and '.join(pair)} as {verdict}"
        elif step.action == "round":
            self.round += 1
            return f"starting round {self.round}"
        elif step.action == "mark":
            document, effect, cause = details["place"]
            mark = Mark(details["is_right"], details["pair"])
            self.marks.setdefault(details["pattern"], {})[document, effect, cause] = mark
            return f"marking a sentence {'right' if mark.is_right else 'wrong'}"
        elif step.action == "decide":
            for one in details["decisions"]:
                wording = Wording(one["text"], tuple(one["blanks"]))
                self.decisions.pop(one["pattern"], None)
                if one["verdict"] != "reopen":
                    self.decisions[one["pattern"]] = Decision(wording, one["verdict"] == "accept", self.round)
            return f"{one['verdict']}ing “{wording.filled(self.slots.names)}”"
        return "the change of seeds"


@lru_cache(4096)
def read_pair_pattern(text: str) -> Node:
    pattern = parse_pattern(text)
    if sorted(pattern.captures) != sorted(SLOTS) or not all(
        name in (node.capture for node in pattern.required) for name in SLOTS
    ):
        raise AetioError(
            "The pattern needs two blanks named effect and cause, and no others: "
            "<>effect:fever is $caused by <>cause:flu"
        )
    return pattern
