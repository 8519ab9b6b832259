"""What to predict and for whom, from a small TOML file."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from aetio.ehr import icd
from aetio.ehr.terms import Term
from aetio.ehr.toml_records import as_record, read_toml
from aetio.errors import AetioError
from aetio.normalizer import default_vocabulary

_BUNDLED = Path(__file__).with_name("data") / "tasks"
INPUTS = ("first", "paper")


@dataclass(frozen=True)
class Phenotype:
    """An ICD code covers those under it, and "?" stands for any one character.

    `concepts` recognise the entries that are not in ICD, and are what the literature is asked about.
    """

    name: str
    icd9: list[str] = field(default_factory=list)
    icd10: list[str] = field(default_factory=list)
    ccs: list[int] = field(default_factory=list)
    snomed: list[str] = field(default_factory=list)
    #: Of any other system, to be matched whole.
    codes: list[str] = field(default_factory=list)
    concepts: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not (self.icd9 or self.icd10 or self.ccs or self.snomed or self.codes or self.concepts):
            raise ValueError(f"{self.name!r} needs icd9, icd10, ccs, snomed, codes or concepts")
        for system, codes in ("icd9cm", self.icd9), ("icd10cm", self.icd10):
            for code in codes:
                if not re.fullmatch(_ICD_SHAPES[system], icd.plain_code(system, code)):
                    raise ValueError(
                        f"{code!r} is no {system} code. List the categories of a range one by one"
                    )
        if unknown := [group for group in self.ccs if group not in icd.group_names()]:
            raise ValueError(f"there is no CCS group {unknown[0]}")
        for name in self.concepts:
            if not default_vocabulary().lookup(name):
                near = default_vocabulary().suggest(name)
                raise ValueError(f"the vocabulary has no {name!r}" + (f". Try {near[0]!r}" if near else ""))

    @cached_property
    def concept_ids(self) -> frozenset[str]:
        return frozenset(
            concept.id for name in self.concepts if (concept := default_vocabulary().lookup(name))
        )

    @cached_property
    def includes(self) -> Callable[[Term], bool]:
        return lru_cache(None)(self._includes)

    def _includes(self, term: Term) -> bool:
        if term.code in (self.snomed if term.system == "snomed" else self.codes):
            return True
        listed = {"icd9cm": self.icd9, "icd10cm": self.icd10}.get(term.system)
        if listed is not None and (listed or self.ccs):
            starts = (icd.plain_code(term.system, code).replace("?", ".") for code in listed)
            return any(re.match(start, term.code) for start in starts) or bool(
                self.ccs and term.group in self.ccs
            )
        ancestors = default_vocabulary().ancestors
        return bool(self.concepts) and any(
            self.concept_ids & {one.id, *ancestors(one.id)} for one in term.concepts
        )


_ICD_SHAPES = {"icd9cm": r"[\dVE]\d[\d?]{0,3}", "icd10cm": r"[A-Z]\d[\w?]{0,5}"}


@dataclass(frozen=True)
class Window:
    days: int
    #: Which visit the prediction is made at: that of entering the population, or as the paper draws it.
    input: str = INPUTS[0]
    least_visits: int = 2

    def __post_init__(self) -> None:
        if self.days < 1:
            raise ValueError("days must be at least 1")
        if self.input not in INPUTS:
            raise ValueError(f"input must be {' or '.join(INPUTS)}")


@dataclass(frozen=True)
class Task:
    """Without a window, the target is looked for at the next visit."""

    target: Phenotype
    population: Phenotype | None = None
    exclude: Phenotype | None = None
    window: Window | None = None
    #: Tell the diagnoses of earlier visits too.
    history: bool = False
    seed: int = 0

    @property
    def outcome(self) -> str:
        when = f"within {self.window.days} days of this visit" if self.window else "at the next visit"
        return f"{self.target.name} {when}"


def bundled_tasks() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("*.toml"))


def load_task(task: str | os.PathLike[str] | Task) -> Task:
    if isinstance(task, Task):
        return task
    name = os.fspath(task)
    path = _BUNDLED / f"{name}.toml" if name in bundled_tasks() else Path(name)
    if not path.exists():
        raise AetioError(
            f"There is no task {name[:80]!r}. Give a task file, or {', '.join(bundled_tasks())}."
        )
    return as_record(Task, read_toml(path), path)
