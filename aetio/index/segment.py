"""Read one segment: an immutable file of parsed documents."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from aetio.arrays import Column, Flags, Ints, bounds_of, entries, number_sorted, owners, spread
from aetio.index.columns import Columns
from aetio.index.document_concepts import DocumentConcepts
from aetio.index.documents import Documents, IdSet
from aetio.index.edges import Edges
from aetio.index.forms import Forms
from aetio.index.mentions import Mentions
from aetio.index.normal_words import find_normal_words
from aetio.index.strings import Strings
from aetio.index.terms import StoredTerms
from aetio.index.titles import find_titles
from aetio.syntax.trees import Forest


class Segment:
    """Documents, sentences and tokens are each numbered from 0, deleted ones included."""

    def __init__(self, columns: Columns, is_deleted: Flags | None = None) -> None:
        self._columns = columns
        self.documents = Documents(columns)
        self.forms = Forms(columns)
        self.is_deleted = np.zeros(len(self.documents), np.bool_) if is_deleted is None else is_deleted
        self.sentence_bounds = columns["sentences"]
        self.head_step, self.label = columns["head"], columns["label"]
        self.labels = Strings(columns, "labels").all()
        self._is_chosen: Flags | None = None

    def only(self, is_chosen: Flags) -> Self:
        """A view in which no sentence is live but those that are flagged."""
        view = copy(self)
        view._is_chosen = is_chosen
        return view

    # The derived layers of a stale segment may have any layout, so they are opened only when asked for.
    @cached_property
    def edges(self) -> Edges:
        return Edges(self._columns)

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self._columns)

    @cached_property
    def terms(self) -> StoredTerms:
        return StoredTerms(self._columns)

    @cached_property
    def document_concepts(self) -> DocumentConcepts:
        return DocumentConcepts(self._columns, self.terms, self.document_token_bounds)

    @property
    def traits(self) -> Column:
        """For each document, a set of bits."""
        return self._columns["traits"]

    @cached_property
    def document_token_bounds(self) -> Ints:
        return self.sentence_bounds[self.documents.sentence_bounds].astype(np.int64)

    @property
    def is_all_live(self) -> bool:
        return self._is_chosen is None and not self._has_deletions

    @cached_property
    def _has_deletions(self) -> bool:
        return bool(self.is_deleted.any())

    def sentence_of(self, tokens: Column) -> Ints:
        return owners(self.sentence_bounds, tokens)

    def document_of(self, sentences: Column) -> Ints:
        return owners(self.documents.sentence_bounds, sentences)

    def is_live(self, sentences: Column) -> Flags:
        flags = ~self.is_deleted[self.document_of(sentences)]
        return flags if self._is_chosen is None else flags & self._is_chosen[sentences]

    def with_ids(self, ids: Sequence[str]) -> Flags:
        """For each document, whether it has one of these and is not deleted."""
        flags = np.zeros(len(self.documents), np.bool_)
        flags[self.documents.find(IdSet(ids))] = True
        return flags & ~self.is_deleted

    def with_titles(self, keys: Ints) -> tuple[Ints, Ints]:
        return find_titles(self._columns, keys)

    def with_normal_words(self, keys: bytes) -> Ints:
        """The forms that have one of these `word_keys`."""
        return find_normal_words(self._columns, keys)

    def document_ranges(self, tokens: int, within: range | None = None) -> Iterator[range]:
        """The documents, in runs of about this many tokens."""
        bounds, rows = self.document_token_bounds, range(len(self.documents)) if within is None else within
        marks = range(bounds[rows.start] + tokens, bounds[rows.stop], tokens)
        cuts = {rows.start, *bounds.searchsorted(marks).tolist(), rows.stop}
        return (range(first, last) for first, last in pairwise(sorted(cuts)))

    def forest(self, sentences: Column) -> Forest:
        tokens, bounds = entries(self.sentence_bounds, sentences)
        distinct, form = number_sorted(self.forms.of_token.take(tokens))
        head = np.arange(len(tokens)) + self.head_step[tokens]
        return Forest(
            self.forms.take(distinct), self.labels, form, head, self.label[tokens].astype(int), bounds
        )

    def texts(self, sentences: Column) -> list[str]:
        return [text.rstrip() for text in self._sentence_runs(sentences, sentences + 1)]

    def text(self, sentence: int) -> str:
        return self.texts(np.array([sentence]))[0]

    def phrases(self, starts: Column, ends: Column) -> list[str]:
        """The text of each run of tokens, on one line."""
        return [" ".join(text.split()) for text in self.spaced_texts(starts, ends)]

    def titles(self, documents: Column) -> list[str]:
        return self._sentence_runs(
            self.documents.sentence_bounds[documents], self.documents.abstract_starts(documents)
        )

    def _sentence_runs(self, firsts: Column, lasts: Column) -> list[str]:
        return self.spaced_texts(self.sentence_bounds[firsts], self.sentence_bounds[lasts])

    def spaced_texts(self, starts: Column, ends: Column) -> list[str]:
        """The text of each run of tokens, as written."""
        written = self.forms.texts(self.forms.of_token[spread(starts, ends)[1]])
        return ["".join(written[start:end]) for start, end in pairwise(bounds_of(ends - starts).tolist())]


#: Chooses among a segment's documents.
Scope = Callable[[Segment], Flags]
