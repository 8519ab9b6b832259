"""What a search gives, with the keys that `--format json` prints."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from aetio.arrays import bounds_of, entries
from aetio.patterns.query.hits import Hits

_AT_ONCE = 10_000


@dataclass(frozen=True, slots=True)
class Capture:
    """`start` and `end` count characters in the sentence."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Match:
    """`words` are the query's other words, and `place` counts the document's sentences from 0."""

    document: str
    sentence: str
    captures: dict[str, Capture]
    words: list[Capture]
    place: int
    year: int | None
    url: str | None
    retracted: bool


@dataclass(frozen=True, slots=True)
class Value:
    """`key` narrows a search to this value."""

    text: str
    matches: int
    key: str


@dataclass(frozen=True, slots=True)
class Results:
    """`kind` and `pattern` tell how the query was read. After a `limit`, the counts are those so far."""

    kind: str
    pattern: str
    total: int
    limit: str | None
    values: dict[str, list[Value]]
    matches: list[Match]


def with_text(hits: Hits) -> Iterator[Match]:
    for first in range(0, len(hits), _AT_ONCE):
        yield from _matches(hits.take(slice(first, first + _AT_ONCE)))


def _matches(hits: Hits) -> Iterator[Match]:
    segment = hits.segment
    # Many matches may share one long sentence.
    numbers, which = np.unique(hits.sentences, return_inverse=True)
    tokens, bounds = entries(segment.sentence_bounds, numbers)
    offsets = bounds_of(np.fromiter(map(len, segment.forms.texts(segment.forms.of_token[tokens])), np.int64))
    spans = np.maximum(hits.spans - segment.sentence_bounds[hits.sentences], 0) + bounds[which]
    spans = offsets[spans] - offsets[bounds[which]]
    rows = segment.document_of(numbers)
    places = (numbers - segment.documents.sentence_bounds[rows]).tolist()
    sources = list(zip(segment.texts(numbers), segment.documents.take(rows), places, strict=True))
    for source, pairs in zip(which.tolist(), spans.T.tolist(), strict=True):
        sentence, document, place = sources[source]
        captures, words = {}, []
        for node, (start, end) in zip(hits.nodes, pairs, strict=True):
            if text := sentence[start:end].rstrip():
                if node.capture in hits.captures:
                    captures[node.capture] = Capture(text, start, start + len(text))
                else:
                    words.append(Capture(text, start, start + len(text)))
        facts = document.year or None, document.url, bool(document.retracted)
        yield Match(document.id, sentence, captures, words, place, *facts)
