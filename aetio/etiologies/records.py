"""The answers to queries, with the keys that `--format json` prints."""

from dataclasses import dataclass

#: The statuses that speak against a cause. No decision turns these into evidence for it.
AGAINST = ("negated", "retracted")


@dataclass(frozen=True, slots=True)
class Evidence:
    """`cause` and `effect` are the sentence's own words. A mere co-mention has neither, nor an assertion."""

    document: str
    sentence: str
    title: str
    year: int | None
    url: str | None
    #: Of the sentence in its document, from 0.
    place: int
    cause: str | None
    effect: str | None
    cause_start: int | None
    effect_start: int | None
    relation: str
    assertion: str | None


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    concept: str | None
    documents: int
    key: str


@dataclass(frozen=True, slots=True)
class Etiology:
    """A cause, or else an effect. `status` is affirmed, hedged, or why it is set aside."""

    name: str
    concept: str | None
    broader: str | None
    kind: str
    organ_system: str | None
    synonyms: list[str]
    variants: list[Variant]
    score: float
    documents: int
    co_mentions: int
    symptoms: list[str]
    found_by: list[str]
    status: str
    evidence: list[Evidence]
    #: What curation calls it: its concept, or else a fingerprint.
    key: str
    #: Its papers by year, where that is known.
    years: dict[int, int]
    #: Those of its papers that were not there when a saved symptom was last opened.
    new_documents: int = 0
    accepted: bool = False


@dataclass(frozen=True, slots=True)
class Symptom:
    """A name as asked, with near names if the vocabulary lacks it, and the narrower ones that it covered."""

    text: str
    concept: str | None
    suggestions: list[str]
    narrower: list[str]


@dataclass(frozen=True, slots=True)
class Answer:
    symptoms: list[Symptom]
    causes: list[Etiology]
    set_aside: list[Etiology]


@dataclass(frozen=True, slots=True)
class Effects:
    causes: list[Symptom]
    effects: list[Etiology]
    set_aside: list[Etiology]


@dataclass(frozen=True, slots=True)
class ChainLink:
    cause: str
    effect: str
    documents: int
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Chain:
    """Each link is from papers of its own: no paper need state the whole chain."""

    score: float
    links: list[ChainLink]
