"""One sentence's graph, and the shortest paths in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import networkx as nx
import numpy as np

from aetio.arrays import Ints, entries
from aetio.index.segment import Segment
from aetio.syntax.content_tree import GRAPH_LABELS
from aetio.syntax.graph import UP, Graph
from aetio.syntax.trees import Forest, Form

VAGUE_LABELS = ("conj", "appos", "dep", "parataxis")
_MODIFYING = ("acl", "relcl", "amod", "compound", "npadvmod", "advcl", "xcomp")
# Of two paths with as many edges, the one through subjects, objects and prepositions covers more wordings.
_COSTS = [100 + 2 * (label in VAGUE_LABELS) + (label in _MODIFYING) for label in GRAPH_LABELS]
_FUNCTION_LABELS = frozenset(map(GRAPH_LABELS.index, ("case", "det", "aux", "auxpass", "cc", "mark", "cop")))


@dataclass
class SentenceGraph:
    """An edge is a head, a label's code and a dependent."""

    forms: list[Form]
    edges: list[tuple[int, int, int]]

    def shortest_path(self, sources: set[int], target: int) -> list[int]:
        """From the nearest of the sources. Empty if the target is punctuation, which has no edges."""
        graph: nx.Graph[int] = nx.Graph()
        graph.add_nodes_from([*sources, target])
        ends = {*sources, target}
        graph.add_weighted_edges_from(
            (head, dependent, _COSTS[label])
            for (head, dependent), label in self._labels.items()
            if label not in _FUNCTION_LABELS or dependent in ends
        )
        try:
            path: list[int] = nx.multi_source_dijkstra(graph, sources, target)[1]
        except nx.NetworkXNoPath:
            return []
        return path

    def arc(self, origin: int, target: int) -> int:
        """The code of the best edge between neighbours, as seen from the origin."""
        down = self._labels.get((origin, target))
        return self._labels[target, origin] + UP if down is None else down

    def governor(self, token: int) -> int | None:
        """The word above it. A clause that modifies a noun has an edge to the noun, but is below it."""
        below = {dependent for head, _, dependent in self.edges if head == token}
        above = [
            (_COSTS[label], abs(head - token), head)
            for head, label, dependent in self.edges
            if dependent == token and head not in below
        ]
        return min(above)[2] if above else None

    @cached_property
    def _labels(self) -> dict[tuple[int, int], int]:
        """One edge for each pair of neighbours."""
        labels: dict[tuple[int, int], int] = {}
        for head, label, dependent in sorted(self.edges, key=lambda edge: _COSTS[edge[1]]):
            if (dependent, head) not in labels:
                labels.setdefault((head, dependent), label)
        return labels


def stored_graphs(segment: Segment, sentences: Ints) -> Iterator[SentenceGraph]:
    tokens = entries(segment.sentence_bounds, sentences)[0]
    return sentence_graphs(segment.forest(sentences), segment.edges.graph(tokens))


def sentence_graphs(forest: Forest, graph: Graph) -> Iterator[SentenceGraph]:
    bounds, is_down = forest.sentence_bounds, graph.label < UP
    tokens = np.repeat(np.arange(bounds[-1]), np.diff(graph.bounds))[is_down]
    heads = tokens - np.repeat(bounds[:-1], np.diff(bounds))[tokens]
    columns = heads, graph.label[is_down], heads + graph.step[is_down]
    edges = list(zip(*(column.tolist() for column in columns), strict=True))
    forms = list(map(forest.forms.__getitem__, forest.form.tolist()))
    spans = zip(pairwise(bounds.tolist()), pairwise(tokens.searchsorted(bounds).tolist()), strict=True)
    return (SentenceGraph(forms[start:end], edges[first:last]) for (start, end), (first, last) in spans)
