"""From a caller's arguments to what the packages below take."""

import os
from collections.abc import Iterable

from aetio.errors import AetioError
from aetio.etiologies.symptoms import symptom_keys
from aetio.extractor.batch import Selection
from aetio.extractor.pattern_set import BUNDLED_SETS, DEFAULT_SET, PatternSet, load_pattern_set
from aetio.index.workers import Jobs, available_cores

PathLike = str | os.PathLike[str]


def selection_of(symptoms: Iterable[str] | None, patterns: PathLike | None, set_aside: bool) -> Selection:
    names = [symptoms] if isinstance(symptoms, str) else symptoms
    return Selection(
        None if names is None else frozenset(symptom_keys(names)), pattern_set_of(patterns), set_aside
    )


def pattern_set_of(name: PathLike | None) -> str | PatternSet:
    text = DEFAULT_SET if name is None else os.fspath(name)
    return text if text in BUNDLED_SETS else load_pattern_set(text)


def processes(jobs: Jobs | None) -> Jobs:
    if isinstance(jobs, int) and jobs < 1:
        raise AetioError(f"jobs must be at least 1, not {jobs}.")
    return jobs or available_cores()


def check_counts(**counts: int) -> None:
    for name, count in counts.items():
        if count < 0:
            raise AetioError(f"{name} must be at least 0, not {count}.")


def unwatched(*_: object) -> None:
    """In place of a caller's `watch`."""
