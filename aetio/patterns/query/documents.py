"""One document of the index, whole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aetio.errors import AetioError
from aetio.index.segment import Segment
from aetio.patterns.query.paths import stored_graphs
from aetio.syntax.content_tree import GRAPH_LABELS, ContentTree


@dataclass(frozen=True, slots=True)
class Paper:
    """The first `title_sentences` are its title."""

    id: str
    year: int | None
    url: str | None
    retracted: bool
    title_sentences: int
    sentences: list[str]


@dataclass(frozen=True, slots=True)
class Parse:
    """An edge is a head, a label, a dependent, and whether the graph adds it to the parser's tree."""

    words: list[str]
    tags: list[str]
    edges: list[tuple[int, str, int, bool]]


def read_paper(segments: Sequence[Segment], id: str) -> Paper:
    segment, row = _locate(segments, id)
    (stored,) = segment.documents.take(np.array([row]))
    sentences = segment.texts(np.arange(*segment.documents.sentence_bounds[row : row + 2]))
    return Paper(
        id, stored.year or None, stored.url, bool(stored.retracted), stored.title_sentences, sentences
    )


def read_parse(segments: Sequence[Segment], id: str, place: int) -> Parse:
    segment, row = _locate(segments, id)
    first, last = segment.documents.sentence_bounds[row : row + 2].tolist()
    if not 0 <= place < last - first:
        raise AetioError(f"The document {id} has no sentence {place}.")
    number = np.array([first + place])
    (graph,), tree = stored_graphs(segment, number), ContentTree(segment.forest(number))
    edges = [
        (head, GRAPH_LABELS[label], token, bool(tree.head[token] != head))
        for head, label, token in graph.edges
    ]
    return Parse([form.word for form in graph.forms], [form.tag for form in graph.forms], edges)


def _locate(segments: Sequence[Segment], id: str) -> tuple[Segment, int]:
    for segment in segments:
        for row in np.flatnonzero(segment.with_ids([id])).tolist():
            return segment, row
    raise AetioError(f"There is no document {id[:100]!r} in the index.")
