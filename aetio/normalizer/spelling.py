"""Which known word might this one be a misspelling of?"""

from collections import defaultdict
from collections.abc import Iterable

from jellyfish import damerau_levenshtein_distance, metaphone

_SHORTEST = 5
_SHORTEST_FOR_TWO_EDITS = 8


class Speller:
    def __init__(self, words: Iterable[str]) -> None:
        self._buckets: dict[str, list[str]] = defaultdict(list)
        for word in words:
            if len(word) >= _SHORTEST and word.isalpha():
                for bucket in (word[:3], f"-{word[-4:]}"):
                    self._buckets[bucket].append(word)

    def nearest(self, word: str) -> list[str]:
        """The words one edit away; failing that, those two edits away that sound the same."""
        if len(word) < _SHORTEST or not word.isalpha():
            return []
        letters = set(word)
        # One slip leaves the start or the end whole, and the cheap tests spare most distances.
        distances = {
            known: damerau_levenshtein_distance(word, known)
            for known in self._buckets.get(word[:3], []) + self._buckets.get(f"-{word[-4:]}", [])
            if abs(len(known) - len(word)) <= 2 and len(letters.symmetric_difference(known)) <= 2
        }
        near = [known for known, distance in distances.items() if distance == 1]
        if near or len(word) < _SHORTEST_FOR_TWO_EDITS:
            return near
        sound = metaphone(word)
        return [known for known, distance in distances.items() if distance == 2 and metaphone(known) == sound]
