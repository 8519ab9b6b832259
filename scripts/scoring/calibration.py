"""From cross-validated scores to probabilities and a threshold."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Ints
from scripts.scoring.examples import Example

Scores = NDArray[np.float64]


@dataclass(frozen=True)
class Curve:
    """Precision and recall, in percent, as the threshold falls."""

    precision: Scores
    recall: Scores

    @property
    def f1(self) -> Scores:
        return 2 * self.precision * self.recall / np.maximum(self.precision + self.recall, 1e-9)


def choose_threshold(
    examples: list[Example], scores: Scores, answers: int, choose: Callable[[Curve], int]
) -> tuple[float, str]:
    """Also gives a report. `answers` counts the right ones in the typical text, proposed or not."""
    measured = best_of_bags(examples, scores)
    ranked, is_right = scores[measured], answers_of(examples, measured)
    found = is_right.cumsum()
    curve = Curve(100 * found / np.arange(1, len(found) + 1), 100 * found / answers)
    at, bins = choose(curve), np.minimum((ranked * 10).astype(int), 9)
    error = np.abs(np.bincount(bins, ranked - is_right)).sum() / len(bins)
    return float(ranked[at]), (
        f"cross-validated: precision {curve.precision[at]:.1f}, recall {curve.recall[at]:.1f}, "
        f"F {curve.f1[at]:.1f} at {ranked[at]:.2f}; proposed {curve.recall[-1]:.1f}% of answers; "
        f"calibration error {error:.3f}"
    )


def best_of_bags(examples: list[Example], scores: Scores) -> Ints:
    """The place of the best example in each bag that is measured on, best first."""
    best: dict[Hashable, int] = {}
    for place in np.argsort(-scores, kind="stable").tolist():
        if examples[place].is_right is not None and examples[place].is_typical:
            best.setdefault(examples[place].bag, place)
    return np.array(list(best.values()))


def answers_of(examples: list[Example], places: Ints) -> Scores:
    return np.array([examples[place].is_right for place in places], np.float64)


def logistic_regression(inputs: Scores, is_right: Scores) -> Scores:
    """By Newton's method."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        predicted = sigmoid(inputs @ weights)
        curvature = (inputs.T * predicted * (1 - predicted)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (is_right - predicted))
    return weights


def logit(scores: Scores) -> Scores:
    clipped = scores.clip(1e-6, 1 - 1e-6)
    logits: Scores = np.log(clipped / (1 - clipped))
    return logits


def sigmoid(logits: Scores) -> Scores:
    return 0.5 + 0.5 * np.tanh(logits / 2)
