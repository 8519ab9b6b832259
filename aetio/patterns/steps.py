"""Take one step of a pattern from many tokens at once."""

from functools import lru_cache

import numpy as np

from aetio.arrays import Flags, Ints, spread
from aetio.index.segment import Segment
from aetio.patterns.pattern import Arcs, Distance, Step
from aetio.syntax.content_tree import LABELS
from aetio.syntax.graph import UP


def take_step(segment: Segment, tokens: Ints, step: Step) -> tuple[Ints, Ints]:
    """Every token reached, and the place in `tokens` that it was reached from."""
    return (
        _along_arcs(segment, tokens, step) if isinstance(step, Arcs) else _by_distance(segment, tokens, step)
    )


def _along_arcs(segment: Segment, tokens: Ints, arcs: Arcs) -> tuple[Ints, Ints]:
    places, edges = segment.edges.of(tokens)
    labels = segment.edges.label.take(edges)
    kept = np.flatnonzero(_flags(arcs.labels).take(labels))
    places, labels = places[kept], labels[kept]
    sources = tokens[places]
    reached = sources + segment.edges.step.take(edges[kept])
    if not arcs.unless_derived:
        return reached, places
    dependents = np.where(labels >= UP, sources, reached)
    codes = np.array([LABELS.get(name, -1) for name in segment.labels])
    is_allowed = dependents + segment.head_step.take(dependents) == sources + reached - dependents
    is_allowed &= codes.take(segment.label.take(dependents)) == labels % UP
    is_allowed |= ~_flags(arcs.unless_derived).take(labels)
    return reached[is_allowed], places[is_allowed]


def _by_distance(segment: Segment, tokens: Ints, distance: Distance) -> tuple[Ints, Ints]:
    sentences = segment.sentence_of(tokens)
    starts = np.maximum(tokens + distance.least, segment.sentence_bounds[sentences])
    ends = np.minimum(tokens + distance.most + 1, segment.sentence_bounds[sentences + 1])
    places, reached = spread(starts, np.maximum(starts, ends))
    return reached, places


@lru_cache(1024)
def _flags(labels: frozenset[int]) -> Flags:
    flags = np.zeros(2 * UP, np.bool_)
    flags[list(labels)] = True
    return flags
