"""From a method's probabilities to decisions and risks that fit the validation patients."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aetio.extractor.scorer import logistic
from aetio.roc import Ranking

_LEAST_OF_A_CLASS = 5
_NEAREST_TO_CERTAIN = 1e-4


@dataclass(frozen=True, slots=True)
class Calibration:
    """A probability at or above `threshold` is a yes. The risk is a logistic curve over its log-odds."""

    threshold: float = 0.5
    slope: float | None = None
    intercept: float = 0.0

    def risk(self, probability: float) -> float | None:
        return None if self.slope is None else logistic(self.slope * _log_odds(probability) + self.intercept)


def calibrate(labels: Sequence[bool], probabilities: Sequence[float | None]) -> Calibration:
    """The threshold has the best macro F1. Too few patients leave it at 0.5, and give no risks."""
    from sklearn.linear_model import LogisticRegression  # Slow to import, and predicting needs none of it.

    truth = [label for label, one in zip(labels, probabilities, strict=True) if one is not None]
    scores = [one for one in probabilities if one is not None]
    if min(sum(truth), len(truth) - sum(truth)) < _LEAST_OF_A_CLASS:
        return Calibration()
    ranking = Ranking(truth, scores)
    false, true = ranking.counts()[1:].T
    wrong, rejected = false + true[-1] - true, false[-1] - false
    best = int(np.argmax(true / (2 * true + wrong) + rejected / (2 * rejected + wrong)))
    threshold = float(ranking.scores[best : best + 2].mean()) if len(ranking.scores) > 1 else 0.5
    curve = LogisticRegression(C=10).fit([[_log_odds(score)] for score in scores], truth)
    # A method that is worse than chance says nothing, and is not to be read backwards.
    if curve.coef_[0, 0] <= 0:
        return Calibration(threshold, 0.0, _log_odds(sum(truth) / len(truth)))
    return Calibration(threshold, float(curve.coef_[0, 0]), float(curve.intercept_[0]))


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, _NEAREST_TO_CERTAIN), 1 - _NEAREST_TO_CERTAIN)
    return math.log(bounded / (1 - bounded))
