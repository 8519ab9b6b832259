"""Measure aetio beside spaCy's en_core_web_sm without NER, in one run. Keep the machine idle meanwhile."""

import argparse
import tempfile
from pathlib import Path

from scripts.benchmark import (
    accuracy,
    health_records,
    indexing,
    interfaces,
    matching,
    queries,
    scaling,
    serving,
)
from scripts.benchmark.report import Setup

# Indexing goes first: later parts read its indexes, and its memory figure needs this process to be small.
PARTS = {
    "indexing": indexing.measure,
    "matching": matching.measure,
    "queries": queries.measure,
    "serving": serving.measure,
    "scaling": scaling.measure,
    "health-records": health_records.measure,
    "interfaces": interfaces.measure,
    "accuracy": accuracy.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpus/ and gold/")
    parser.add_argument("--peer", default="en_core_web_sm", help="the peer's name or folder")
    parser.add_argument(
        "--held-out", type=Path, help="the without-dev folder that scripts.train_parser wrote"
    )
    parser.add_argument("--work", type=Path, help="keep the indexes here, to run parts on them later")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        setup = Setup(options.data, options.work or Path(scratch), options.peer, options.held_out)
        setup.work.mkdir(exist_ok=True)
        print("| figure | aetio | peer | ratio |\n| --- | --- | --- | --- |")
        for name, measure in PARTS.items():
            for row in measure(setup) if name in options.only else ():
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
