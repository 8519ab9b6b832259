"""Signs that a name does not mean exactly what its concept means."""

import re
from collections.abc import Iterable
from functools import cache

from aetio.normalizer import normal_words
from aetio.normalizer.word_lists import read_words
from scripts.vocabulary.entry import DATA

_NEUTRAL = read_words(DATA / "neutral_words.txt")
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


def changes_scope(name: str, exact_names: Iterable[str]) -> bool:
    """Is the name an exact name with words added ("pediatric Crohn disease") or left out?"""
    words = _content_words(name)
    others = [_content_words(other) for other in exact_names]
    if words in others:
        return False
    return any(words < other or other < words for other in others if other)


@cache
def _content_words(name: str) -> frozenset[str]:
    return frozenset(normal_words(name)) - _NEUTRAL
