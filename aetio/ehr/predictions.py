"""What a predictor says."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from aetio.ehr.causes import Link
from aetio.reports import render
from aetio.saving import save_private

Basis = Literal["weights", "log-probabilities", "stated chance", "answer alone", "unreadable"]


@dataclass(frozen=True, slots=True)
class Verdict:
    """`says` is the method's own answer, before any calibration. An unreadable one has neither."""

    says: bool | None
    probability: float | None
    basis: Basis
    reasoning: str = ""


@dataclass(frozen=True, slots=True)
class Prediction:
    """`probability` is the method's own. `risk` is how often such validation cases had the outcome."""

    patient: str
    visit: str
    prediction: bool | None
    probability: float | None
    risk: float | None
    basis: Basis
    reasoning: str
    evidence: list[Link]
    narrative: str


@dataclass(frozen=True, slots=True)
class Forecast:
    outcome: str
    predictions: list[Prediction]
    #: Patients, by the reason.
    excluded: dict[str, int]

    @property
    def likeliest_first(self) -> list[Prediction]:
        """Those without an answer come before all, since somebody has to look at them."""
        return sorted(
            self.predictions, key=lambda one: -math.inf if one.probability is None else -one.probability
        )

    def save_report(self, path: str | Path) -> None:
        """As a web page that only its owner can read."""
        save_private(Path(path), render(Path(__file__).with_name("data") / "forecast.html", forecast=self))
