"""Where diseases, symptoms, drugs and the like are named, whatever is said of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aetio.arrays import Column, Ints, Keys, key_of
from aetio.index.columns import Columns, ColumnWriter
from aetio.index.strings import Strings, write_strings

#: A token's code is its place here. "other" looks medical, but is not in the vocabulary.
ENTITY_TYPES = ("none", "disease", "symptom", "chemical", "organism", "procedure", "other")
#: A term's head is its last word before any of these.
PREPOSITIONS_IN_TERMS = ("of", "with", "in", "without", "to", "due")


@dataclass(frozen=True)
class Terms:
    """Spans of tokens, ordered by head. `entity` indexes `entities`: a type's code and a concept."""

    head: Ints
    start: Ints
    end: Ints
    entity: Ints
    entities: list[tuple[int, str]]


class TermWriter:
    def __init__(self, writer: ColumnWriter) -> None:
        self._writer = writer
        self._numbers: dict[tuple[int, str], int] = {}

    def add(self, terms: Terms, first_token: int) -> None:
        numbers = [self._numbers.setdefault(entity, len(self._numbers)) for entity in terms.entities]
        self._writer.spill("terms.head").append(terms.head + first_token)
        self._writer.spill("terms.before").append(terms.head - terms.start)
        self._writer.spill("terms.after").append(terms.end - terms.head)
        self._writer.spill("terms.entity").append(np.array(numbers, np.int64)[terms.entity])

    @property
    def concepts(self) -> list[str]:
        """By entity."""
        return [concept for _, concept in self._numbers]

    def finish(self) -> None:
        self._writer.write("entities.type", [type for type, _ in self._numbers])
        write_strings(self._writer, "entities.concept", self.concepts)
        keys = np.array(list(map(key_of, self.concepts)), np.uint64)
        self._writer.write("entities.key", keys.view(np.int64))


class StoredTerms:
    def __init__(self, columns: Columns) -> None:
        self.head, self.entity = columns["terms.head"], columns["terms.entity"]
        self.before, self.after = columns["terms.before"], columns["terms.after"]
        self.entity_type = columns["entities.type"]
        self._columns = columns

    @cached_property
    def concepts(self) -> list[str]:
        """By entity. Empty where there is none."""
        return Strings(self._columns, "entities.concept").all()

    @cached_property
    def type_of_token(self) -> Column:
        """Only a term's head has its type."""
        types = np.zeros(len(self._columns["form"]), np.uint8)
        types[self.head] = self.entity_type[self.entity]
        return types

    def at(self, tokens: Ints) -> tuple[Ints, Ints]:
        """The places of the tokens that head a term, and those terms' rows."""
        places = np.flatnonzero(self.type_of_token.take(tokens))
        return places, self.head.searchsorted(tokens[places].astype(self.head.dtype))

    def spans_at(self, tokens: Ints) -> tuple[Ints, Ints]:
        """The start and the end of the term that each token heads, or else of the token."""
        starts, ends = tokens.copy(), tokens + 1
        places, rows = self.at(tokens)
        starts[places] -= self.before[rows]
        ends[places] = tokens[places] + self.after[rows]
        return starts, ends

    @cached_property
    def concept_keys(self) -> Keys:
        """By entity. 0 where there is no concept."""
        return self._columns["entities.key"].astype(np.uint64)

    def take(self, rows: Ints, heads: Ints) -> Terms:
        """These terms, moved so that their heads are at other places."""
        distinct, entity = np.unique(self.entity[rows], return_inverse=True)
        concepts = Strings(self._columns, "entities.concept").take_distinct(distinct)
        entities = list(zip(self.entity_type[distinct].tolist(), concepts, strict=True))
        return Terms(heads, heads - self.before[rows], heads + self.after[rows], entity, entities)

    def between(self, tokens: Column) -> Ints:
        """For each token, the first term whose head is not before it."""
        last = self.head[-1] if len(self.head) else 0
        places: Ints = self.head.searchsorted(np.minimum(tokens, last).astype(self.head.dtype))
        return np.where(tokens > last, len(self.head), places)
