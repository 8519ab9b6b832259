"""Documents whose entities are already marked: their spans and ids stand in for the vocabulary's."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

import numpy as np

from aetio.arrays import number
from aetio.corpus.pubtator import Annotated
from aetio.extractor.term_tagger import term_heads
from aetio.index.documents import StoredDocument
from aetio.index.segment_writer import Batch
from aetio.index.terms import ENTITY_TYPES, Terms
from aetio.syntax.graph import derive_graph
from aetio.syntax.parser import Parser
from aetio.syntax.sentences import split_sentences

#: Between the ids of an entity that names several concepts, such as "renal and hepatic failure".
ID_SEPARATOR = "|"
_TYPES = {"chemical": "chemical", "drug": "chemical", "species": "organism", "symptom": "symptom"}
_TYPES |= dict.fromkeys(
    ["disease", "specificdisease", "diseaseclass", "compositemention", "modifier"], "disease"
)


def entity_batch(documents: list[Annotated], parser: Parser) -> Batch:
    stored, sentences, spans = [], [], []
    first_token = 0
    for document in documents:
        title, abstract, starts = _tokenize(document, parser)
        stored.append(StoredDocument(document.id, 0, 0, 0, len(title), len(title) + len(abstract)))
        sentences += title + abstract
        for entity in document.entities:
            type = ENTITY_TYPES.index(_TYPES.get(entity.type.lower(), "other"))
            start, end = (first_token + bisect_left(starts, offset) for offset in (entity.start, entity.end))
            spans.append((start, end, type, ID_SEPARATOR.join(entity.ids)))
        first_token += len(starts)
    forest = parser.parse_tokens(sentences)
    starts_and_ends = np.array([span[:2] for span in spans], np.int64).reshape(-1, 2).T
    entities, entity_of = number(span[2:] for span in spans)
    heads = term_heads(forest, *starts_and_ends)
    # One term for each head, and none that runs from the title into the abstract.
    kept = np.unique(heads, return_index=True)[1]
    start, end = starts_and_ends[:, kept]
    is_whole = forest.sentence_bounds.searchsorted(start, "right") == forest.sentence_bounds.searchsorted(end)
    terms = Terms(heads[kept][is_whole], start[is_whole], end[is_whole], entity_of[kept][is_whole], entities)
    return Batch(stored, forest, derive_graph(forest), terms, np.zeros(len(stored), np.int64))


def _tokenize(document: Annotated, parser: Parser) -> tuple[list[list[str]], list[list[str]], list[int]]:
    """The title's and the abstract's sentences, and where each token starts.

    A token ends at each edge of an entity, and a sentence never ends inside one.
    """
    edges = sorted({offset for entity in document.entities for offset in (entity.start, entity.end)})
    inside = {offset for entity in document.entities for offset in range(entity.start + 1, entity.end)}
    parts: list[list[list[str]]] = [[], []]
    starts: list[int] = []
    for sentences, text, at in zip(
        parts, (document.title, document.abstract), (0, len(document.title) + 1), strict=True
    ):
        at += len(text) - len(text.lstrip())
        for sentence in split_sentences(text):
            own = accumulate(map(len, parser.tokenize(sentence)), initial=0)
            added = (
                edge - at for edge in edges[bisect_right(edges, at) : bisect_left(edges, at + len(sentence))]
            )
            cuts = sorted({*own, *(cut for cut in added if not sentence[cut].isspace())})
            if not sentences or at not in inside:
                sentences.append([])
            sentences[-1] += [sentence[start:end] for start, end in pairwise(cuts)]
            starts += [at + cut for cut in cuts[:-1]]
            at += len(sentence)
    return parts[0], parts[1], starts
