"""Does a name mean exactly what another one means?"""

import re
from functools import cache

from aetio.normalizer import normal_words
from aetio.normalizer.fingerprints import join_words, reworded
from aetio.word_lists import read_words
from scripts.vocabulary.entry import DATA

NEUTRAL = read_words(DATA / "neutral_words.txt")
QUALIFIERS = read_words(DATA / "qualifiers.txt")


def is_acronym(name: str) -> bool:
    """True for "MI", "CVAs", "HbSS" and "CMT 1A"; false for "COVID-19" and "HIV infection"."""
    runs = re.findall(r"[^\W\d_]+", name)
    if sum(map(len, runs)) < 3:
        return True
    if re.fullmatch(r"COVID.?19|SARS.CoV.2", name):
        return False
    has_word = any(len(run) > 3 and run[1:].islower() for run in runs)
    return not has_word and (sum(map(str.isupper, name)) > len(runs) or bool(re.search(r"\d", name)))


def meaning(name: str) -> str:
    """A fingerprint under which "renal tumor" is "kidney neoplasm"."""
    return join_words(reworded(normal_words(name)))


def is_rewording(name: str, other: str) -> bool:
    """Too lax to find synonyms, as it ignores word order, but enough to confirm one that a source gives."""
    words = _content_words(name)
    # One word is too little to go on: "kidney" is not "kidney disease".
    return words == _content_words(other) and (len(normal_words(name)) > 1 or meaning(name) == meaning(other))


def changes_scope(name: str, other: str) -> bool:
    """Is one name the other with words added, as in "pediatric Crohn disease"?"""
    words, others = _content_words(name), _content_words(other)
    return words < others or others < words


@cache
def _content_words(name: str) -> frozenset[str]:
    return frozenset(reworded(normal_words(name))) - NEUTRAL
