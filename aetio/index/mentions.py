"""The default pattern set's mentions, stored so that a symptom is a look-up."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple, get_type_hints

import numpy as np

from aetio.arrays import Column, Ints, bounds_of, entries
from aetio.index.columns import Columns, ColumnWriter
from aetio.index.strings import Strings, write_strings

KEY_SEPARATOR = "\t"
#: Before a key in the look-up, for the mentions that have it as their cause.
AS_CAUSE = "\n"
_ROWS_AT_ONCE = 50_000


class StoredMention(NamedTuple):
    """Offsets count characters in the sentence.

    A key is a concept's id or a fingerprint. A phrase's own comes first, then those of broader names.
    """

    sentence: int
    cause_start: int
    cause_end: int
    effect_start: int
    effect_end: int
    score_percent: int
    cause_name: str
    cause_keys: str
    effect_name: str
    effect_keys: str
    relation: str
    assertion: str
    #: Why the mention does not count, or empty.
    reason: str
    pattern: str


_IS_TEXT = {name: kind is str for name, kind in get_type_hints(StoredMention).items()}


def lookup_keys(mention: StoredMention) -> list[str]:
    as_cause = (AS_CAUSE + key for key in mention.cause_keys.split(KEY_SEPARATOR))
    return [*mention.effect_keys.split(KEY_SEPARATOR), *as_cause]


def write_mentions(writer: ColumnWriter, mentions: Iterable[StoredMention]) -> None:
    pools: dict[str, dict[str, int]] = {name: {} for name, is_text in _IS_TEXT.items() if is_text}
    rows_of_key: dict[str, list[int]] = defaultdict(list)
    spills = [writer.spill(f"mentions.{name}") for name in _IS_TEXT]
    numbered = enumerate(mentions)
    while piece := list(islice(numbered, _ROWS_AT_ONCE)):
        for row, mention in piece:
            for key in lookup_keys(mention):
                rows_of_key[key].append(row)
        fields = zip(*(mention for _, mention in piece), strict=True)
        for name, spill, values in zip(_IS_TEXT, spills, fields, strict=True):
            pool = pools.get(name)
            spill.append(values if pool is None else [pool.setdefault(value, len(pool)) for value in values])
    for name, pool in pools.items():
        write_strings(writer, f"mentions.{name}.pool", pool)
    keys = sorted(rows_of_key)
    write_strings(writer, "mentions.keys", keys)
    writer.write("mentions.by_key.bounds", bounds_of([len(rows_of_key[key]) for key in keys]))
    writer.write("mentions.by_key", np.fromiter(chain.from_iterable(map(rows_of_key.__getitem__, keys)), int))


class Mentions:
    """Rows are in the order of their sentences."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._keys = Strings(columns, "mentions.keys")
        self.sentence = columns["mentions.sentence"]

    def with_keys(self, keys: Iterable[str]) -> Ints:
        places = [(self._keys.place(key), key) for key in keys]
        found = [place for place, key in places if place < len(self._keys) and self._keys[place] == key]
        rows = entries(self._columns["mentions.by_key.bounds"], np.array(found, np.int64))[0]
        return np.unique(self._columns["mentions.by_key"][rows]).astype(np.int64)

    def effect_concepts(self) -> dict[str, int]:
        """How many mentions have each concept as their effect. Only a concept's id starts with a capital."""
        rows = np.arange(self._keys.place("A"), self._keys.place("["))
        counts = np.diff(self._columns["mentions.by_key.bounds"])[rows]
        return dict(zip(self._keys.take_distinct(rows), counts.tolist(), strict=True))

    def take(self, rows: Column) -> list[StoredMention]:
        fields = []
        for name, is_text in _IS_TEXT.items():
            values = self._columns[f"mentions.{name}"][rows]
            pool = f"mentions.{name}.pool"
            fields.append(Strings(self._columns, pool).take(values) if is_text else values.tolist())
        return list(map(StoredMention._make, zip(*fields, strict=True)))
