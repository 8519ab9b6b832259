"""How far the words of a name and of a term account for each other."""

from collections.abc import Callable, Collection, Iterable
from functools import cache

from aetio.normalizer.fingerprints import Words
from aetio.normalizer.modifiers import ROLES
from aetio.normalizer.substitutes import substitutes

LIKENESSES = (
    "name covered",
    "term covered",
    "specific name covered",
    "specific term covered",
    "last word covered",
    "same words",
    "other label",
)
_GENERIC = ROLES["harm"] | ROLES["narrowing"] | ROLES["vague"]
_LEAST_SHARED_START = 0.6
_SHORTEST_ROOT = 6


def specific(words: Iterable[str]) -> list[str]:
    """Of "acute retinal toxicity", only "retinal"."""
    return [word for word in words if word not in _GENERIC]


class Likeness:
    """Compares one name with many terms. Rare words count for more."""

    def __init__(self, words: Words, rarity: Callable[[str], float]) -> None:
        self._words = words
        self._rarity = rarity
        self._specific = specific(words) or words
        self._content = set(words) - ROLES["neutral"]
        self._labels = {word for word in words if len(word) == 1 or word.isdigit()}
        self._substitutes = {word: substitutes(word) for word in words}
        self._matches = cache(self._find_matches)

    def to_term(self, term: Collection[str]) -> list[float]:
        """In the order of `LIKENESSES`."""
        ours = self._best_matches(term)
        return [
            self._share(self._words, ours),
            self.covers(term),
            self._share(self._specific, ours),
            self.covers(specific(term)),
            ours.get(self._words[-1], 0),
            self._content == set(term) - ROLES["neutral"],
            not self._labels.issubset(term),
        ]

    def covered_by(self, others: Collection[str]) -> float:
        return self._share(self._specific, self._best_matches(others))

    def covers(self, others: Collection[str]) -> float:
        return self._share(others, {other: max(self._matches(other).values(), default=0) for other in others})

    def _share(self, words: Collection[str], matches: dict[str, float]) -> float:
        matched = sum([self._rarity(word) * matches.get(word, 0) for word in words])
        return matched / sum(map(self._rarity, words)) if words else 1

    def _best_matches(self, others: Collection[str]) -> dict[str, float]:
        best: dict[str, float] = {}
        for other in others:
            for word, strength in self._matches(other).items():
                best[word] = max(strength, best.get(word, 0))
        return best

    def _find_matches(self, other: str) -> dict[str, float]:
        return {
            word: strength
            for word, known in self._substitutes.items()
            if (strength := max(known.get(other, 0), _shared_letters(word, other)))
        }


def _shared_letters(word: str, other: str) -> float:
    if word[:4] == other[:4]:
        shared = max(size for size in range(len(word) + 1) if word[:size] == other[:size])
        share = shared / max(len(word), len(other))
        return share if share >= _LEAST_SHARED_START else 0
    # "Myonecrosis" and "necrosis".
    is_root = word.endswith(other) or other.endswith(word)
    return 0.5 if is_root and min(len(word), len(other)) >= _SHORTEST_ROOT else 0
