"""What linking a name gives."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Candidate:
    concept: str
    name: str
    score: float


@dataclass(frozen=True, slots=True)
class Link:
    """Names with an equal `group` are merged. Without a concept, `name` is the text itself."""

    text: str
    group: str
    concept: str | None
    name: str
    candidates: tuple[Candidate, ...]
    #: For a mention of several things, a link for each.
    parts: tuple["Link", ...] = ()
