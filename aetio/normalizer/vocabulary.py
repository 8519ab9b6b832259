"""Concepts, their names and their is-a links."""

from collections.abc import Iterator
from functools import cache

from aetio.normalizer.concept import Concept, Kind
from aetio.normalizer.fingerprints import Words, join_words, normal_words, reworded, uninverted
from aetio.normalizer.records import DATA, MappedRecords, Records, Table

BUNDLED_VOCABULARY = DATA / "vocabulary.marisa"
_MOST_EDITS = 3
_LONGEST_ACRONYM = 4


class Vocabulary:
    """Unknown names and ids give None or nothing."""

    def __init__(self, records: Records) -> None:
        self._records = records

    @property
    def stamp(self) -> str:
        """A hash of the file's content, computed when it was written."""
        return self._records.values(Table.HEADER, "digest")[0]

    def lookup(self, name: str) -> Concept | None:
        """The concept with this name, however spelt. Catalogue order ("pain, chest") works too."""
        if not name.islower():
            letters = name.strip(" .,;:()[]").removesuffix("s")
            for id in self._records.values(Table.ACRONYM, letters):
                return self.concept(id)
            if could_be_acronym(letters):
                return None
        concept = self._named(normal_words(name))
        if concept is None and ", " in name:
            return self._named(normal_words(uninverted(name)))
        return concept

    def broader(self, name: str) -> Concept | None:
        """The nearest concept that this name is a kind of. A known name gives its own concept."""
        from aetio.normalizer.broadening import find_broader  # Its word lists would slow every start.

        if concept := self.lookup(name):
            return concept
        if could_be_acronym(name.removesuffix("s")):
            return None
        return find_broader(reworded(normal_words(name)), self._linked, self.category)

    def _named(self, words: Words) -> Concept | None:
        concept = self._linked(join_words(words))
        # A lone adjective ("renal") is not its noun.
        if concept is None and len(words) > 1 and (others := reworded(words)) != words:
            return self._linked(join_words(others))
        return concept

    def _linked(self, key: str) -> Concept | None:
        ids = self._records.values(Table.LINK, key)
        return self.concept(ids[0]) if ids else None

    def links(self) -> Iterator[tuple[str, str]]:
        """Every fingerprint with its concept's id."""
        return self._records.pairs(Table.LINK)

    def acronyms(self) -> Iterator[tuple[str, str]]:
        """Every acronym as written, with its concept's id."""
        return self._records.pairs(Table.ACRONYM)

    def terms(self) -> Iterator[tuple[str, str]]:
        """Every name as its reworded words, with its concept's id."""
        return self._records.pairs(Table.TERM)

    def kinds(self) -> dict[str, Kind]:
        """The kind of every concept id."""
        kinds: dict[str, Kind] = {}
        for kind in Kind:
            kinds |= dict.fromkeys(self._records.values(Table.MEMBER, kind.value), kind)
        return kinds

    def category(self, id: str) -> str:
        """The heading of a review's table of causes: "infection", "neoplasm", "drug"... or "other"."""
        return self._filing(id)[0]

    def organ_system(self, id: str) -> str | None:
        return self._filing(id)[1] or None

    def _filing(self, id: str) -> list[str]:
        values = self._records.values(Table.FILING, id)
        return values[0].split("\t") if values else ["other", ""]

    def parents(self, id: str) -> list[str]:
        return sorted(self._records.values(Table.PARENT, id))

    def children(self, id: str) -> list[str]:
        return sorted(self._records.values(Table.CHILD, id))

    def concept(self, id: str) -> Concept | None:
        for value in self._records.values(Table.CONCEPT, id):
            kind, name = value.split("\t")
            return Concept(id, name, Kind(kind))
        return None

    def rows(self, id: str) -> int:
        """How many rows the concept has. A table of observed wordings has many for a common one."""
        return len(self._records.values(Table.CONCEPT, id))

    def ancestors(self, id: str) -> frozenset[str]:
        """Every concept that this one is a kind of, itself excluded."""
        return self._reached(Table.PARENT, id)

    def descendants(self, id: str) -> frozenset[str]:
        return self._reached(Table.CHILD, id)

    def _reached(self, links: Table, id: str) -> frozenset[str]:
        found: set[str] = set()
        waiting = [id]
        while waiting:
            new = set(self._records.values(links, waiting.pop())) - found
            found |= new
            waiting.extend(new)
        return frozenset(found - {id})

    def synonyms(self, id: str) -> list[str]:
        """The concept's name, then one spelling of each other name that links to it."""
        concept = self.concept(id)
        return [concept.name, *sorted(self._records.values(Table.SYNONYM, id))] if concept else []

    def suggest(self, name: str, limit: int = 5) -> list[str]:
        """Names of symptoms and diseases spelled nearly like this one, nearest first, one a concept.

        They are for a person to choose from: "hypotension" is very near "hypertension".
        """
        import jellyfish  # Only misspellings need it.

        typed = " ".join(name.lower().split())
        edits = min(_MOST_EDITS, len(typed) // 3)
        letters = set(typed)
        # An edit adds or removes two letters at most, and this test is far cheaper than a distance.
        names = (
            known
            for length in range(len(typed) - edits, len(typed) + edits + 1)
            for known in self._records.values(Table.CONDITION, str(length))
            if len(letters.symmetric_difference(known.lower())) <= 2 * edits
        )
        ranked = sorted(
            (
                distance,
                concept.kind is not Kind.SYMPTOM,
                -jellyfish.jaro_winkler_similarity(typed, known),
                known,
                concept.id,
            )
            for known in names
            if (distance := jellyfish.damerau_levenshtein_distance(typed, known.lower())) <= edits
            and (concept := self.lookup(known))
        )
        best: dict[str, str] = {}
        for *_, known, id in ranked:
            best.setdefault(id, known)
        return list(best.values())[: max(limit, 0)]


@cache
def default_vocabulary() -> Vocabulary:
    """The bundled vocabulary, made from MeSH, MONDO and HPO."""
    return Vocabulary(MappedRecords(BUNDLED_VOCABULARY))


def is_known(name: str) -> bool:
    return default_vocabulary().lookup(name) is not None


def could_be_acronym(letters: str) -> bool:
    """Some acronyms spell a word that the file holds: "TIC", "COLD", "ARMs"."""
    return len(letters) <= _LONGEST_ACRONYM and sum(map(str.isupper, letters)) >= 2
