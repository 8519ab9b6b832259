"""May two names that are merely alike be merged? No score overrides a no."""

import re

from jellyfish import damerau_levenshtein_distance, metaphone

from aetio.normalizer.fingerprints import PREFIXES, Words
from aetio.normalizer.modifiers import ROLES

_PREFIX = re.compile("|".join(sorted(PREFIXES, key=len, reverse=True)) + "|")
_ORDERING = ROLES["link"] | ROLES["denying"] | {"to"}
_SHORTEST_SLIP = 7


def say_the_same(words: Words, others: Words) -> bool:
    """Every word that matters is in both: so no label, prefix, "disease" or "non" is lost or gained."""
    ours, theirs = _content(words), _content(others)
    if sorted(ours) != sorted(theirs):
        return False
    if _ORDERING.isdisjoint(ours):
        return _labels(ours) == _labels(theirs)
    return words == others


def is_slip(typed: str, known: str) -> bool:
    """Is the unknown word `typed` safely read as `known`? Many opposites are one letter apart."""
    if len(known) < _SHORTEST_SLIP or damerau_levenshtein_distance(typed, known) != 1:
        return False
    if _prefix(typed) != _prefix(known):
        return False
    if sorted(typed) == sorted(known):
        return True
    # Micro- and macro-, ile- and ili-, ethyl and methyl.
    if typed[:3] != known[:3]:
        return False
    if len(typed) != len(known):
        return True
    # -phagia and -phasia; -ase and -ose.
    return metaphone(typed) == metaphone(known) and typed[-3] == known[-3]


def _content(words: Words) -> list[str]:
    return [word for word in words if word not in ROLES["neutral"]]


def _labels(words: list[str]) -> list[str]:
    return [word for word in words if len(word) <= 2 or not word.isalpha()]


def _prefix(word: str) -> str:
    return _PREFIX.findall(word)[0] if word else ""
