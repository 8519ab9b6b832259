"""Concepts, their names and their is-a links."""

from functools import cache, cached_property
from pathlib import Path

from aetio.normalizer.concept import Concept, Kind
from aetio.normalizer.fingerprints import fingerprint
from aetio.normalizer.records import DATA, Records, Table

BUNDLED_VOCABULARY = DATA / "vocabulary.marisa"
_MOST_EDITS = 3
_LONGEST_ACRONYM = 4


class Vocabulary:
    """A vocabulary file, mapped on first use. Unknown names and ids give None or nothing."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _records(self) -> Records:
        return Records(self._path)

    @property
    def stamp(self) -> str:
        """A hash of the file's content, computed when it was written."""
        return self._records.values(Table.HEADER, "digest")[0]

    def lookup(self, name: str) -> Concept | None:
        """The concept with a name of the same fingerprint. Catalogue order ("pain, chest") works too."""
        if _could_be_acronym(name):
            return None
        ids = self._records.values(Table.LINK, fingerprint(name))
        if not ids and ", " in name:
            ids = self._records.values(Table.LINK, fingerprint(" ".join(reversed(name.split(", ")))))
        return self.concept(ids[0]) if ids else None

    def concept(self, id: str) -> Concept | None:
        for value in self._records.values(Table.CONCEPT, id):
            kind, name = value.split("\t")
            return Concept(id, name, Kind(kind))
        return None

    def ancestors(self, id: str) -> frozenset[str]:
        """Every concept that this one is a kind of, itself excluded."""
        found: set[str] = set()
        waiting = [id]
        while waiting:
            parents = set(self._records.values(Table.PARENT, waiting.pop())) - found
            found |= parents
            waiting.extend(parents)
        return frozenset(found - {id})

    def synonyms(self, id: str) -> list[str]:
        """The concept's name, then one spelling of each other name that links to it."""
        concept = self.concept(id)
        return [concept.name, *sorted(self._records.values(Table.SYNONYM, id))] if concept else []

    def suggest(self, name: str, limit: int = 5) -> list[str]:
        """Names of symptoms and diseases spelled nearly like this one, nearest first, one a concept.

        They are for a person to choose from: "hypotension" is very near "hypertension".
        """
        from rapidfuzz import process  # Slow to import, and only misspellings need it.
        from rapidfuzz.distance import OSA, JaroWinkler

        typed = " ".join(name.lower().split())
        edits = min(_MOST_EDITS, len(typed) // 3)
        names = [
            known
            for length in range(len(typed) - edits, len(typed) + edits + 1)
            for known in self._records.values(Table.CONDITION, str(length))
        ]
        near = process.extract(
            typed, names, scorer=OSA.distance, processor=str.lower, score_cutoff=edits, limit=None
        )
        ranked = sorted(
            (
                distance,
                concept.kind is not Kind.SYMPTOM,
                -JaroWinkler.similarity(typed, known),
                known,
                concept.id,
            )
            for known, distance, _ in near
            if (concept := self.lookup(known))
        )
        best: dict[str, str] = {}
        for *_, known, id in ranked:
            best.setdefault(id, known)
        return list(best.values())[: max(limit, 0)]


@cache
def default_vocabulary() -> Vocabulary:
    """The bundled vocabulary, made from MeSH, MONDO and HPO."""
    return Vocabulary(BUNDLED_VOCABULARY)


def _could_be_acronym(name: str) -> bool:
    """The file holds no acronyms, but some spell a word that it does hold: "TIC", "COLD", "ARMs"."""
    letters = name.strip(" .,;:()[]").removesuffix("s")
    return len(letters) <= _LONGEST_ACRONYM and sum(map(str.isupper, letters)) >= 2
