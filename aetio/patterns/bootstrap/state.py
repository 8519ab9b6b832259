"""Where one pattern set stands: its journal's steps, read in order."""

from dataclasses import dataclass, field
from functools import lru_cache

from aetio.errors import AetioError
from aetio.journal import Step
from aetio.patterns.bootstrap.records import SLOTS, Seed, Slots, Wording
from aetio.patterns.notation import parse_pattern
from aetio.patterns.pattern import Need, Node

#: A document's id, and where the effect's and the cause's words start in it.
Place = tuple[str, int, int]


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
    #: By pattern, in the order of deciding.
    decisions: dict[str, Decision] = field(default_factory=dict)
    marks: dict[str, dict[Place, Mark]] = field(default_factory=dict)
    #: The step that an undo would take back, and what it did.
    last: tuple[Step, str] | None = None

    @classmethod
    def after(cls, steps: list[Step]) -> "State":
        state = cls()
        for step in steps:
            done = state._apply(step)
            state.last = (step, done) if step.action != "start" else None
        return state

    def seeds_that_are(self, verdict: str) -> list[Seed]:
        return [seed for seed, its_verdict in self.seeds.values() if its_verdict == verdict]

    def patterns(self, accepted: bool) -> list[str]:
        return [pattern for pattern, decision in self.decisions.items() if decision.is_accepted == accepted]

    def add_seeds(self, seeds: list[Seed], verdict: str) -> None:
        self.seeds |= {seed.key: (seed, verdict) for seed in seeds}

    def _apply(self, step: Step) -> str:
        details = step.details
        for verdict, pairs in details.get("seeds", {}).items():
            self.add_seeds([Seed(*pair) for pair in pairs], verdict)
        if step.action == "start":
            self.slots = Slots(**details["slots"])
        elif step.action == "round":
            self.round += 1
            return f"starting round {self.round}"
        elif step.action == "mark":
            document, effect, cause = details["place"]
            mark = Mark(details["is_right"], details["pair"])
            self.marks.setdefault(details["pattern"], {})[document, effect, cause] = mark
            return f"marking a sentence {'right' if mark.is_right else 'wrong'}"
        elif step.action in ("accept", "reject", "reopen"):
            wording = Wording(details["text"], tuple(details["blanks"]))
            self.decisions.pop(details["pattern"], None)
            if (original := details.get("instead_of")) and original != details["pattern"]:
                self.decisions[original] = Decision(Wording(details["original_text"], tuple(details["original_blanks"])), False, self.round)
            if step.action != "reopen":
                self.decisions[details["pattern"]] = Decision(wording, step.action == "accept", self.round)
            return f"{step.action}ing “{wording.filled(self.slots.names)}”"
        return "the change of seeds"


@lru_cache(4096)
def read_pair_pattern(text: str) -> Node:
    pattern = parse_pattern(text)
    if sorted(pattern.captures) != sorted(SLOTS) or not all(
        name in (node.capture for node in pattern.walk(Need.REQUIRED)) for name in SLOTS
    ):
        raise AetioError("The pattern must always capture effect: and cause:, and nothing else.")
    return pattern
