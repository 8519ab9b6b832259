"""The concepts that a name might stand for, scored by a small network over likenesses and hints."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from aetio.normalizer.fingerprints import Words, term_of
from aetio.normalizer.hints import HINTS, find_hints
from aetio.normalizer.likeness import LIKENESSES, Likeness, specific
from aetio.normalizer.network import Matrix, Network, read_network
from aetio.normalizer.ngrams import NgramIndex
from aetio.normalizer.records import DATA
from aetio.normalizer.vocabulary import Vocabulary, default_vocabulary

WEIGHTS = DATA / "linker_weights.tsv"
RERANKED_WEIGHTS = DATA / "reranked_linker_weights.tsv"
_OF_TERM = ("cosine", "repeats", "meaning", *LIKENESSES)
_OF_CONCEPT = (
    "bias",
    "terms",
    "rows",
    "seen",
    "children",
    "near terms",
    "near descendants",
    "covered by concept",
    "own name covered",
    "owns the words",
    *HINTS,
)
FEATURES = _OF_TERM + _OF_CONCEPT
_NEAREST_TERMS = 30

#: The cosine of a name with each of some terms, by a dense model.
Reranker = Callable[[str, Sequence[str]], Sequence[float]]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A row for each near term."""

    ids: list[str]
    terms: list[str]
    features: Matrix


@dataclass(slots=True)
class Ranked:
    id: str
    probability: float
    terms: list[str]


@dataclass(frozen=True, slots=True)
class _Profile:
    """What is true of a concept whatever the name."""

    priors: list[float]
    #: How many of its terms have each word.
    words: Counter[str]
    name: list[str]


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
        self._rarity = cache(lambda word: math.log(1 + len(self._terms) / (1 + self.word_counts[word])))
        self._ancestors = cache(default_vocabulary().ancestors)
        self._profile = cache(self._make_profile)

    @cached_property
    def _network(self) -> Network:
        return read_network(RERANKED_WEIGHTS if self._reranker else WEIGHTS, FEATURES)

    def rank(self, name: str, words: Words) -> list[Ranked]:
        """Best first. The probabilities leave room for "none of these"."""
        comparison = self.compare(name, words)
        odds = np.exp(self._network.logits(comparison.features))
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
        likeness = Likeness(words, self._rarity)
        telling = specific(words) or words
        counts = Counter(ids)
        descendants = Counter(ancestor for id in counts for ancestor in self._ancestors(id))
        of_concept = {}
        for id, count in counts.items():
            profile = self._profile(id)
            shares = [math.sqrt(profile.words[word] / (1 + self.word_counts[word])) for word in telling]
            of_concept[id] = [
                *profile.priors,
                math.log(count),
                math.log1p(descendants[id]),
                likeness.covered_by(profile.words),
                likeness.covers(profile.name),
                sum(shares) / len(shares),
                *[hints.get(id, {}).get(hint, 0) for hint in HINTS],
            ]
        features = []
        for (term, id, cosine), meaning in zip(nearest, meanings, strict=True):
            features += [cosine, math.log(self._repeats[term, id]), meaning]
            features += likeness.to_term(term.split()) + of_concept[id]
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

    def _make_profile(self, id: str) -> _Profile:
        places, rows = self._places_of[id], self._vocabulary.rows(id)
        children = default_vocabulary().children(id)
        concept = self._vocabulary.concept(id)
        return _Profile(
            [1, math.log(len(places)), math.log(rows), rows > 1, math.log1p(len(children))],
            Counter(word for place in places for word in set(self._terms[place].split())),
            [word for word in term_of(concept.name if concept else "").split() if word != "disease"],
        )
