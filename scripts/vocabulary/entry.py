"""A concept while the sources are being merged."""

from dataclasses import dataclass, field
from pathlib import Path

from aetio.normalizer import Kind

DATA = Path(__file__).with_name("data")


@dataclass
class Entry:
    id: str
    name: str
    kind: Kind
    exact_names: list[str] = field(default_factory=list)
    # Names that may be narrower, broader or merely related, and the ontologies that give each.
    loose_names: dict[str, set[str]] = field(default_factory=dict)
    parents: set[str] = field(default_factory=set)
    mondo_name: str = ""
    # MeSH tree numbers, and the ids of its terms in MONDO and HPO with all their ancestors.
    places: set[str] = field(default_factory=set)
    acronyms: set[str] = field(default_factory=set)

    @property
    def is_descriptor(self) -> bool:
        return self.id.startswith("MESH:D")


def ancestors(id: str, entries: dict[str, Entry]) -> set[str]:
    found: set[str] = set()
    waiting = [id]
    while waiting:
        parents = entries[waiting.pop()].parents - found
        found |= parents
        waiting.extend(parents)
    return found
