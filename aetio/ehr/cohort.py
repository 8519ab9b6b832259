"""Which visits are predicted from, with what label, and in which split."""

import hashlib
import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aetio.ehr.sources.dataset import Dataset
from aetio.ehr.tasks import Phenotype, Task, Window
from aetio.ehr.visits import Case, Visit
from aetio.errors import AetioError

#: Each split takes the patients whose draw is below its bound.
_SPLITS = {"training": 0.7, "validation": 0.8, "test": 1.0}


class Labelled(NamedTuple):
    case: Case
    label: bool


class _LeftOutError(Exception):
    """Why a patient has no case."""


@dataclass(frozen=True, slots=True)
class Split:
    name: str
    patients: int
    cases: int
    positive: int


@dataclass(frozen=True, slots=True)
class Member:
    patient: str
    visit: str
    split: str
    label: bool
    text: str


@dataclass(frozen=True)
class Cohort:
    """The start of a split, however short, is a random sample with the split's share of positives."""

    task: Task
    training: list[Labelled]
    validation: list[Labelled]
    test: list[Labelled]
    #: Patients, by the reason.
    excluded: dict[str, int]

    @property
    def splits(self) -> list[Split]:
        return [describe_split(name, getattr(self, name)) for name in _SPLITS]

    def members(self) -> Iterator[Member]:
        for name in _SPLITS:
            for case, label in getattr(self, name):
                yield Member(case.visit.patient, case.visit.id, name, label, case.narrative)


def describe_split(name: str, cases: Sequence[Labelled]) -> Split:
    return Split(
        name, len({case.visit.patient for case, _ in cases}), len(cases), sum(label for _, label in cases)
    )


def build_cohort(dataset: Dataset, task: Task) -> Cohort:
    splits: dict[str, list[Labelled]] = {name: [] for name in _SPLITS}
    excluded: Counter[str] = Counter()
    for records in _in_time(dataset, task, excluded):
        try:
            pairs = (
                _within_window(records, task, task.window) if task.window else _at_next_visit(records, task)
            )
        except _LeftOutError as reason:
            excluded[str(reason)] += 1
            continue
        draw = _draw(task.seed, records[0].patient)
        split = splits[next(name for name, bound in _SPLITS.items() if draw < bound)]
        split += [Labelled(_case(records, place, task), label) for place, label in pairs]
    training, validation, test = (_shuffled(cases, task.seed) for cases in splits.values())
    return Cohort(task, training, validation, test, dict(excluded))


def open_cases(dataset: Dataset, task: Task, patients: set[str], excluded: Counter[str]) -> Iterator[Case]:
    """For each patient whose outcome is still to come, the visit to predict it from. No `patients` is all."""
    for records in _in_time(dataset, task, excluded, patients):
        try:
            if records[0].has_died:
                raise _LeftOutError("has died")
            eligible = _eligible(records, task)
            place = eligible[0 if task.window and task.window.input == "first" else -1]
            if not task.window and any(record.is_visit for record in records[place + 1 :]):
                raise _LeftOutError(f"has {task.exclude and task.exclude.name}")
            if task.window and _first_with(task.target, records) < len(records):
                raise _LeftOutError("already has the target")
            if task.window and _days_between(records[place], records[-1]) >= task.window.days:
                raise _LeftOutError("the window has passed")
        except _LeftOutError as reason:
            excluded[str(reason)] += 1
        else:
            yield _case(records, place, task)


def _in_time(
    dataset: Dataset, task: Task, excluded: Counter[str], patients: Collection[str] = ()
) -> Iterator[list[Visit]]:
    if not dataset.is_dated and task.window:
        raise AetioError(f"A task with a window needs dates, and this {dataset.schema} data has none.")
    for records in dataset.timelines(patients):
        if dataset.is_dated and any(record.start is None and record.is_visit for record in records):
            excluded["a visit has no date"] += 1
        elif not dataset.is_dated and not dataset.is_numbered and sum(one.is_visit for one in records) > 1:
            raise AetioError(
                "The visits have neither dates nor numbers, so their order is unknown. Add a date column."
            )
        else:
            yield [record for record in records if record.is_visit or record.start is not None]


def _eligible(records: list[Visit], task: Task) -> list[int]:
    """The places of the visits from entering the population until being excluded."""
    entry = _first_with(task.population, records) if task.population else 0
    places = [place for place in range(entry, len(records)) if records[place].is_visit]
    if not places:
        raise _LeftOutError(f"no visit with or after {task.population and task.population.name}")
    if task.exclude and (onset := _first_with(task.exclude, records)) < len(records):
        places = [place for place in places if place < onset and _is_before(records[place], records[onset])]
        if not places:
            raise _LeftOutError(f"has {task.exclude.name}")
    return places


def _at_next_visit(records: list[Visit], task: Task) -> list[tuple[int, bool]]:
    pairs = []
    for place in _eligible(records, task):
        later = (records[after] for after in range(place + 1, len(records)) if records[after].is_visit)
        # A visit during this one is not in its future.
        if following := next((visit for visit in later if _is_before(records[place], visit)), None):
            pairs.append((place, any(map(task.target.includes, following.terms))))
    if not pairs:
        raise _LeftOutError("no later visit")
    return pairs


def _within_window(records: list[Visit], task: Task, window: Window) -> list[tuple[int, bool]]:
    places, visits = _eligible(records, task), [record for record in records if record.is_visit]
    if len(visits) < window.least_visits:
        raise _LeftOutError(f"fewer than {window.least_visits} visits")
    if (visits[-1].start or 0) - (visits[0].start or 0) < window.days:
        raise _LeftOutError(f"visits span under {window.days} days")
    onset = _first_with(task.target, records)
    if onset < len(records):
        places = [place for place in places if place < onset and _is_before(records[place], records[onset])]
        if not places:
            raise _LeftOutError("already had the target")
    places = places[:1] if window.input == "first" else places
    if onset < len(records):
        near = [place for place in places if _days_between(records[place], records[onset]) <= window.days]
        if near or window.input == "first":
            return [((near or places)[0], bool(near))]
        raise _LeftOutError(f"no visit in the {window.days} days before the target")
    followed = [place for place in places if _days_between(records[place], visits[-1]) >= window.days]
    if not followed:
        raise _LeftOutError(f"followed for under {window.days} days")
    return [(followed[int(_draw(task.seed, visits[0].patient, "visit") * len(followed))], False)]


def _first_with(phenotype: Phenotype, records: list[Visit]) -> int:
    """Past the end if there is none."""
    having = (place for place, record in enumerate(records) if any(map(phenotype.includes, record.terms)))
    return next(having, len(records))


def _is_before(record: Visit, later: Visit) -> bool:
    """Of two records in order. Two on one day, without times, could be in either."""
    return record.start is None or (record.start != later.start and _days_between(record, later) >= 0)


def _days_between(record: Visit, later: Visit) -> float:
    return math.inf if later.start is None or record.end is None else later.start - record.end


def _case(records: list[Visit], place: int, task: Task) -> Case:
    visit = records[place]
    over = (
        [record for record in records[:place] if (record.end or 0) <= (visit.end or 0)]
        if task.history
        else []
    )
    earlier = dict.fromkeys(term for record in over for term in record.terms if term.kind == "diagnosis")
    return Case(visit, tuple(term for term in earlier if term not in visit.terms))


def _draw(*seed: object) -> float:
    """The same for a patient whatever else the tables hold, so new data moves nobody to another split."""
    return int.from_bytes(hashlib.blake2b(repr(seed).encode(), digest_size=6).digest()) / (1 << 48)


def _shuffled(cases: list[Labelled], seed: int) -> list[Labelled]:
    drawn = sorted(cases, key=lambda one: _draw(seed, one.case.visit.patient, one.case.visit.id))
    classes = [[one for one in drawn if one.label == label] for label in (True, False)]
    spread = [(place / len(members), one) for members in classes for place, one in enumerate(members)]
    return [one for _, one in sorted(spread, key=lambda pair: pair[0])]
