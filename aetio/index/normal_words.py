"""A look-up from a word as the normalizer spells it to the forms that have it: "edema" to "Oedemas"."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

import numpy as np

from aetio.arrays import Ints, spread
from aetio.index.columns import Columns, ColumnWriter
from aetio.normalizer import normal_words


def word_keys(words: Iterable[str]) -> bytes:
    """32 bits for each, so a look-up may give a form too many."""
    return array("I", [crc32(word.encode()) for word in words]).tobytes()


def write_normal_words(writer: ColumnWriter, words: list[str]) -> None:
    """`words` has each form's, in lower case."""
    of_forms = list(map(_keys_in, words))
    keys = np.frombuffer(b"".join(of_forms), np.uintc)
    forms = np.repeat(np.arange(len(words)), np.fromiter(map(len, of_forms), np.int64) // keys.itemsize)
    pairs = np.sort(keys.astype(np.uint64) << 32 | forms.astype(np.uint64))
    writer.write("normal.key", pairs >> 32)
    writer.write("normal.form", pairs & 0xFFFFFFFF)


def find_normal_words(columns: Columns, keys: bytes) -> Ints:
    known, wanted = columns["normal.key"], np.frombuffer(keys, np.uintc)
    hits = spread(known.searchsorted(wanted), known.searchsorted(wanted, "right"))[1]
    return columns["normal.form"][hits].astype(np.int64)


@lru_cache(1 << 18)
def _keys_in(word: str) -> bytes:
    # An abbreviation may stand for the second half of "post-traumatic".
    after_hyphen = normal_words(word.partition("-")[2]) if "-" in word else ()
    return word_keys(normal_words(word) + after_hyphen)
