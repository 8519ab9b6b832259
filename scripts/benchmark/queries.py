"""How long an answer takes, in a warm process and from a cold start."""

from collections.abc import Iterator
from functools import partial

from aetio import Index
from scripts.benchmark.report import Row, Setup, median_seconds
from scripts.command import run_aetio


def measure(setup: Setup) -> Iterator[Row]:
    index = Index(setup.whole_index)
    for symptom in ("fever", "pain"):
        causes = len(index.causes(symptom).causes)
        seconds = median_seconds(partial(index.causes, symptom), runs=7)
        yield Row(f"`causes` of {symptom} ({causes:,}), warm", f"{1000 * seconds:.0f} ms")
    commands = {
        "causes jaundice": 5,
        "causes pain --format json": 5,
        "effects cisplatin": 5,
        "chains jaundice": 5,
        "extract --format jsonl": 3,
        "extract --format jsonl --patterns drug-effects": 1,
    }
    for command, runs in commands.items():
        seconds = median_seconds(partial(run_aetio, *command.split(), "--index", setup.whole_index), runs)
        yield Row(f"`aetio {command}`, new process", f"{seconds:.2f} s")
