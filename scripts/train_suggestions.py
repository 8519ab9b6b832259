"""Fit the weights by which bootstrapping orders its suggestions.

It simulates two relations with the present weights, and learns which candidates a reviewer would accept.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aetio.index.segment import Segment
from aetio.index.snapshot import open_snapshot
from aetio.patterns.bootstrap.knowledge import Knowledge
from aetio.patterns.bootstrap.records import Seed, Slots
from aetio.patterns.bootstrap.signs import SIGNS
from aetio.patterns.bootstrap.suggestions import POOL, WEIGHTS, assess
from aetio.patterns.bootstrap.survey import Memory
from aetio.patterns.pattern import Node
from scripts.simulation.loop import by_expected_pairs, simulate
from scripts.simulation.reviewers import LabelReviewer, ScorerReviewer

ETIOLOGY_SEEDS = [
    Seed("dyspnea", "heart failure"),
    Seed("diarrhea", "Clostridium difficile"),
    Seed("cough", "asthma"),
    Seed("seizures", "hypoglycemia"),
    Seed("ascites", "cirrhosis"),
    Seed("fever", "malaria"),
]
DRUG_SEEDS = 16
DECISIONS, LOOK_EVERY = 40, 3
_PENALTY = 0.002
Floats = NDArray[np.float64]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.train_suggestions", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with gold/")
    parser.add_argument("index", type=Path, help="an index of the corpus")
    options = parser.parse_args()
    segments = open_snapshot(options.index).segments
    with tempfile.TemporaryDirectory() as folder:
        labels = LabelReviewer(
            options.data / "gold/bc5cdr/CDR_DevelopmentSet.PubTator.txt.gz", Path(folder, "i")
        )
        drugs = labels.seeds()[:DRUG_SEEDS], Slots("condition", "chemical"), labels.accepts
        etiologies = ETIOLOGY_SEEDS, Slots(), ScorerReviewer(segments[0]).accepts
        runs = _examples(segments + labels.segments, *drugs), _examples(segments, *etiologies)
        tables = [np.array(list(run)) for run in runs]
    for table in tables:
        table[:, 1] /= table[:, 1].sum()
    table = np.vstack(tables)
    weights = _fit(table[:, 2:], table[:, 0], table[:, 1])
    rows = (f"{name}\t{weight:.3f}\n" for name, weight in zip(SIGNS, weights, strict=True))
    WEIGHTS.write_text(
        "# Log odds that a pattern is accepted. Written by scripts/train_suggestions.py.\n" + "".join(rows)
    )


def _examples(
    segments: Sequence[Segment], seeds: list[Seed], slots: Slots, accepts: Callable[[Node], bool | None]
) -> Iterator[list[float]]:
    """The verdict, a weight, and the signs. A mistake about a pattern with many pairs costs more."""
    memory = Memory()
    for seed in seeds:
        steps = simulate(segments, memory, seed, slots, by_expected_pairs, accepts)
        for survey, state in islice(steps, 0, DECISIONS, LOOK_EVERY):
            # A person may also start from many seeds.
            for seen in [state] + [replace(state, decisions={})] * (
                len(state.decisions) == 1 + 2 * LOOK_EVERY
            ):
                for one in assess(survey, Knowledge(survey, seen), POOL):
                    if (verdict := accepts(one.pattern)) is not None:
                        yield [verdict, one.gain**0.5 * (1 if seen.decisions else 4), *one.signs]


def _fit(signs: Floats, verdicts: Floats, shares: Floats) -> Floats:
    """Logistic regression by Newton's method."""
    weights = np.zeros(signs.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-signs @ weights))
        curvature = (signs.T * shares * chances * (1 - chances)) @ signs + _PENALTY * np.eye(len(weights))
        weights += np.linalg.solve(curvature, signs.T @ (shares * (verdicts - chances)) - _PENALTY * weights)
    return weights


if __name__ == "__main__":
    main()
