"""The answer to a query, with the keys that `aetio causes --format json` prints."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Evidence:
    document: str
    sentence: str
    title: str
    year: int | None
    url: str | None
    relation: str
    assertion: str


@dataclass(frozen=True, slots=True)
class Etiology:
    """`status` is affirmed or hedged, or else the reason why this is set aside."""

    name: str
    concept: str | None
    synonyms: list[str]
    score: float
    documents: int
    symptoms: list[str]
    found_by: list[str]
    status: str
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Symptom:
    """A symptom as asked. `suggestions` are near names, given when the vocabulary lacks this one."""

    text: str
    concept: str | None
    suggestions: list[str]


@dataclass(frozen=True, slots=True)
class Answer:
    symptoms: list[Symptom]
    causes: list[Etiology]
    set_aside: list[Etiology]
