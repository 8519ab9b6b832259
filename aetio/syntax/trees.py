"""Dependency trees: one at a time for people, and many as columns for NumPy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Form(NamedTuple):
    """A token as written, with the white space after it, so that joining forms restores the text."""

    text: str
    lemma: str
    tag: str

    @property
    def word(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True, slots=True)
class Tree:
    """One sentence. Heads count from 0, and the root is its own head."""

    forms: list[Form]
    heads: list[int]
    labels: list[str]

    @property
    def text(self) -> str:
        return "".join(form.text for form in self.forms).rstrip()

    @property
    def words(self) -> list[str]:
        return [form.word for form in self.forms]


@dataclass(frozen=True)
class Forest:
    """Many sentences end to end. `form`, `head` and `label` have an entry for each token."""

    forms: list[Form]
    labels: list[str]
    form: Ints
    head: Ints
    label: Ints
    sentence_bounds: Ints

    @classmethod
    def from_trees(cls, trees: Iterable[Tree]) -> Self:
        form_ids: dict[Form, int] = defaultdict(count().__next__)
        label_ids: dict[str, int] = defaultdict(count().__next__)
        form: list[int] = []
        head: list[int] = []
        label: list[int] = []
        bounds = [0]
        for tree in trees:
            form += map(form_ids.__getitem__, tree.forms)
            label += map(label_ids.__getitem__, tree.labels)
            head += [bounds[-1] + position for position in tree.heads]
            bounds.append(len(form))
        columns = (np.array(column, np.int64) for column in (form, head, label, bounds))
        return cls(list(form_ids), list(label_ids), *columns)

    def trees(self) -> Iterator[Tree]:
        for start, end in pairwise(self.sentence_bounds.tolist()):
            yield Tree(
                [self.forms[form] for form in self.form[start:end].tolist()],
                (self.head[start:end] - start).tolist(),
                [self.labels[label] for label in self.label[start:end].tolist()],
            )
