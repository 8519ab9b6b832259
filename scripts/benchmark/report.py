"""What the benchmark's parts share."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.language import Language


class Row(NamedTuple):
    figure: str
    ours: str
    peer: str = ""
    ratio: str = ""


@dataclass
class Setup:
    data: Path
    work: Path
    peer_name: str
    held_out: Path | None

    @property
    def whole_index(self) -> Path:
        return self.work / "whole"

    @property
    def sample_index(self) -> Path:
        return self.work / "sample"

    @cached_property
    def peer(self) -> "Language":
        import spacy

        return spacy.load(self.peer_name, exclude=["ner"])


def median_seconds(task: Callable[[], object], runs: int = 1) -> float:
    seconds = []
    for _ in range(runs):
        started = time.perf_counter()
        task()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)
