"""Words that differ only in their accents."""

from collections import defaultdict
from collections.abc import Iterable
from unicodedata import combining, normalize

import numpy as np

from aetio.arrays import Ints, owners, sorted_distinct
from aetio.index.columns import Columns

# In UTF-8, the accented Latin letters of Europe and the combining marks start with these bytes.
_FIRST_BYTE, _LAST_BYTE = 0xC3, 0xCD


def without_accents(word: str) -> str:
    return "".join(letter for letter in normalize("NFD", word) if not combining(letter)).replace("ø", "o")


def accented_forms(columns: Columns) -> Ints:
    """Found in the bytes, because decoding every form would take far longer than a search."""
    data = columns["forms.bytes"]
    places = np.flatnonzero(data >= _FIRST_BYTE)
    return sorted_distinct(owners(columns["forms.bounds"], places[data[places] <= _LAST_BYTE]))


def by_plain_spelling(words: Iterable[str]) -> dict[str, set[str]]:
    spellings = defaultdict(set)
    for word in words:
        spellings[without_accents(word)].add(word)
    return dict(spellings)
