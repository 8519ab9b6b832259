"""How often each concept is named in the same paper as the symptom, whatever is said of the two."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aetio.etiologies.citations import Source
from aetio.etiologies.filters import Filters
from aetio.index.document_concepts import CONCEPT_CODES
from aetio.index.segment import Segment


class Together(NamedTuple):
    """How many papers name both, and how many would if the two had nothing to do with each other."""

    papers: int
    by_chance: float

    @property
    def excess(self) -> float:
        return self.papers - self.by_chance


class CoMentions:
    def __init__(self, segments: Sequence[Segment], concepts: frozenset[str], filters: Filters) -> None:
        self._concepts, self._with_symptom = concepts, {}
        size = max(segment.document_concepts.size for segment in segments)
        together, overall = np.zeros((2, size), np.int64)
        papers = 0
        for segment in segments:
            table = segment.document_concepts
            counted = filters.documents(segment) & (segment.documents.retracted == 0)
            self._with_symptom[segment] = counted & table.naming(concepts)
            together[: table.size] += table.count(self._with_symptom[segment])
            overall[: table.size] += table.count(counted)
            papers += int(counted.sum())
        share = sum(int(flags.sum()) for flags in self._with_symptom.values()) / max(papers, 1)
        codes, self._names = (
            np.flatnonzero(together),
            {code: name for name, code in list(CONCEPT_CODES.items())},
        )
        counts = map(Together, together[codes].tolist(), (share * overall[codes]).tolist())
        self.together = dict(zip(map(self._names.__getitem__, codes.tolist()), counts, strict=True))

    def sources(self, concepts: Sequence[str], most: int) -> dict[str, list[Source]]:
        """For each concept, a sentence from each of a few papers, first those that name the symptom too."""
        ranked = defaultdict(list)
        for segment, documents in self._with_symptom.items():
            table = segment.document_concepts
            tokens, codes = table.occurrences(concepts, documents)
            sentences = segment.sentence_of(tokens)
            is_apart = ~np.isin(
                sentences, segment.sentence_of(table.occurrences(self._concepts, documents)[0])
            )
            ids = segment.documents.ids.take(segment.document_of(sentences))
            for code, apart, id, sentence in zip(
                codes.tolist(), is_apart.tolist(), ids, sentences.tolist(), strict=True
            ):
                ranked[self._names[code]].append((apart, id, sentence, segment))
        chosen = {}
        for concept, found in ranked.items():
            papers: dict[str, Source] = {}
            for _, id, sentence, segment in sorted(found, key=lambda entry: entry[:3]):
                papers.setdefault(id, Source(segment, sentence))
            chosen[concept] = list(papers.values())[:most]
        return chosen
