"""Which papers, and which wordings of the symptom, count for a query."""

from collections.abc import Sequence
from dataclasses import dataclass

from aetio.arrays import Flags
from aetio.errors import AetioError
from aetio.extractor.traits import AGES, PUBLICATION_TYPES, TRAITS
from aetio.index.segment import Segment
from aetio.normalizer import normal_words


@dataclass(frozen=True)
class Filters:
    """A paper whose year, type or age group is unknown does not pass a filter on it."""

    since: int | None = None
    until: int | None = None
    publication_types: Sequence[str] = ()
    ages: Sequence[str] = ()
    humans_only: bool = False
    #: Words that the symptom's phrase must have, such as "obstructive".
    qualifier: str = ""

    def __post_init__(self) -> None:
        for given, known in ((self.publication_types, PUBLICATION_TYPES), (self.ages, AGES)):
            if isinstance(given, str) or not set(given) <= set(known):
                raise AetioError(f"{given!r} must be a list of some of these: {', '.join(known)}.")
        if self.since and self.until and self.since > self.until:
            raise AetioError(f"No year is both since {self.since} and until {self.until}. Swap them.")

    def documents(self, segment: Segment) -> Flags:
        year, passes = segment.documents.year.astype(int), ~segment.is_deleted
        if self.since is not None or self.until is not None:
            passes &= (max(self.since or 1, 1) <= year) & (
                year <= (9999 if self.until is None else self.until)
            )
        for traits in (self.publication_types, self.ages, ["human"] * self.humans_only):
            if traits:
                passes &= segment.traits.astype(int) & sum({TRAITS[trait] for trait in traits}) > 0
        return passes

    def allows(self, symptom_name: str) -> bool:
        return not self.qualifier or set(normal_words(self.qualifier)) <= set(normal_words(symptom_name))
