"""Which concepts each live document names."""

import numpy as np

from aetio.arrays import Flags, Ints, number
from aetio.index.terms import StoredTerms


class DocumentConcepts:
    """`document` and `concept` list each pair once. A concept's code is its place in `names`."""

    def __init__(self, terms: StoredTerms, token_bounds: Ints, is_deleted: Flags) -> None:
        self.names, self._of_entity = number(terms.concepts)
        self.codes = {name: code for code, name in enumerate(self.names)}
        self._terms = terms
        self._owner = np.repeat(
            np.arange(len(is_deleted), dtype=np.int32), np.diff(terms.between(token_bounds))
        )
        pairs = np.sort(self._owner.astype(np.int64) << 32 | self._of_entity[terms.entity])
        pairs = pairs[(np.diff(pairs, prepend=-1) > 0) & ~is_deleted[pairs >> 32]]
        self.document, self.concept = (pairs >> 32).astype(np.int32), pairs.astype(np.int32)
        self.documents = len(is_deleted)

    def flags(self, concepts: frozenset[str]) -> Flags:
        flags = np.zeros(len(self.names), np.bool_)
        flags[[self.codes[concept] for concept in concepts if concept in self.codes]] = True
        return flags

    def naming(self, concepts: frozenset[str]) -> Flags:
        """For each document, whether it names any of these."""
        flags = np.zeros(self.documents, np.bool_)
        flags[self.document[self.flags(concepts).take(self.concept)]] = True
        return flags

    def count(self, documents: Flags) -> Ints:
        """For each concept, how many of these documents name it."""
        return np.bincount(self.concept[documents.take(self.document)], minlength=len(self.names))

    def occurrences(self, concepts: frozenset[str], documents: Flags) -> tuple[Ints, Ints]:
        """The head token and the concept's code of each term for one of the concepts in these documents."""
        rows = np.flatnonzero(self.flags(concepts)[self._of_entity].take(self._terms.entity))
        rows = rows[documents[self._owner[rows]]]
        return self._terms.head[rows].astype(np.int64), self._of_entity[self._terms.entity[rows]]
