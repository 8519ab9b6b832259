"""Reviewers who judge a pattern by its matches, as a person would from its sample."""

import json
import random
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from aetio import Index
from aetio.arrays import bounds_of
from aetio.corpus.pubtator import Entity, read_pubtator
from aetio.index.segment import Segment
from aetio.index.snapshot import open_snapshot
from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.bootstrap.pairs import PairFinder
from aetio.patterns.bootstrap.records import Seed
from aetio.patterns.pattern import Node

#: A document, a chemical and a disease.
Fact = tuple[str, str, str]


class LabelReviewer:
    """Sees only matches in BC5CDR's abstracts. One is right if the labels pair its chemical and disease."""

    LEAST_MATCHES, LEAST_PRECISION = 2, 0.5

    def __init__(self, labels: Path, folder: Path) -> None:
        self._documents = {document.id: document for document in read_pubtator(labels)}
        corpus = folder.with_suffix(".jsonl")
        records = (
            {"id": id, "title": one.title, "abstract": one.abstract} for id, one in self._documents.items()
        )
        corpus.write_text("".join(json.dumps(record) + "\n" for record in records))
        Index(folder).add(corpus, jobs=1)
        self.segments = open_snapshot(folder).segments
        self.facts = {(id, *pair) for id, one in self._documents.items() for pair in one.relations}
        self._entities = [entities for segment in self.segments for entities in self._token_entities(segment)]
        self.found = cache(self._found)

    def accepts(self, pattern: Node) -> bool | None:
        """None if it has too few matches here to be judged."""
        matches = self.found(pattern)
        right = sum(not self.facts.isdisjoint(facts) for facts in matches)
        return right >= self.LEAST_PRECISION * len(matches) if len(matches) >= self.LEAST_MATCHES else None

    def seeds(self) -> list[Seed]:
        """Every labelled pair by its first wordings, in a fixed random order."""
        seeds = set()
        for id, chemical, disease in self.facts:
            document = self._documents[id]
            text = f"{document.title} {document.abstract}".lower()
            names = {entity.ids: text[entity.start : entity.end] for entity in reversed(document.entities)}
            if (disease,) in names and (chemical,) in names:
                seeds.add(Seed(names[disease,], names[chemical,]))
        return random.Random(0).sample(sorted(seeds), len(seeds))

    def _found(self, pattern: Node) -> list[set[Fact]]:
        """For each match from a disease to a chemical, what it claims. The labels say nothing of others."""
        (pairs,) = PairFinder(self.segments).find([pattern])
        ends = ([self._entities[token] for token in match] for match in pairs.tokens.T)
        return [
            {(id, chemical, disease) for chemical in cause.ids for disease in effect.ids}
            for (id, effect), (_, cause) in ends
            if effect and cause and (effect.type, cause.type) == ("Disease", "Chemical")
        ]

    def _token_entities(self, segment: Segment) -> list[tuple[str, Entity | None]]:
        """Offsets are compared without white space, which an index trims."""
        lengths = [len("".join(text.split())) for text in segment.forms.texts(segment.forms.of_token)]
        starts, found = bounds_of(lengths), []
        for row, id in enumerate(segment.documents.ids.all()):
            document, (first, last) = self._documents[id], segment.document_token_bounds[row : row + 2]
            solid = bounds_of([not letter.isspace() for letter in f"{document.title} {document.abstract}"])
            at = {
                offset: entity
                for entity in document.entities
                for offset in range(solid[entity.start], solid[entity.end])
            }
            found += [(id, at.get(start)) for start in starts[first:last] - starts[first]]
        return found


class ScorerReviewer:
    """Takes the default extractor's word for which matches give the cause of a symptom."""

    LEAST_MATCHES, MOST_MATCHES = 5, 300
    # The extractor misses a third of the stated causes.
    LEAST_PRECISION = 0.4

    def __init__(self, segment: Segment) -> None:
        self._segment, self._mentions = segment, defaultdict(list)
        for mention in segment.mentions.take(np.arange(len(segment.mentions.sentence))):
            if not mention.reason:
                self._mentions[mention.sentence].append(mention)
        self.accepts = cache(self._accepts)

    def _accepts(self, pattern: Node) -> bool | None:
        segment = self._segment
        (pairs,) = PairFinder([segment]).find([pattern])
        tokens = pairs.tokens[:, pairs.types[0] == ENTITY_TYPES.index("symptom")]
        tokens = tokens[:, :: 1 + tokens.shape[1] // self.MOST_MATCHES]
        sentences = segment.sentence_of(tokens[0])
        offsets = (
            map(len, segment.spaced_texts(segment.sentence_bounds[sentences], side)) for side in tokens
        )
        right = sum(
            any(
                m.effect_start <= effect < m.effect_end and m.cause_start <= cause < m.cause_end
                for m in self._mentions[sentence]
            )
            for sentence, effect, cause in zip(sentences.tolist(), *offsets, strict=True)
        )
        return (
            right >= self.LEAST_PRECISION * len(sentences) if len(sentences) >= self.LEAST_MATCHES else None
        )
