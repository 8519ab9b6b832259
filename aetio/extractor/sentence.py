"""A matched sentence as plain lists, for the rules that look at one match at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, count, pairwise

import numpy as np

from aetio.arrays import Ints, entries
from aetio.index.segment import Segment
from aetio.syntax.content_tree import GRAPH_LABELS
from aetio.syntax.graph import UP

# So that a rule can look a little past either end without checking.
_MARGIN = [""] * 4


@cache
def edge_labels(names: str) -> frozenset[int]:
    """Label codes from their names in the pattern notation, such as ">amod <conj"."""
    return frozenset(GRAPH_LABELS.index(name[1:]) + UP * (name[0] == "<") for name in names.split())


@dataclass
class Sentence:
    """`words` are in lower case, and `texts` as written, with the white space that follows."""

    length: int
    texts: list[str]
    words: list[str]
    lemmas: list[str]
    tags: list[str]
    _edge_bounds: list[int]
    _steps: list[int]
    _labels: list[int]

    def linked(self, token: int, names: str) -> list[int]:
        wanted, labels = edge_labels(names), self._labels
        edges = range(self._edge_bounds[token], self._edge_bounds[token + 1])
        return [token + self._steps[edge] for edge in edges if labels[edge] in wanted]

    def text(self, start: int, end: int) -> str:
        """With each run of white space as one space."""
        return " ".join("".join(self.texts[start:end]).split())

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._starts[end - 1] + len(self.texts[end - 1].rstrip())

    @cached_property
    def last_places(self) -> dict[str, int]:
        """Of each word. A search for each match would take quadratic time in a very long sentence."""
        return dict(zip(self.words, count()))

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(map(len, self.texts), initial=0))

    def is_joined(self, token: int) -> bool:
        """Whether the next token follows with no space between."""
        return 0 <= token < self.length - 1 and not self.texts[token][-1].isspace()


def load_sentences(segment: Segment, numbers: Ints) -> Iterator[Sentence]:
    forest = segment.forest(numbers)
    graph = segment.edges.graph(entries(segment.sentence_bounds, numbers)[0])
    fields = [(form.text, form.word.lower(), form.lemma, form.tag) for form in forest.forms]
    texts, words, lemmas, tags = np.array(fields, object).reshape(-1, 4)[forest.form].T.tolist()
    bounds, steps, labels = graph.bounds.tolist(), graph.step.tolist(), graph.label.tolist()
    for start, end in pairwise(forest.sentence_bounds.tolist()):
        columns = (column[start:end] + _MARGIN for column in (texts, words, lemmas, tags))
        yield Sentence(
            end - start,
            next(columns),
            next(columns),
            next(columns),
            next(columns),
            bounds[start : end + 1],
            steps,
            labels,
        )
