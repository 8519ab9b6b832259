"""Words that may stand for a word. They find candidates, and are too loose to merge names."""

from functools import cache

from aetio.normalizer.fingerprints import reworded
from aetio.normalizer.records import DATA
from aetio.word_lists import read_rows

SUBSTITUTES = DATA / "substitutes.tsv"
_ENDINGS = read_rows(DATA / "endings.tsv")
_SHORTEST_STEM = 3


def substitutes(word: str) -> dict[str, float]:
    """Each with a strength between 0 and 1."""
    learnt = {other: float(strength) for other, strength in map(str.split, _learnt().get(word, ()))}
    return learnt | dict.fromkeys(reworded(tuple(relatives(word))), 1.0)


@cache
def _learnt() -> dict[str, list[str]]:
    return {word: others for word, *others in read_rows(SUBSTITUTES)}


def relatives(word: str) -> list[str]:
    """Guesses at the word's family, of which few are words: "hypotensive" gives "hypotension"."""
    return [
        stem + other.strip("-")
        for ending, *others in _ENDINGS
        if _SHORTEST_STEM <= len(stem := word.removesuffix(ending)) < len(word)
        for other in others
    ]
