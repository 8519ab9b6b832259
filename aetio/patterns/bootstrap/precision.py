"""A random sample of a pattern's matches, and what a person's marks on it say about the whole."""

from collections.abc import Collection
from dataclasses import dataclass
from math import sqrt

import numpy as np

from aetio.patterns.bootstrap.records import SLOTS, Example
from aetio.patterns.bootstrap.state import Mark
from aetio.patterns.bootstrap.survey import Survey
from aetio.patterns.pattern import Node
from aetio.patterns.query.hits import find_hits
from aetio.patterns.query.records import with_text

_Z = 1.96


@dataclass(frozen=True, slots=True)
class Precision:
    """`low` and `high` bound Wilson's 95% interval."""

    right: int
    marked: int
    low: float
    high: float


def estimate_precision(marks: Collection[Mark]) -> Precision | None:
    if not marks:
        return None
    right, marked = sum(mark.is_right for mark in marks), len(marks)
    middle, weight = right + _Z**2 / 2, marked + _Z**2
    reach = _Z * sqrt(right * (marked - right) / marked + _Z**2 / 4)
    return Precision(right, marked, max((middle - reach) / weight, 0), min((middle + reach) / weight, 1))


def sample_matches(survey: Survey, pattern: Node, size: int) -> list[Example]:
    """A larger sample starts with the smaller one, and a rebuilt index gives the same."""
    (pairs,) = survey.pairs([pattern])
    chosen = survey.finder.shuffled(pairs.tokens)[:size]
    examples = {}
    for segment, columns, tokens in survey.finder.by_segment(pairs.tokens[:, chosen]):
        rows = segment.document_of(segment.sentence_of(tokens[0]))
        is_wanted = np.isin(np.arange(len(segment.documents)), rows)
        starts = segment.document_token_bounds[rows]
        places = zip(*(map(len, segment.spaced_texts(starts, side)) for side in tokens), strict=True)
        wanted = dict(zip(map(tuple, tokens.T.tolist()), zip(columns.tolist(), places, strict=True), strict=True))
        for hits in find_hits([segment], pattern, lambda _, flags=is_wanted: flags):  # type: ignore[misc]
            ends = list(map(tuple, hits.tokens[[hits.captures[name] for name in SLOTS]].T.tolist()))
            kept = np.flatnonzero([pair in wanted for pair in ends])
            for at, match in zip(kept, with_text(hits.take(kept)), strict=True):
                column, (effect, cause) = wanted[ends[at]]
                examples[column] = Example(match, (effect, cause), f"{pairs.keys[chosen[column]]:x}")
    return [examples[column] for column in sorted(examples)]
