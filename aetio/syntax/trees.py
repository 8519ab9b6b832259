"""Dependency trees: one at a time for people, and many as columns for NumPy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import NamedTuple, Self

import numpy as np

from aetio.arrays import Flags, Ints, bounds_of, number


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


class Numbered:
    """One field of the forms, as a code for each token, so that a test of all tokens needs no loop."""

    def __init__(self, of_forms: Iterable[str], form: Ints) -> None:
        self.values, of_form = number(of_forms)
        self.codes = dict(zip(self.values, count()))
        self.of_token = of_form.astype(np.int32).take(form)

    def is_any(self, *values: str) -> Flags:
        flags = np.zeros(len(self.of_token), np.bool_)
        for value in self.codes.keys() & values:
            flags |= self.of_token == self.codes[value]
        return flags

    def starts_with(self, *prefixes: str) -> Flags:
        return np.array([value.startswith(prefixes) for value in self.values], np.bool_).take(self.of_token)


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

    @cached_property
    def lemmas(self) -> Numbered:
        return Numbered((form.lemma for form in self.forms), self.form)

    @cached_property
    def tags(self) -> Numbered:
        return Numbered((form.tag for form in self.forms), self.form)

    def trees(self) -> Iterator[Tree]:
        bounds = self.sentence_bounds
        forms = list(map(self.forms.__getitem__, self.form.tolist()))
        heads = (self.head - np.repeat(bounds[:-1], np.diff(bounds))).tolist()
        labels = list(map(self.labels.__getitem__, self.label.tolist()))
        for start, end in pairwise(bounds.tolist()):
            yield Tree(forms[start:end], heads[start:end], labels[start:end])
