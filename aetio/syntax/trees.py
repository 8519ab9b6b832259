"""Dependency trees: one at a time for people, and many as columns for NumPy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from aetio.arrays import Ints, bounds_of, number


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
        listed = list(trees)
        forms, form = number(form for tree in listed for form in tree.forms)
        labels, label = number(label for tree in listed for label in tree.labels)
        bounds = bounds_of([len(tree.forms) for tree in listed])
        heads = np.fromiter((head for tree in listed for head in tree.heads), np.int64)
        return cls(forms, labels, form, heads + np.repeat(bounds[:-1], np.diff(bounds)), label, bounds)

    def trees(self) -> Iterator[Tree]:
        bounds = self.sentence_bounds
        forms = list(map(self.forms.__getitem__, self.form.tolist()))
        heads = (self.head - np.repeat(bounds[:-1], np.diff(bounds))).tolist()
        labels = list(map(self.labels.__getitem__, self.label.tolist()))
        for start, end in pairwise(bounds.tolist()):
            yield Tree(forms[start:end], heads[start:end], labels[start:end])
