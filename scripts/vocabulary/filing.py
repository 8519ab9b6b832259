"""Where would a review article's table of causes file a concept?"""

from collections import defaultdict
from itertools import accumulate

from aetio.normalizer import Kind, fingerprint
from aetio.word_lists import read_rows
from scripts.vocabulary.entry import DATA, Entry, ancestors

# ChEBI lacks antibodies, vaccines and many recent drugs.
_NEWER_DRUG_ENDINGS = (
    "mab",
    "nib",
    "vir",
    "ciclib",
    "parib",
    "gliflozin",
    "gliptin",
    "cept",
    "vaccine",
    "vaccines",
)
_DRUG, _CHEMICAL = "drug", "toxin or other chemical"


class _Headings:
    """Rows of a heading and the places that it holds: tree branches, ontology ids or lower-case names."""

    def __init__(self, file: str) -> None:
        self._rows = [(heading, set(holds)) for heading, *holds in read_rows(DATA / file)]

    def of(self, *tries: set[str]) -> str | None:
        """The heading of the first set of places that has one."""
        for places in tries:
            marks = {branch for place in places for branch in accumulate(place.split("."), "{}.{}".format)}
            for heading, holds in self._rows:
                if not holds.isdisjoint(marks):
                    return heading
        return None


class Filing:
    def __init__(self, entries: dict[str, Entry], drug_names: list[str]) -> None:
        self._entries = entries
        self._categories = _Headings("categories.tsv")
        self._systems = _Headings("organ_systems.tsv")
        keys = set(map(fingerprint, drug_names))
        chemicals = [entry for entry in entries.values() if entry.kind is Kind.CHEMICAL]
        self._drugs = {
            entry.id
            for entry in chemicals
            if not keys.isdisjoint(map(fingerprint, [entry.name, *entry.exact_names]))
            or entry.name.lower().endswith(_NEWER_DRUG_ENDINGS)
        }
        # A class such as the cephalosporins is a drug if most of its members are.
        members: dict[str, list[bool]] = defaultdict(list)
        for entry in chemicals:
            for id in ancestors(entry.id, entries):
                members[id].append(entry.id in self._drugs)
        self._drugs |= {id for id, are_drugs in members.items() if 2 * sum(are_drugs) >= len(are_drugs)}

    def category(self, entry: Entry) -> str:
        if entry.kind is Kind.PROCEDURE:
            return "procedure"
        places = [{entry.name.lower()}]
        if entry.kind is not Kind.SYMPTOM or entry.id.startswith("HP:"):
            places.append(self._places(entry))
        if heading := self._categories.of(*places):
            return heading
        if entry.kind is Kind.CHEMICAL:
            return _DRUG if entry.id in self._drugs else _CHEMICAL
        return "symptom" if entry.kind is Kind.SYMPTOM else "other"

    def organ_system(self, entry: Entry) -> str:
        heading = self._systems.of({entry.name.lower()}, self._places(entry), entry.places)
        return "" if heading in (None, "several") else str(heading)

    def _places(self, entry: Entry) -> set[str]:
        """MeSH alone where it can say: MONDO files much that is merely heritable under hereditary disease."""
        if entry.is_descriptor:
            return {place for place in entry.places if ":" not in place}
        parents = (self._entries[id] for id in entry.parents)
        trusted = (parent for parent in parents if parent.is_descriptor or entry.id.startswith("AETIO:"))
        return entry.places.union(*map(self._places, trusted))
