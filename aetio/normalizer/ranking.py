"""The concepts that a name might stand for, scored by a linear model over a few likenesses."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from aetio.normalizer.fingerprints import Words
from aetio.normalizer.hints import HINTS, find_hints
from aetio.normalizer.ngrams import NgramIndex
from aetio.normalizer.records import DATA
from aetio.normalizer.vocabulary import Vocabulary
from aetio.word_lists import read_rows

WEIGHTS = DATA / "linker_weights.tsv"
_OF_TERM = (
    "cosine",
    "name covered",
    "term covered",
    "last word covered",
    "other label",
    "repeats",
    "meaning",
)
_OF_CONCEPT = ("bias", "name covered by concept", "terms", "near terms", "rows", *HINTS)
FEATURES = _OF_TERM + _OF_CONCEPT
_NEAREST_TERMS = 30
_STEM = 5

#: The cosine of a name with each of some terms, by a dense model.
Reranker = Callable[[str, Sequence[str]], Sequence[float]]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A row for each near term."""

    ids: list[str]
    terms: list[str]
    features: NDArray[np.float64]


@dataclass(slots=True)
class Ranked:
    id: str
    probability: float
    terms: list[str]


class Ranker:
    def __init__(self, vocabulary: Vocabulary, reranker: Reranker | None = None) -> None:
        self._vocabulary = vocabulary
        self._reranker = reranker
        self._repeats = Counter(vocabulary.terms())
        self._pairs = list(self._repeats)
        self._terms = [term for term, _ in self._pairs]
        self._index = NgramIndex(self._terms)
        self._places_of: dict[str, list[int]] = defaultdict(list)
        for place, (_, id) in enumerate(self._pairs):
            self._places_of[id].append(place)
        self.word_counts = Counter(" ".join(self._terms).split())
        self._term_stems = cache(lambda term: self._weighted_stems(term.split()))
        self._concept_facts = cache(self._facts)

    @cached_property
    def _weights(self) -> NDArray[np.float64]:
        weights = {feature: columns for feature, *columns in read_rows(WEIGHTS)}
        return np.array([float(weights[feature][self._reranker is not None]) for feature in FEATURES])

    def rank(self, name: str, words: Words) -> list[Ranked]:
        """Best first. The probabilities leave room for "none of these"."""
        comparison = self.compare(name, words)
        odds = np.exp(comparison.features @ self._weights)
        shares = (odds / (1 + odds.sum())).tolist()
        concepts = {id: Ranked(id, 0, []) for id in comparison.ids}
        for id, term, share in zip(comparison.ids, comparison.terms, shares, strict=True):
            concepts[id].probability += share
            concepts[id].terms.append(term)
        return sorted(concepts.values(), key=lambda concept: -concept.probability)

    def compare(self, name: str, words: Words) -> Comparison:
        hints = find_hints(name, words, self._vocabulary)
        nearest = self._nearest(" ".join(words), hints)
        terms, ids = [term for term, _, _ in nearest], [id for _, id, _ in nearest]
        meanings = self._reranker(name.lower(), terms) if self._reranker and terms else [0.0] * len(terms)
        ours = self._weighted_stems(words)
        labels = {word for word in words if len(word) == 1 or word.isdigit()}
        of_concept = {}
        for id, count in Counter(ids).items():
            stems, size, rows = self._concept_facts(id)
            flags = [hint in hints.get(id, ()) for hint in HINTS]
            of_concept[id] = [1, _covered(ours, stems), size, math.log(count), rows, *flags]
        features = []
        for (term, id, cosine), meaning in zip(nearest, meanings, strict=True):
            theirs = self._term_stems(term)
            features += [cosine, _covered(ours, theirs), _covered(theirs, ours), words[-1][:_STEM] in theirs]
            features += [not labels <= theirs.keys(), math.log(self._repeats[term, id]), meaning]
            features += of_concept[id]
        return Comparison(ids, terms, np.array(features, float).reshape(-1, len(FEATURES)))

    def _nearest(self, text: str, hinted: Collection[str]) -> list[tuple[str, str, float]]:
        """The nearest terms, and the nearest of each hinted concept."""
        places, cosines = self._index.nearest(text, [place for id in hinted for place in self._places_of[id]])
        order = places.tolist()
        kept = set(range(min(_NEAREST_TERMS, len(order))))
        ranks = dict(zip(order, range(len(order)), strict=True)) if hinted else {}
        kept |= {min(ranks[place] for place in self._places_of[id]) for id in hinted if self._places_of[id]}
        pairs = [(self._pairs[order[at]], cosines.item(at)) for at in sorted(kept)]
        return [(term, id, cosine) for (term, id), cosine in pairs]

    def _weighted_stems(self, words: Iterable[str]) -> dict[str, float]:
        """The stems' shares of the name, larger for rarer words."""
        stems = {
            word[:_STEM]: math.log(1 + len(self._terms) / (1 + self.word_counts[word])) for word in words
        }
        total = sum(stems.values())
        return {stem: weight / total for stem, weight in stems.items()}

    def _facts(self, id: str) -> tuple[set[str], float, float]:
        places = self._places_of[id]
        stems = {word[:_STEM] for place in places for word in self._terms[place].split()}
        return stems, math.log(len(places)), math.log(self._vocabulary.rows(id))


def _covered(stems: dict[str, float], by: Collection[str]) -> float:
    return sum([stems[stem] for stem in stems if stem in by])
