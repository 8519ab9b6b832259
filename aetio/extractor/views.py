"""What the cause tagger sees: a sentence's tokens, each placed relative to one effect in it."""

from dataclasses import dataclass

import numpy as np

from aetio.arrays import Ints, bounds_of, entries, number_sorted, spread
from aetio.index.segment import Segment
from aetio.index.terms import ENTITY_TYPES
from aetio.syntax.features import word_features
from aetio.syntax.graph import UP, Graph
from aetio.syntax.trees import Form

#: On each side of the effect, so that the time is linear in a sentence's length.
REACH = 50
_DEEPEST = 8
_DISTANCES = np.array([1, 2, 3, 4, 6, 9, 14, 22])
# The number of values of each column of `marks`.
_SIZES = (2 * len(ENTITY_TYPES), 2 * len(_DISTANCES) + 1, _DEEPEST + 2, 2 * UP + 1, 2 * UP + 1, UP + 1)
MARKS = sum(_SIZES)


@dataclass(frozen=True)
class Views:
    """Views end to end. The arrays but `bounds` and `effect` have an entry for each of their tokens."""

    bounds: Ints
    #: Each view's effect, as a place among all the views' tokens.
    effect: Ints
    #: The position in the segment.
    token: Ints
    forms: list[Form]
    form: Ints
    #: Rows of an embedding table: the token's term, its distance, and the graph's path to it.
    marks: Ints


def form_features(form: Form) -> tuple[str, ...]:
    """The whole word comes first."""
    word, shape, _, _, _, suffix, _ = word_features(form.word)
    return word, f"l{form.lemma}", f"t{form.tag}{form.text[-1].isspace()}", shape, suffix


def load_views(segment: Segment, effects: Ints) -> Views:
    """`effects` are positions in the segment: the heads of terms, or single words."""
    sentences, bounds = segment.sentence_of(effects), segment.sentence_bounds
    starts = np.maximum(bounds[sentences].astype(np.int64), effects - REACH)
    ends = np.minimum(bounds[sentences + 1].astype(np.int64), effects + REACH + 1)
    (view, token), own_bounds = spread(starts, ends), bounds_of(ends - starts)
    effect = own_bounds[:-1] + effects - starts
    graph = segment.edges.graph(token)
    path = _paths(graph, effect, own_bounds[view], own_bounds[view + 1])
    first, end = (column[view] for column in segment.terms.spans_at(effects))
    gap = np.minimum(token - first, 0) + np.maximum(token - end + 1, 0)
    distance = len(_DISTANCES) + np.sign(gap) * _DISTANCES.searchsorted(np.abs(gap), "right")
    marks = np.stack([_term_marks(segment, token), distance, *path, _roles(graph)], axis=1)
    distinct, form = number_sorted(segment.forms.of_token[token])
    forms = segment.forms.take(distinct)
    return Views(own_bounds, effect, token, forms, form, marks + bounds_of(_SIZES)[:-1])


def _term_marks(segment: Segment, tokens: Ints) -> Ints:
    terms = segment.terms
    rows = terms.between(tokens)
    marks = np.zeros(len(tokens), np.int64)
    # A token is in the term whose head is the next, or in the one before that.
    for near in (rows - 1, rows):
        places = np.flatnonzero((near >= 0) & (near < len(terms.head)))
        row = near[places]
        offset = tokens[places] - terms.head[row]
        is_inside = (-offset <= terms.before[row]) & (offset < terms.after[row])
        marks[places[is_inside]] = (2 * terms.entity_type[terms.entity[row]] + (offset == 0))[is_inside]
    return marks


def _paths(graph: Graph, origins: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Ints, Ints]:
    """For the shortest path to each token: its length, its first label and its last."""
    depth = np.full(len(starts), _DEEPEST + 1)
    first, last = np.full((2, len(starts)), 2 * UP)
    depth[origins], frontier = 0, origins
    for length in range(1, _DEEPEST + 1):
        edges, bounds = entries(graph.bounds, frontier)
        sources = np.repeat(frontier, np.diff(bounds))
        targets = sources + graph.step[edges]
        kept = np.flatnonzero((starts[sources] <= targets) & (targets < ends[sources]))
        kept = kept[depth[targets[kept]] > length]
        frontier, at = np.unique(targets[kept], return_index=True)
        sources, labels = sources[kept[at]], graph.label[edges[kept[at]]]
        depth[frontier], last[frontier] = length, labels
        first[frontier] = labels if length == 1 else first[sources]
    return depth, first, last


def _roles(graph: Graph) -> Ints:
    """The label of each token's first edge to a head."""
    roles = np.full(len(graph.bounds) - 1, UP)
    upward = np.flatnonzero(graph.label >= UP)
    tokens, at = np.unique(graph.bounds.searchsorted(upward, "right") - 1, return_index=True)
    roles[tokens] = graph.label[upward[at]] - UP
    return roles
