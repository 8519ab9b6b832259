"""All that a trained predictor is, and its file."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from aetio.corpus import display_name
from aetio.ehr.calibration import Calibration
from aetio.ehr.causes import Cause
from aetio.ehr.methods import LOGISTIC, STRATEGIES
from aetio.ehr.tasks import Task
from aetio.ehr.toml_records import as_record, as_table, as_toml, read_toml
from aetio.errors import AetioError
from aetio.saving import save_private

FORMAT = 1
_FORMAT_KEY = "aetio_agent_format"


@dataclass(frozen=True, slots=True)
class Example:
    narrative: str
    label: bool


@dataclass(frozen=True, slots=True)
class Validation:
    """How it did on patients that it was not trained on. Its settings were chosen on them too."""

    cases: int = 0
    unreadable: int = 0
    auroc: float | None = None
    #: On the same cases.
    auroc_of_logistic_regression: float | None = None


@dataclass(frozen=True)
class Agent:
    """A language model's prompt, or else the weights of a logistic regression."""

    method: str
    task: Task
    prevalence: float
    model: str | None = None
    instructions: list[str] = field(default_factory=list)
    #: The critic's, when they did not help. No prompt has them.
    rejected_instructions: list[str] = field(default_factory=list)
    intercept: float = 0.0
    calibration: Calibration = field(default_factory=Calibration)
    validation: Validation = field(default_factory=Validation)
    weights: dict[str, float] = field(default_factory=dict)
    examples: list[Example] = field(default_factory=list)
    causes: list[Cause] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.method not in (LOGISTIC, *STRATEGIES):
            raise ValueError(f"there is no method {self.method[:40]!r}")
        if (self.method == LOGISTIC) != (self.model is None):
            raise ValueError(f"every method but {LOGISTIC} names a model")
        if not (0 <= self.calibration.threshold <= 1 and 0 <= self.prevalence <= 1):
            raise ValueError("the threshold and the prevalence must be from 0 to 1")
        if not math.isfinite(self.intercept + sum(self.weights.values()) + (self.calibration.risk(0.9) or 0)):
            raise ValueError("a weight is not a number")

    def save(self, path: str | Path) -> None:
        """Only its owner can read the file, since the examples are patients'."""
        table = {key: value for key, value in as_table(self).items() if value not in ([], {})}
        save_private(Path(path), as_toml({_FORMAT_KEY: FORMAT} | table))

    @staticmethod
    def load(path: str | Path) -> "Agent":
        table = read_toml(path := Path(path))
        if not isinstance(version := table.pop(_FORMAT_KEY, None), int):
            raise AetioError(f"{display_name(path)} is no agent file. Make one with `aetio ehr train`.")
        if version > FORMAT:
            raise AetioError(f"{display_name(path)} was written by a later aetio. Upgrade aetio to use it.")
        return as_record(Agent, table, path)
