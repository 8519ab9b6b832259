"""Take one step of a pattern from many tokens at once."""

from functools import lru_cache

import numpy as np

from aetio.arrays import Ints, spread
from aetio.index.edges import has_label
from aetio.index.segment import Segment
from aetio.patterns.pattern import Arcs, Distance, Step
from aetio.syntax.content_tree import LABELS
from aetio.syntax.graph import UP

_MOST_REACHED = 1 << 22


class TooManyError(Exception):
    """The window must be split."""


def bounded_spread(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    if (ends - starts).sum() > _MOST_REACHED:
        raise TooManyError
    return spread(starts, ends)


def take_step(segment: Segment, tokens: Ints, step: Step) -> tuple[Ints, Ints]:
    """Every token reached, and the place in `tokens` that it was reached from."""
    return (
        _along_arcs(segment, tokens, step) if isinstance(step, Arcs) else _by_distance(segment, tokens, step)
    )


def _along_arcs(segment: Segment, tokens: Ints, arcs: Arcs) -> tuple[Ints, Ints]:
    places, edges = segment.edges.labelled(tokens, arcs.labels)
    sources = tokens[places]
    reached = sources + segment.edges.step.take(edges)
    if not arcs.unless_derived:
        return reached, places
    labels = segment.edges.label.take(edges)
    dependents = np.where(labels >= UP, sources, reached)
    is_allowed = segment.head_step.take(dependents) == sources + reached - 2 * dependents
    is_allowed &= _codes(tuple(segment.labels)).take(segment.label.take(dependents)) == labels % UP
    if arcs.unless_derived != arcs.labels:
        is_allowed |= ~has_label(labels, arcs.unless_derived)
    return reached[is_allowed], places[is_allowed]


def _by_distance(segment: Segment, tokens: Ints, distance: Distance) -> tuple[Ints, Ints]:
    sentences = segment.sentence_of(tokens)
    starts = np.maximum(tokens + distance.least, segment.sentence_bounds[sentences])
    ends = np.minimum(tokens + distance.most + 1, segment.sentence_bounds[sentences + 1])
    places, reached = bounded_spread(starts, np.maximum(starts, ends))
    return reached, places


@lru_cache(1024)
def _codes(tree_labels: tuple[str, ...]) -> Ints:
    return np.array([LABELS.get(name, -1) for name in tree_labels])
