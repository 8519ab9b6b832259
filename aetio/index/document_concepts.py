"""Which concepts each document names, and which documents name each concept."""

from collections.abc import Iterable

import numpy as np

from aetio.arrays import Column, Ints, bounds_of, entries, is_among, key_of, sorted_distinct, spread
from aetio.index.columns import Columns, ColumnWriter
from aetio.index.strings import Strings, write_strings
from aetio.index.terms import StoredTerms, Terms


def concept_keys(concepts: Iterable[str]) -> Ints:
    """Unlike a concept's code, its key is the same in every segment."""
    return np.array([key_of(concept) >> 1 for concept in concepts], np.int64)


class ConceptWriter:
    def __init__(self, writer: ColumnWriter) -> None:
        self._writer = writer
        # Code 0 is for terms without a concept, which are not counted.
        self._codes = {"": 0}

    def add(self, terms: Terms, document_token_bounds: Ints) -> None:
        codes = [self._codes.setdefault(concept, len(self._codes)) for _, concept in terms.entities]
        of_term = np.array(codes, np.int64)[terms.entity]
        documents = document_token_bounds.searchsorted(terms.head, "right") - 1
        pairs = sorted_distinct((documents << 32 | of_term)[of_term > 0])
        self._writer.spill("concepts.of_document").append(pairs & 0xFFFFFFFF)
        self._writer.spill("concepts.of_document.bounds").append(
            np.bincount(pairs >> 32, minlength=len(document_token_bounds) - 1)
        )

    def finish(self, entity_concepts: Iterable[str]) -> None:
        writer, keys = self._writer, concept_keys(self._codes)
        write_strings(writer, "concepts.id", self._codes)
        writer.write("concepts.key", keys)
        writer.write("concepts.sorted_key", np.sort(keys))
        writer.write("concepts.by_key", np.argsort(keys))
        writer.write("concepts.of_entity", [self._codes[concept] for concept in entity_concepts])
        codes, counts = (
            np.concatenate(list(writer.spill(f"concepts.of_document{part}"))) for part in ("", ".bounds")
        )
        writer.write("concepts.of_document.bounds", bounds_of(counts))
        writer.write("concepts.documents.bounds", bounds_of(np.bincount(codes, minlength=len(keys))))
        documents = np.repeat(np.arange(len(counts), dtype=np.uint32), counts)
        writer.write("concepts.documents", documents[np.argsort(codes, kind="stable")])


class DocumentConcepts:
    """Deleted documents are included."""

    def __init__(self, columns: Columns, terms: StoredTerms, token_bounds: Ints) -> None:
        self._columns, self._terms, self._token_bounds = columns, terms, token_bounds
        self.ids, self.key = Strings(columns, "concepts.id"), columns["concepts.key"]

    def codes(self, keys: Ints) -> Ints:
        """0 for a concept that no document here names."""
        order = self._columns["concepts.by_key"]
        codes = order.take(self._columns["concepts.sorted_key"].searchsorted(keys), mode="clip").astype(
            np.int64
        )
        return np.where(self.key[codes] == keys, codes, 0)

    def naming(self, concepts: Iterable[str]) -> Ints:
        """The documents that name any of these, in order."""
        places = entries(self._columns["concepts.documents.bounds"], self.codes(concept_keys(concepts)))[0]
        return sorted_distinct(self._columns["concepts.documents"][places].astype(np.int64))

    def count(self, documents: Column | None = None) -> Ints:
        """For each code, how many of these documents, or of all, name it."""
        if documents is None:
            return np.diff(self._columns["concepts.documents.bounds"]).astype(np.int64)
        places = entries(self._columns["concepts.of_document.bounds"], documents)[0]
        return np.bincount(self._columns["concepts.of_document"].take(places), minlength=len(self.key))

    def occurrences(self, concepts: Iterable[str], documents: Ints) -> tuple[Ints, Ints]:
        """The head token and the concept's code of each term for one of the concepts in these documents."""
        rows, codes = self._terms_of(list(concepts), documents)
        return self._terms.head[rows].astype(np.int64), codes

    def spans_of(self, concept: str) -> Ints:
        """A row each for the heads, the starts and the ends of its terms."""
        terms, rows = self._terms, self._terms_of([concept], None)[0]
        heads = terms.head[rows].astype(np.int64)
        return np.array([heads, heads - terms.before[rows], heads + terms.after[rows]])

    def _terms_of(self, concepts: list[str], documents: Ints | None) -> tuple[Ints, Ints]:
        terms, named = self._terms, self.naming(concepts)
        named = named if documents is None else named[is_among(named, documents)]
        rows = spread(terms.between(self._token_bounds[named]), terms.between(self._token_bounds[named + 1]))[
            1
        ]
        codes = self._columns["concepts.of_entity"].take(terms.entity.take(rows)).astype(np.int64)
        is_wanted = is_among(codes, np.sort(self.codes(concept_keys(concepts)))) & (codes > 0)
        return rows[is_wanted], codes[is_wanted]
