"""A visit, and what a model may be told of it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from aetio.ehr.systems import standard_name
from aetio.ehr.terms import Term

#: HIPAA counts a higher age as an identifier, and MIMIC-III writes it as 300.
_HIGHEST_AGE = 89
_HEADINGS = {
    "diagnosis": "Diagnoses",
    "procedure": "Procedures",
    "drug": "Medications",
    "finding": "Other findings",
}


@dataclass(frozen=True, slots=True)
class Visit:
    """`start` and `end` count days. Entries that belong to no visit make a record that is none."""

    patient: str
    id: str
    start: float | None
    end: float | None
    is_visit: bool
    #: At any time, so it is in no narrative.
    has_died: bool
    sex: str
    age: str
    setting: str
    days: int
    terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Case:
    """All that a predictor sees. Its label is kept elsewhere, so that it cannot reach a prompt."""

    visit: Visit
    #: Diagnoses from before the visit, if the task uses them.
    earlier: tuple[Term, ...] = ()

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.visit.terms + self.earlier

    @property
    def narrative(self) -> str:
        visit = self.visit
        who = " ".join(filter(None, ["A", visit.sex, "patient", visit.age and f"aged {visit.age}"]))
        stay = f" of {visit.days} days" if visit.days > 1 else ""
        lists = {
            heading: [term for term in visit.terms if term.kind == kind]
            for kind, heading in _HEADINGS.items()
        }
        lists["Earlier diagnoses"] = list(self.earlier)
        listed = [f"{heading}: {_listed(terms)}." for heading, terms in lists.items() if terms]
        return " ".join([f"{who} had {visit.setting}{stay}.", *(listed or ["Nothing was recorded."])])


def sex_of(written: str | None) -> str:
    return "" if not written else "male" if written[0] in "Mm" else "female"


@lru_cache(1 << 10)
def age_of(written: str | None) -> str:
    found = re.fullmatch(
        r"\[?>?\s*(\d{1,3})(?:\.\d+)?\+?(?: ?(?:-|to) ?(\d{1,3})(\)?))?(?: ?y\w*)?\]?", written or ""
    )
    if not found:
        return ""
    if int(found[1]) + (">" in found[0]) > _HIGHEST_AGE:
        return f"{_HIGHEST_AGE + 1} or more"
    return f"{found[1]} to {int(found[2]) - len(found[3])}" if found[2] else found[1]


def setting_of(written: str | None) -> str:
    return standard_name("setting", written or "") or "a visit"


def _listed(terms: list[Term]) -> str:
    return "; ".join(dict.fromkeys(term.wording for term in terms))
