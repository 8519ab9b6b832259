"""Train the scorers, the cause tagger and the vetter. Run it after any change to the parser or the rules."""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from aetio.extractor.lexicon import DATA
from aetio.extractor.pattern_set import BUNDLED_SETS
from aetio.extractor.scorer import Scorer
from aetio.verifier.vetter import WEIGHTS
from scripts.scoring.calibration import Curve, choose_threshold
from scripts.scoring.causes import train_causes
from scripts.scoring.examples import Dataset, drug_examples
from scripts.scoring.learner import train_scorer
from scripts.scoring.pairs import pair_examples

# A wrong cause costs a clinician more than a missed sentence, since most causes are in several papers.
# Cross-validated precision is about two points lower on the development labels than on our own.
CAUSES_PRECISION, VETTER_PRECISION = 92, 91
# The vetter reads the mentions of the first.
SCORERS = (*BUNDLED_SETS, "vetter")


def at_precision(precision: float, curve: Curve) -> int:
    return int(np.flatnonzero(curve.precision >= precision)[-1])


def trained(dataset: Dataset, epochs: int, choose: Callable[[Curve], int]) -> tuple[Scorer, str]:
    examples = [example for example in dataset.examples if example.can_count]
    scorer, scores = train_scorer(examples, epochs)
    threshold, report = choose_threshold(examples, scores, dataset.answers, choose)
    return replace(scorer, threshold=threshold), report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpus/ and gold/ (see docs/benchmarks.md)")
    parser.add_argument("--only", nargs="+", choices=SCORERS, default=SCORERS)
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder) / "segment"
            if name == "causes":
                scorer, report = train_causes(options.data, scratch, partial(at_precision, CAUSES_PRECISION))
            elif name == "vetter":
                dataset = pair_examples(options.data, scratch)
                scorer, report = trained(dataset, epochs=3, choose=partial(at_precision, VETTER_PRECISION))
            else:
                dataset = drug_examples(options.data / "gold/bc5cdr/CDR_TrainingSet.PubTator.txt.gz", scratch)
                scorer, report = trained(dataset, epochs=10, choose=lambda curve: int(curve.f1.argmax()))
        scorer.save(WEIGHTS if name == "vetter" else DATA / f"{name}.npz")
        print(f"{name}: {report}")


if __name__ == "__main__":
    main()
