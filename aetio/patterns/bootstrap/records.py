"""What bootstrapping takes and gives."""

from dataclasses import dataclass
from typing import Self

from aetio.errors import AetioError
from aetio.normalizer import fingerprint
from aetio.normalizer.wordings import tidy_name
from aetio.patterns.pattern import Constraint, Test
from aetio.patterns.query.records import Match

BLANK = "___"
SLOTS = ("effect", "cause")
NOUN_TAGS = frozenset(["NN*", "FW"])
#: What a slot can be limited to, with the entity types that it then takes.
SLOT_TYPES = {
    "anything": (),
    "condition": ("disease", "symptom"),
    "chemical": ("chemical",),
    "organism": ("organism",),
    "procedure": ("procedure",),
    "medical": ("disease", "symptom", "chemical", "organism", "procedure", "other"),
}
MOST_SEEDS = 1_000
LONGEST_NAME = 200
#: A document's id, and the characters before the effect's and the cause's words in its title and abstract.
Place = tuple[str, int, int]


@dataclass(frozen=True, slots=True, order=True)
class Seed:
    """A pair that has the relation, whatever it is. The two sides go by the names of the commonest one."""

    effect: str
    cause: str

    @classmethod
    def of(cls, effect: str, cause: str) -> Self:
        seed = cls(*(tidy_name(name) for name in (effect, cause)))
        if max(len(seed.effect), len(seed.cause)) > LONGEST_NAME:
            raise AetioError(f"A name in a seed can have at most {LONGEST_NAME} characters.")
        if not all(seed.key) or seed.key[0] == seed.key[1]:
            raise AetioError(
                f"{seed.effect!r} and {seed.cause!r} are no pair. "
                "A seed has two different names, such as sciatica and herniation."
            )
        return seed

    @property
    def key(self) -> tuple[str, str]:
        return fingerprint(self.effect), fingerprint(self.cause)


@dataclass(frozen=True, slots=True)
class Slots:
    """What each side may be, and what the pages call it."""

    effect_type: str = "anything"
    cause_type: str = "anything"
    effect_name: str = "effect"
    cause_name: str = "cause"

    def __post_init__(self) -> None:
        for type in (self.effect_type, self.cause_type):
            if type not in SLOT_TYPES:
                raise AetioError(f"A side cannot be limited to {type!r}. Use {', '.join(SLOT_TYPES)}.")

    @property
    def tests(self) -> list[Test]:
        """Empty for a side that may be anything."""
        types = (frozenset(SLOT_TYPES[type]) for type in (self.effect_type, self.cause_type))
        return [frozenset([Constraint("entity", names)] if names else []) for names in types]

    @property
    def names(self) -> dict[str, str]:
        return {"effect": self.effect_name, "cause": self.cause_name}


@dataclass(frozen=True, slots=True, order=True)
class Wording:
    """Such as "___ secondary to ___". `blanks` says which side each blank is."""

    text: str
    blanks: tuple[str, ...]

    def filled(self, names: dict[str, str]) -> str:
        first, *rest = self.text.split(BLANK)
        return first + "".join(
            f"[{names[blank]}]{text}" for blank, text in zip(self.blanks, rest, strict=True)
        )


@dataclass(frozen=True, slots=True)
class Example:
    """A match to be marked."""

    match: Match
    place: Place
    pair: str


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`matches` is its yield over the whole index. `expected` is the right pairs that it is likely to add."""

    pattern: str
    wording: Wording
    seeds: int
    matches: int
    new_pairs: int
    expected: float
    #: Near duplicates that it stands for.
    merged: list[Wording]


@dataclass(frozen=True, slots=True)
class Proposal:
    seed: Seed
    matches: int
    patterns: int
    sentence: str
