"""Read many sentences from a segment's columns at once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from aetio.arrays import Ints, bounds_of, entries, spread
from aetio.extractor.sentence import MARGIN, Sentence, Term
from aetio.index.segment import Segment

_LOWEST_RANK = 3


def load_sentences(segment: Segment, numbers: Ints) -> Iterator[Sentence]:
    """The numbers are in order."""
    forest = segment.forest(numbers)
    fields = [(form.text, form.word.lower(), form.lemma, form.tag) for form in forest.forms]
    columns = np.array(fields, object).reshape(-1, 4)

    bounds = forest.sentence_bounds
    graph = segment.edges.graph(entries(segment.sentence_bounds, numbers)[0])
    places = np.arange(bounds[-1]) - np.repeat(bounds[:-1], np.diff(bounds))
    others = np.repeat(places, np.diff(graph.bounds)) + graph.step

    rows = segment.document_of(numbers)
    is_title = (numbers < segment.documents.abstract_starts(rows)).tolist()
    is_retracted = segment.documents.retracted[rows].tolist()
    terms = _terms(segment, numbers, np.unique(rows))
    for at, (number, (start, end)) in enumerate(
        zip(numbers.tolist(), pairwise(bounds.tolist()), strict=True)
    ):
        # Lists that are made only now are still in the processor's cache when the rules read them.
        texts, words, lemmas, tags = (
            column + MARGIN for column in columns.take(forest.form[start:end], axis=0).T.tolist()
        )
        own = slice(graph.bounds[start], graph.bounds[end])
        edges = list(zip(graph.label[own].tolist(), others[own].tolist(), strict=True))
        edge_bounds = (graph.bounds[start : end + 1] - own.start).tolist()
        facts = number, end - start, is_title[at], is_retracted[at]
        yield Sentence(*facts, texts, words, lemmas, tags, next(terms), edge_bounds, edges)


def _terms(segment: Segment, numbers: Ints, documents: Ints) -> Iterator[dict[int, Term]]:
    stored, token_bounds = segment.terms, segment.document_token_bounds
    owner, rows = spread(stored.between(token_bounds[documents]), stored.between(token_bounds[documents + 1]))
    # A pair is a document and an entity in it.
    entities = max(len(stored.entity_type), 1)
    pairs, pair, repeats = np.unique(
        owner * entities + stored.entity[rows], return_inverse=True, return_counts=True
    )
    title_ends = segment.sentence_bounds[segment.documents.abstract_starts(documents)]
    is_in_title = np.bincount(pair, stored.head[rows] < title_ends[owner], len(pairs)) > 0
    kinds = (pairs // entities << 8 | stored.entity_type[pairs % entities]) << 32
    ordered = np.sort(kinds - repeats)
    ranks = ordered.searchsorted(kinds - repeats) - ordered.searchsorted(kinds - (1 << 31))

    starts, ends = (segment.sentence_bounds[edge].astype(np.int64) for edge in (numbers, numbers + 1))
    firsts, lasts = stored.between(starts), stored.between(ends)
    sentence, wanted = spread(firsts, lasts)
    heads, entity, pair = (
        stored.head[wanted] - starts[sentence],
        stored.entity[wanted],
        pair[rows.searchsorted(wanted)],
    )
    spans = (heads - stored.before[wanted], heads, heads + stored.after[wanted], stored.entity_type[entity])
    in_document = repeats[pair], np.minimum(ranks[pair], _LOWEST_RANK), is_in_title[pair]
    concepts = map(stored.concepts.__getitem__, entity.tolist())
    fields = *(column.tolist() for column in spans), concepts, *(column.tolist() for column in in_document)
    terms = list(map(Term._make, zip(*fields, strict=True)))
    for first, last in pairwise(bounds_of(lasts - firsts).tolist()):
        yield {term.head: term for term in terms[first:last]}
