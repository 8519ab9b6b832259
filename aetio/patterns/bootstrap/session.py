"""One pattern set in the making. Every change is one step in the journal."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, astuple, replace
from typing import Any

from aetio.errors import AetioError
from aetio.journal import Journal, Step
from aetio.patterns.bootstrap.export import pattern_file
from aetio.patterns.bootstrap.knowledge import Knowledge
from aetio.patterns.bootstrap.progress import Progress, measure_progress
from aetio.patterns.bootstrap.proposals import propose
from aetio.patterns.bootstrap.records import SLOTS, Example, Place, Proposal, Seed, Slots, Suggestion
from aetio.patterns.bootstrap.samples import sample_matches
from aetio.patterns.bootstrap.state import State, read_pair_pattern
from aetio.patterns.bootstrap.suggestions import describe, suggest, wording_of
from aetio.patterns.bootstrap.survey import Survey
from aetio.patterns.notation import write_pattern
from aetio.patterns.pattern import Node
from aetio.patterns.scanner import hint

SEED_VERDICTS = ("right", "wrong", "left out")
PATTERN_VERDICTS = ("accept", "reject", "reopen")
_NAME = re.compile(r"\w[\w .,()'+-]{0,79}")


class Bootstrap:
    def __init__(
        self, name: str, journal: Journal, survey: Callable[[], Survey], read: Callable[[str], Node]
    ) -> None:
        """`read` takes any kind of query, so that a pattern may be given by example."""
        self._read = read
        self.name, self._journal, self._survey = " ".join(name.split()), journal, survey
        if not _NAME.fullmatch(self.name):
            raise AetioError(
                f"{name[:80]!r} cannot name a pattern set. Use up to 80 letters, digits, spaces and hyphens."
            )

    def state(self) -> State:
        return self._state(self._journal.steps(self.name))

    def start(self, seeds: Iterable[Seed], wrong: Iterable[Seed] = (), slots: Slots | None = None) -> None:
        def check(steps: list[Step]) -> None:
            if steps:
                raise AetioError(f"There is a pattern set named {self.name!r} already. Choose another name.")

        state = State.starting_from(seeds, wrong, slots)
        details = _seed_details({verdict: state.seeds_that_are(verdict) for verdict in ("right", "wrong")})
        self._journal.add(self.name, "start", details | {"slots": asdict(state.slots)}, check)

    def sow(self, seeds: Iterable[Seed], wrong: Iterable[Seed] = (), slots: Slots | None = None) -> None:
        """Start the set, or else add the seeds to it."""
        if not self._journal.steps(self.name):
            self.start(seeds, wrong, slots)
        elif slots and slots.tests != self.state().slots.tests:
            raise AetioError(f"The pattern set {self.name!r} was started with other types. Start another.")
        else:
            self._add("seeds", _seed_details({"right": seeds, "wrong": wrong}))

    def change_seeds(self, seeds: Iterable[Seed], verdict: str = "right") -> None:
        self._add("seeds", _seed_details({verdict: seeds}))

    def seed_sentences(self) -> dict[Seed, int]:
        """For each seed, how often a sentence has both its names."""
        state = self.state()
        seeds = state.seeds_that_are("right")
        return dict(zip(seeds, map(len, self._survey().seed_pairs(seeds, state.slots)), strict=True))

    def suggestions(self, limit: int | None = 10) -> list[Suggestion]:
        return suggest(self._survey(), self.state(), limit)

    def preview(self, pattern: str) -> Suggestion:
        survey, root = self._survey(), self._pattern(pattern)
        knowledge = Knowledge(survey, self.state())
        return describe(knowledge, root, wording_of(survey, knowledge, root), survey.pairs([root])[0])

    def decide(self, pattern: str, verdict: str, instead_of: str | None = None) -> None:
        """An edited pattern is decided on `instead_of` its original, which is then rejected."""
        if verdict not in PATTERN_VERDICTS:
            raise AetioError(f"{verdict!r} is no decision. Use {', '.join(PATTERN_VERDICTS)}.")
        survey, decisions = self._survey(), []
        knowledge = Knowledge(survey, self.state())
        for text, its_verdict in [*([(instead_of, "reject")] if instead_of else []), (pattern, verdict)]:
            root = self._pattern(text)
            # Once saved, a pattern that is over a limit would stop every later page.
            survey.pairs([root] if its_verdict != "reopen" else [])
            wording = asdict(wording_of(survey, knowledge, root))
            decisions.append({"pattern": write_pattern(root), "verdict": its_verdict, **wording})
        self._add("decide", {"decisions": decisions})

    def sample(self, pattern: str, size: int = 20) -> list[Example]:
        return sample_matches(self._survey(), self._pattern(pattern), size)

    def mark(self, pattern: str, place: Place, pair: str, is_right: bool) -> None:
        """`place` and `pair` are those of an example."""
        if not re.fullmatch("[0-9a-f]{1,16}", pair):
            raise AetioError(f"{pair[:40]!r} is not the pair of an example.")
        text = write_pattern(self._pattern(pattern))
        self._add("mark", {"pattern": text, "place": place, "pair": pair, "is_right": is_right})

    def proposals(self) -> list[Proposal]:
        return propose(self._survey(), self.state())

    def vet(self, seed: Seed, verdict: str) -> None:
        """Note a verdict on a proposed seed. It takes effect with the next round."""
        self._add("vet", {"vetted": _seed_details({verdict: [seed]})["seeds"]})

    def next_round(self, seeds: Mapping[str, Iterable[Seed]] | None = None, after: int | None = None) -> None:
        """With seeds by verdict, or else those proposed. It fails unless the round is now `after`."""
        if seeds is None:
            vetted, proposed = self.state().vetted, [proposal.seed for proposal in self.proposals()]
            seeds = {
                verdict: [seed for seed in proposed if vetted.get(seed.key, "right") == verdict]
                for verdict in SEED_VERDICTS
            }
        self._add("round", _seed_details(seeds), after)

    def progress(self, suggestions: list[Suggestion]) -> Progress:
        return measure_progress(self._survey(), self.state(), suggestions)

    def undo(self, step: int | None = None) -> str:
        """Takes back the last step, which must have this id if one is given, and says what it was."""
        last = self.state().last
        if not last:
            raise AetioError("There is nothing to undo.")
        if step not in (None, last[0].id):
            raise AetioError(f"Nothing was undone: in another tab, the last step is now {last[1]}.")
        self._journal.undo(last[0])
        return last[1]

    def export(self) -> str:
        return pattern_file(self.name, self.state())

    def delete(self) -> None:
        self.state()
        self._journal.undo(*self._journal.steps(self.name))

    def _pattern(self, query: str) -> Node:
        """Its blanks may go by the set's own names for the sides."""
        pattern = self._read(query)
        if set(pattern.captures) != set(SLOTS):
            sides = {name: side for side, name in self.state().slots.names.items()}
            pattern = _renamed(pattern, sides) if set(pattern.captures) == set(sides) else pattern
        return read_pair_pattern(write_pattern(pattern))

    def _add(self, action: str, details: dict[str, Any], round: int | None = None) -> None:
        def check(steps: list[Step]) -> None:
            state = self._state(steps)
            if round not in (None, state.round):
                raise AetioError(
                    f"Another tab has started round {state.round} already. These seeds were not added."
                )
            state.apply(Step(0, self.name, action, details, ""))
            state.check_size()

        self._journal.add(self.name, action, details, check)

    def _state(self, steps: list[Step]) -> State:
        if not steps:
            near = hint(self.name, {step.name for step in self._journal.steps()})
            raise AetioError(
                f"There is no pattern set named {self.name!r}.{near or ' Start one with a seed.'}"
            )
        return State.after(steps)


def _renamed(node: Node, names: dict[str, str]) -> Node:
    links = tuple(replace(link, node=_renamed(link.node, names)) for link in node.links)
    return replace(node, capture=names.get(node.capture, ""), links=links)


def _seed_details(seeds: Mapping[str, Iterable[Seed]]) -> dict[str, Any]:
    if not set(seeds) <= set(SEED_VERDICTS):
        raise AetioError(f"A seed is one of these: {', '.join(SEED_VERDICTS)}.")
    pairs = {verdict: [astuple(Seed.of(*astuple(seed))) for seed in some] for verdict, some in seeds.items()}
    if not any(pairs.values()):
        raise AetioError("There are no new seeds. Accept a pattern that finds some, or give a pair.")
    return {"seeds": pairs}
