"""The probability that a candidate is a cause and its effect: a small network over its features."""

import math
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import bounds_of

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Scorer:
    """A feature has a row of `weights`; row 0 is for unknown ones. Column 0 skips the hidden layer."""

    rows: dict[str, int]
    weights: Floats
    bias: Floats
    output: Floats
    #: The least probability that counts.
    threshold: float

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            names = saved["features"].tobytes().decode().split("\n")
            rows = dict(zip(names, range(len(names)), strict=True))
            weights = saved["weights"] * saved["scales"]
            return cls(rows, weights, saved["bias"], saved["output"], float(saved["threshold"]))

    def save(self, path: Path) -> None:
        scales = np.maximum(np.abs(self.weights).max(axis=0), 1e-9) / 127
        np.savez_compressed(
            path,
            features=np.frombuffer("\n".join(self.rows).encode(), np.uint8),
            weights=np.round(self.weights / scales).astype(np.int8),
            scales=scales,
            bias=self.bias,
            output=self.output,
            threshold=self.threshold,
        )

    def probabilities(self, described: list[list[str]]) -> list[float]:
        if not described:
            return []
        rows = np.fromiter(map(self.rows.get, chain.from_iterable(described), repeat(0)), np.int64)
        starts = bounds_of(list(map(len, described)))[:-1]
        sums = np.add.reduceat(self.weights.take(rows, axis=0), starts) + self.bias
        logits = sums[:, 0] + (np.maximum(sums[:, 1:], 0) * self.output).sum(axis=1)
        probabilities: list[float] = (0.5 + 0.5 * np.tanh(logits / 2)).tolist()
        return probabilities


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
