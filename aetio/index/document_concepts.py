"""Which concepts each document names."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from aetio.arrays import Flags, Ints, entries, owners, sorted_distinct
from aetio.index.terms import StoredTerms

#: A number for each concept met so far. All segments share them, so that their counts can be added.
CONCEPT_CODES: dict[str, int] = defaultdict(count().__next__)


def concept_flags(concepts: Iterable[str], size: int) -> Flags:
    flags = np.zeros(size, np.bool_)
    flags[[code for concept in concepts if (code := CONCEPT_CODES.get(concept, size)) < size]] = True
    return flags


class DocumentConcepts:
    """Every code here is under `size`."""

    def __init__(self, terms: StoredTerms, token_bounds: Ints) -> None:
        of_entity = np.fromiter(map(CONCEPT_CODES.__getitem__, terms.concepts), np.int32)
        self.size = len(CONCEPT_CODES)
        self._heads, self._term_concept = terms.head, of_entity.take(terms.entity)
        self._term_bounds = terms.between(token_bounds)
        documents = np.repeat(np.arange(len(token_bounds) - 1), np.diff(self._term_bounds))
        # Each pair of a document and a concept, once.
        pairs = sorted_distinct(documents << 32 | self._term_concept)
        self._concept, self._bounds = (
            pairs.astype(np.int32),
            pairs.searchsorted(np.arange(len(token_bounds)) << 32),
        )
        self._totals = np.bincount(self._concept, minlength=self.size)

    def naming(self, concepts: Iterable[str]) -> Flags:
        """For each document, whether it names any of these."""
        flags = np.zeros(len(self._bounds) - 1, np.bool_)
        flags[
            owners(self._bounds, np.flatnonzero(concept_flags(concepts, self.size).take(self._concept)))
        ] = True
        return flags

    def count(self, documents: Flags) -> Ints:
        """For each concept's code, how many of these documents name it."""
        if documents.mean() > 0.5:
            return self._totals - self.count(~documents)
        return np.bincount(
            self._concept[entries(self._bounds, np.flatnonzero(documents))[0]], minlength=self.size
        )

    def occurrences(self, concepts: Iterable[str], documents: Flags) -> tuple[Ints, Ints]:
        """The head token and the concept's code of each term for one of the concepts in these documents."""
        rows = entries(self._term_bounds, np.flatnonzero(documents))[0]
        rows = rows[concept_flags(concepts, self.size).take(self._term_concept[rows])]
        return self._heads[rows].astype(np.int64), self._term_concept[rows].astype(np.int64)
