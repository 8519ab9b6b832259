"""How well do scores put the true before the false?"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Ranking:
    """Sorted once, so that a bootstrap can weigh the cases many ways."""

    def __init__(self, labels: Sequence[bool], scores: Sequence[float]) -> None:
        distinct, places = np.unique(-np.array(scores, float), return_inverse=True)
        #: From the highest down.
        self.scores: Floats = -distinct
        self._cells = 2 * places + np.array(labels, int)

    def counts(self, weights: Floats | None = None) -> Floats:
        """The false and the true cases at or above each score, after a first row of none."""
        found = np.bincount(self._cells + 2, weights, 2 * len(self.scores) + 2)
        return found.reshape(-1, 2).cumsum(axis=0, dtype=float)

    def area(self, weights: Floats | None = None) -> float:
        """Not a number unless there are true and false cases."""
        false, true = self.counts(weights).T
        return float(np.trapezoid(true, false) / (false[-1] * true[-1])) if false[-1] and true[-1] else np.nan


def area_under_curve(labels: Sequence[bool], scores: Sequence[float]) -> float:
    return Ranking(labels, scores).area()
