"""A sentence in pieces, each with the name of the span that it lies in."""

from collections.abc import Iterable
from itertools import pairwise

from aetio.patterns.query.records import Match

#: For a word of the query that is not captured. A capture's name is never empty.
WORD = ""
Pieces = list[tuple[str, str | None]]


def pieces(sentence: str, spans: Iterable[tuple[str, int, int]]) -> Pieces:
    """Where spans overlap, the shorter one shows."""
    ordered = sorted(spans, key=lambda span: span[2] - span[1])
    cuts = sorted({0, len(sentence), *(edge for _, *edges in ordered for edge in edges)})
    return [
        (sentence[start:end], next((name for name, first, last in ordered if first <= start < last), None))
        for start, end in pairwise(cuts)
    ]


def match_pieces(match: Match) -> Pieces:
    named = [*match.captures.items(), *((WORD, word) for word in match.words)]
    return pieces(match.sentence, ((name, span.start, span.end) for name, span in named))
