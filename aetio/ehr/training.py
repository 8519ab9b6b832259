"""From a cohort to an agent. No test patient is looked at."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from aetio.ehr.agent import Agent, Example, Validation
from aetio.ehr.baselines import Baseline, Features
from aetio.ehr.calibration import calibrate
from aetio.ehr.causes import Cause, Linker
from aetio.ehr.cohort import Cohort, Labelled
from aetio.ehr.critic import learn_instructions
from aetio.ehr.methods import LOGISTIC, SHOTS, STRATEGIES
from aetio.ehr.predictions import Verdict
from aetio.ehr.predictor import Predictor, Watch
from aetio.errors import AetioError
from aetio.llm.chat import Chat
from aetio.roc import area_under_curve

_POOL = 2000


@dataclass(frozen=True)
class Trainer:
    cohort: Cohort
    causes: list[Cause]
    chat: Chat | None
    critic: Chat | None
    #: How many validation cases a language model is asked about. None is all.
    validation_cases: int | None
    batches: int
    watch: Watch

    def __post_init__(self) -> None:
        positive, cases = sum(label for _, label in self.cohort.training), len(self.cohort.training)
        if not 0 < positive < cases:
            raise AetioError(
                f"Of {cases:,} training cases, {positive:,} have {self.cohort.task.outcome}. Training needs "
                "some with it and some without. `aetio ehr cohort` shows who was excluded, and why."
            )

    @cached_property
    def shots(self) -> list[Labelled]:
        """As many with the outcome as without, in a mixed order."""
        classes = [
            [one for one in self._one_each if one.label == label][: SHOTS // 2] for label in (True, False)
        ]
        return sorted(chain(*classes), key=lambda one: one.case.narrative[::-1])

    @cached_property
    def features(self) -> Features:
        return Features.of(Linker(self.causes), self.cohort.training, self.cohort.validation)

    @cached_property
    def logistic(self) -> Agent:
        self.watch(0, 1, LOGISTIC)
        intercept, weights = Baseline(LOGISTIC, self.features).weights()
        return self.calibrated(replace(self._blank(LOGISTIC, None), intercept=intercept, weights=weights))

    def prompted(self, method: str) -> Agent:
        """Not yet calibrated."""
        assert self.chat
        strategy = STRATEGIES[method]
        shown = {"none": [], "random": self.shots, "similar": self._one_each[:_POOL]}[strategy.examples]
        plain = replace(
            self._blank(method, self.chat.spec.name),
            examples=[Example(case.narrative, label) for case, label in shown],
        )
        if strategy.critic == "none" or not self._instructions:
            return plain
        advised = replace(plain, instructions=self._instructions)
        if strategy.critic == "unchecked" or self._merit(advised) > self._merit(plain):
            return advised
        return replace(plain, rejected_instructions=self._instructions)

    def calibrated(self, agent: Agent) -> Agent:
        cases = self._validation(agent)
        labels, verdicts = [label for _, label in cases], self.verdicts(agent, cases)
        rival = _auroc(labels, self.verdicts(self.logistic, cases)) if agent.model else None
        unreadable = sum(verdict.says is None for verdict in verdicts)
        return replace(
            agent,
            calibration=calibrate(labels, [verdict.probability for verdict in verdicts]),
            validation=Validation(len(cases), unreadable, _auroc(labels, verdicts), rival),
        )

    def verdicts(self, agent: Agent, cases: Sequence[Labelled]) -> list[Verdict]:
        return Predictor(agent, self.chat, self.watch).verdicts([case for case, _ in cases])

    @cached_property
    def _one_each(self) -> list[Labelled]:
        """A case of each training patient, so that no one patient fills a prompt."""
        firsts: dict[tuple[str, bool], Labelled] = {}
        for one in self.cohort.training:
            firsts.setdefault((one.case.visit.patient, one.label), one)
        return list(firsts.values())

    @cached_property
    def _instructions(self) -> list[str]:
        assert self.critic
        shown = {case.visit.patient for case, _ in self.shots}
        others = [one for one in self.cohort.training if one.case.visit.patient not in shown]
        predictor = Predictor(self.prompted("few-shot"), self.chat, self.watch)
        return learn_instructions(predictor, self.critic, others, self.cohort.task.outcome, self.batches)

    def _blank(self, method: str, model: str | None) -> Agent:
        training = self.cohort.training
        prevalence = round(sum(label for _, label in training) / len(training), 4)
        return Agent(method, self.cohort.task, prevalence, model, causes=self.causes)

    def _validation(self, agent: Agent) -> list[Labelled]:
        return self.cohort.validation[: self.validation_cases if agent.model else None]

    def _merit(self, agent: Agent) -> float:
        """The threshold is set afterwards, so only the order counts. To be unreadable is to be wrong."""
        cases = self._validation(agent)
        pairs = zip(cases, self.verdicts(agent, cases), strict=True)
        scores = [
            float(not one.label) if verdict.probability is None else verdict.probability
            for one, verdict in pairs
        ]
        return area_under_curve([label for _, label in cases], scores)


def _auroc(labels: Sequence[bool], verdicts: Sequence[Verdict]) -> float | None:
    read = [
        (label, one.probability)
        for label, one in zip(labels, verdicts, strict=True)
        if one.probability is not None
    ]
    area = area_under_curve([label for label, _ in read], [score for _, score in read])
    return None if math.isnan(area) else round(area, 3)
