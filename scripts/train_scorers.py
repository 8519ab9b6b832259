"""Train the scorers of the bundled pattern sets. Run it after any change to the parser or the extractor."""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from aetio.extractor.lexicon import DATA
from aetio.extractor.pattern_set import BUNDLED_SETS
from scripts.scoring.examples import cause_examples, drug_examples, labelled_items
from scripts.scoring.learner import Curve, train_scorer

# A wrong cause costs a clinician more than a missed sentence, since most causes are in several papers.
# Cross-validated precision is about two points lower on the development labels than on our own.
PRECISION = 91


def at_precision(curve: Curve) -> int:
    return int(np.flatnonzero(curve.precision >= PRECISION)[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpus/ and gold/ (see docs/benchmarks.md)")
    parser.add_argument("--only", nargs="+", choices=BUNDLED_SETS, default=BUNDLED_SETS)
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder) / "segment"
            if name == "causes":
                dataset = cause_examples(list(labelled_items(options.data)), scratch)
                scorer, report = train_scorer(dataset, epochs=5, choose=at_precision)
            else:
                dataset = drug_examples(options.data / "gold/bc5cdr/CDR_TrainingSet.PubTator.txt.gz", scratch)
                scorer, report = train_scorer(dataset, epochs=10, choose=lambda curve: int(curve.f1.argmax()))
        scorer.save(DATA / f"{name}.npz")
        print(f"{name}: {report}")


if __name__ == "__main__":
    main()
