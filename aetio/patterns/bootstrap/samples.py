"""A random sample of a pattern's matches, for a person to read and to mark."""

from functools import partial

import numpy as np

from aetio.arrays import Flags, Ints
from aetio.index.segment import Segment
from aetio.patterns.bootstrap.records import SLOTS, Example
from aetio.patterns.bootstrap.survey import Survey
from aetio.patterns.pattern import Node
from aetio.patterns.query.hits import find_hits
from aetio.patterns.query.records import with_text


def sample_matches(survey: Survey, pattern: Node, size: int) -> list[Example]:
    """A larger sample starts with the smaller one, and a rebuilt index gives the same."""
    (pairs,) = survey.pairs([pattern])
    chosen = survey.finder.shuffled(pairs.tokens)[:size]
    examples = {}
    for segment, columns, tokens in survey.finder.by_segment(pairs.tokens[:, chosen]):
        rows = segment.document_of(segment.sentence_of(tokens[0]))
        starts = segment.document_token_bounds[rows]
        places = zip(*(map(len, segment.spaced_texts(starts, side)) for side in tokens), strict=True)
        wanted = dict(
            zip(map(tuple, tokens.T.tolist()), zip(columns.tolist(), places, strict=True), strict=True)
        )
        for hits in find_hits([segment], pattern, partial(_is_among, rows)):
            ends = list(map(tuple, hits.tokens[[hits.captures[name] for name in SLOTS]].T.tolist()))
            kept = np.flatnonzero([pair in wanted for pair in ends])
            for at, match in zip(kept, with_text(hits.take(kept)), strict=True):
                column, (effect, cause) = wanted[ends[at]]
                examples[column] = Example(
                    match, (match.document, effect, cause), f"{pairs.keys[chosen[column]]:x}"
                )
    return [examples[column] for column in sorted(examples)]


def _is_among(rows: Ints, segment: Segment) -> Flags:
    flags = np.zeros(len(segment.documents), np.bool_)
    flags[rows] = True
    return flags
