"""The paper's table on one cohort, and the rows that go beyond it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aetio.ehr.baselines import Baseline, Features
from aetio.ehr.calibration import calibrate
from aetio.ehr.causes import Linker
from aetio.ehr.cohort import Labelled, Split, describe_split
from aetio.ehr.methods import BASELINES, PAPERS
from aetio.ehr.metrics import FIGURES, Row, measure
from aetio.ehr.predictions import Prediction, Verdict
from aetio.ehr.predictor import Predictor
from aetio.ehr.training import Trainer
from aetio.reports import render
from aetio.saving import save_private

GROUPS = SUPERVISED, SIX_SHOT, PROMPTED, CALIBRATED = (
    "fully supervised",
    "six-shot",
    "language model",
    "calibrated",
)


@dataclass(frozen=True, slots=True)
class Tested:
    """A test case's outcome, and what each method that can be saved as an agent predicted."""

    label: bool
    predictions: dict[str, Prediction]


@dataclass(frozen=True, slots=True)
class Evaluation:
    outcome: str
    model: str | None
    splits: list[Split]
    excluded: dict[str, int]
    rows: list[Row]
    #: The critic's, and the methods that kept them.
    instructions: list[str]
    kept_by: list[str]
    tested: list[Tested]

    def save_report(self, path: str | Path) -> None:
        """As a web page that only its owner can read."""
        template = Path(__file__).with_name("data") / "evaluation.html"
        save_private(Path(path), render(template, evaluation=self, titles=FIGURES))


def evaluate(trainer: Trainer, methods: Sequence[str], test_cases: int | None) -> Evaluation:
    cohort = trainer.cohort
    cases = cohort.test[:test_cases]
    rows, agents = list(_baseline_rows(trainer, cases)), [trainer.logistic]
    for method in methods:
        agent = trainer.prompted(method)
        agents.append(agent if method in PAPERS else trainer.calibrated(agent))
    predictions = {}
    for agent in agents:
        predictor = Predictor(agent, trainer.chat, trainer.watch)
        verdicts = predictor.verdicts([case for case, _ in cases])
        is_papers = agent.method in PAPERS
        found = [predictor.decided(case, verdict) for (case, _), verdict in zip(cases, verdicts, strict=True)]
        if is_papers:
            found = [
                replace(one, prediction=verdict.says) for one, verdict in zip(found, verdicts, strict=True)
            ]
        predictions[agent.method] = found
        if agent.model:
            threshold = None if is_papers else agent.calibration.threshold
            rows.append(
                measure(PROMPTED if is_papers else CALIBRATED, agent.method, cases, verdicts, threshold)
            )
    return Evaluation(
        cohort.task.outcome,
        trainer.chat.spec.name if trainer.chat else None,
        [*cohort.splits, describe_split("test, scored", cases)],
        cohort.excluded,
        sorted(rows, key=lambda row: GROUPS.index(row.group)),
        next(filter(None, (agent.instructions + agent.rejected_instructions for agent in agents)), []),
        [agent.method for agent in agents if agent.instructions],
        [
            Tested(label, {method: found[at] for method, found in predictions.items()})
            for at, (_, label) in enumerate(cases)
        ],
    )


def _baseline_rows(trainer: Trainer, cases: Sequence[Labelled]) -> Iterator[Row]:
    plain = trainer.features.without_causes()
    plans = [
        (plain, [SUPERVISED, CALIBRATED], ""),
        (Features.of(Linker(()), trainer.shots, ()), [SIX_SHOT], ""),
    ]
    plans += [(trainer.features, [CALIBRATED], " with causes")] if trainer.causes else []
    for features, groups, suffix in plans:
        tested, (held_out, truth) = features.rows_of(cases), features.parts[1]
        for done, name in enumerate(BASELINES):
            trainer.watch(done, len(BASELINES), name + suffix)
            model = Baseline(name, features)
            verdicts = [Verdict(one > 0.5, one, "weights") for one in model.probabilities(tested)]
            threshold = calibrate(truth, model.probabilities(held_out)).threshold
            for group in groups:
                yield measure(
                    group, name + suffix, cases, verdicts, threshold if group == CALIBRATED else None
                )
