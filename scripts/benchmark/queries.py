"""How long an answer takes, in a warm process and from a cold start."""

from collections.abc import Iterator
from functools import partial

from aetio import Index
from scripts.benchmark.report import Row, Setup, median_seconds, run_aetio


def measure(setup: Setup) -> Iterator[Row]:
    index = Index(setup.whole_index)
    for symptom in ("fever", "pain"):
        causes = len(index.causes(symptom).causes)
        seconds = median_seconds(partial(index.causes, symptom), runs=7)
        yield Row(f"`causes` of {symptom} ({causes:,}), warm", f"{1000 * seconds:.0f} ms")
    for command in (
        ["causes", "jaundice"],
        ["causes", "pain", "--format", "json"],
        ["extract", "--format", "jsonl"],
    ):
        seconds = median_seconds(partial(run_aetio, *command, "--index", setup.whole_index), runs=5)
        yield Row(f"`aetio {' '.join(command)}`, new process", f"{1000 * seconds:,.0f} ms")
