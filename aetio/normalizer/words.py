"""One form for the spellings and numbers of a word."""

import re
from functools import lru_cache

from aetio.normalizer.records import DATA
from aetio.syntax.endings import Endings
from aetio.word_lists import read_rows, read_words

_NOT_PLURAL = read_words(DATA / "not_plural.txt")
_PLURALS = Endings({plural: "".join(singular) for plural, *singular in read_rows(DATA / "plurals.tsv")})
_AMERICAN = {row[0]: row[1] for row in read_rows(DATA / "spellings.tsv")}
_VARIANT = re.compile("|".join(map(re.escape, sorted(_AMERICAN, key=len, reverse=True))))
_VOWELS = frozenset("aeiouy")


@lru_cache(maxsize=1 << 16)
def normal_word(word: str) -> str:
    """The singular, American form of a lower-case word. It is a key, and not always English."""
    # Short or unpronounceable words are symbols and acronyms, in which every letter counts.
    if len(word) <= 3 or _VOWELS.isdisjoint(word):
        return word
    singular = word if word in _NOT_PLURAL else _PLURALS.replace(word) or word
    return _VARIANT.sub(lambda variant: _AMERICAN[variant[0]], f"^{singular}$").strip("^$")
