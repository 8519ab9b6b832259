"""A linear model plus one hidden layer, which lets a hint count for more where the words agree."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aetio.word_lists import read_rows

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Network:
    #: A row for each feature. The first column is the linear model, and each other one a hidden unit.
    inputs: Matrix
    #: The weight of each hidden unit.
    outputs: Matrix

    def logits(self, features: Matrix) -> Matrix:
        sums = features @ self.inputs
        return sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.outputs


def read_network(path: Path, features: tuple[str, ...]) -> Network:
    rows = {name: values for name, *values in read_rows(path)}
    return Network(np.array([rows[name] for name in features], float), np.array(rows["output"], float))


def write_network(network: Network, path: Path, features: tuple[str, ...]) -> None:
    rows = [*zip(features, network.inputs, strict=True), ("output", network.outputs)]
    lines = [
        "# Written by scripts/train_linker.py. A feature, its linear weight, then one for each hidden unit."
    ]
    lines += ["\t".join([name, *(f"{value:.3f}" for value in values)]) for name, values in rows]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
