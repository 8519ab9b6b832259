"""How often each concept is named in the same paper as the symptom, whatever is said of the two."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from aetio.etiologies.citations import Source
from aetio.etiologies.filters import Filters
from aetio.index.segment import Segment


class CoMentions:
    def __init__(self, segments: Sequence[Segment], concepts: frozenset[str], filters: Filters) -> None:
        self._concepts = concepts
        self._with_symptom, self._overall = {}, {}
        self.together: Counter[str] = Counter()
        papers = 0
        for segment in segments:
            table = segment.document_concepts
            counted = filters.documents(segment) & (segment.documents.retracted == 0)
            self._with_symptom[segment] = counted & table.naming(concepts)
            self._overall[segment] = table.count(counted)
            counts = table.count(self._with_symptom[segment])
            codes = np.flatnonzero(counts)
            self.together.update(
                dict(zip(map(table.names.__getitem__, codes.tolist()), counts[codes].tolist(), strict=True))
            )
            papers += int(counted.sum())
        del self.together[""]
        self._share = sum(int(flags.sum()) for flags in self._with_symptom.values()) / max(papers, 1)

    def by_chance(self, concept: str) -> float:
        """How many papers would name both if the two had nothing to do with each other."""
        found = (
            (counts, segment.document_concepts.codes.get(concept))
            for segment, counts in self._overall.items()
        )
        return self._share * sum(int(counts[code]) for counts, code in found if code is not None)

    def sources(self, concepts: frozenset[str], most: int) -> dict[str, list[Source]]:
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
                ranked[table.names[code]].append((apart, id, sentence, segment))
        chosen = {}
        for concept, found in ranked.items():
            papers: dict[str, Source] = {}
            for _, id, sentence, segment in sorted(found, key=lambda entry: entry[:3]):
                papers.setdefault(id, Source(segment, sentence))
            chosen[concept] = list(papers.values())[:most]
        return chosen
