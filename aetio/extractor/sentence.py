"""A matched sentence as plain lists, for the rules that look at one match at a time."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, count
from typing import NamedTuple

from aetio.syntax.content_tree import GRAPH_LABELS
from aetio.syntax.graph import UP

#: Added to each list of words, so that a rule can look a little past either end without checking.
MARGIN = [""] * 4


class Term(NamedTuple):
    """`repeats` counts its concept in the document, and `rank` is 0 for the commonest of its type there."""

    start: int
    head: int
    end: int
    type: int
    concept: str
    repeats: int
    rank: int
    is_in_title: bool


@cache
def edge_labels(names: str) -> frozenset[int]:
    """Label codes from their names in the pattern notation, such as ">amod <conj"."""
    return frozenset(GRAPH_LABELS.index(name[1:]) + UP * (name[0] == "<") for name in names.split())


@dataclass
class Sentence:
    """`words` are in lower case, and `texts` as written, with the white space that follows."""

    number: int
    length: int
    is_title: bool
    is_retracted: bool
    texts: list[str]
    words: list[str]
    lemmas: list[str]
    tags: list[str]
    #: By head.
    terms: dict[int, Term]
    _edge_bounds: list[int]
    _edges: list[tuple[int, int]]

    def edges(self, token: int) -> list[tuple[int, int]]:
        """Each one's label code, and the token at its other end."""
        return self._edges[self._edge_bounds[token] : self._edge_bounds[token + 1]]

    def linked(self, token: int, names: str) -> list[int]:
        wanted, bounds = edge_labels(names), self._edge_bounds
        return [other for label, other in self._edges[bounds[token] : bounds[token + 1]] if label in wanted]

    def has_edge(self, names: str) -> bool:
        return not edge_labels(names).isdisjoint(self._labels)

    def text(self, start: int, end: int) -> str:
        """With each run of white space as one space."""
        return " ".join("".join(self.texts[start:end]).split())

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._starts[end - 1] + len(self.texts[end - 1].rstrip())

    def is_joined(self, token: int) -> bool:
        """Whether the next token follows with no space between."""
        return 0 <= token < self.length - 1 and not self.texts[token][-1].isspace()

    @cached_property
    def last_places(self) -> dict[str, int]:
        """Of each word. A search for each match would take quadratic time in a very long sentence."""
        return dict(zip(self.words, count()))

    @cached_property
    def _labels(self) -> set[int]:
        return {label for label, _ in self._edges[self._edge_bounds[0] : self._edge_bounds[-1]]}

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(map(len, self.texts), initial=0))
