"""How a vocabulary is stored. Its file is a memory-mapped trie whose keys are tab-separated records."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Protocol

import marisa_trie

from aetio.errors import AetioError

DATA = Path(__file__).with_name("data")
_VERSION = "2"


class Table(StrEnum):
    """The first field of a record. The comments give its key and value."""

    HEADER = "h"  # "version" or "digest", its value
    LINK = "l"  # fingerprint, concept id
    TERM = "t"  # a name's reworded words, concept id
    ACRONYM = "a"  # acronym as written, concept id
    CONCEPT = "c"  # concept id, kind and name
    MEMBER = "k"  # kind, concept id
    FILING = "f"  # concept id, category and organ system
    PARENT = "p"  # concept id, concept id
    CHILD = "d"  # concept id, concept id
    SYNONYM = "s"  # concept id, name
    CONDITION = "n"  # length, name of a symptom or disease


Record = tuple[Table, str, str]


def write_records(records: Iterable[Record], path: Path) -> None:
    import hashlib  # Loading OpenSSL would slow every reader's start.

    lines = sorted({"\t".join(record) for record in records})
    digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
    lines += [f"{Table.HEADER}\tversion\t{_VERSION}", f"{Table.HEADER}\tdigest\t{digest}"]
    # Writing in place would crash any process that has the old file mapped.
    partial = path.with_suffix(".partial")
    marisa_trie.Trie(lines).save(str(partial))
    partial.replace(path)


class Records(Protocol):
    def values(self, table: Table, key: str) -> list[str]: ...

    def pairs(self, table: Table) -> Iterator[tuple[str, str]]:
        """Every key and value of a table whose values have one field."""


class MemoryRecords:
    def __init__(self, records: Iterable[Record]) -> None:
        self._tables: dict[Table, dict[str, list[str]]] = {table: {} for table in Table}
        for table, key, value in records:
            self._tables[table].setdefault(key, []).append(value)

    def values(self, table: Table, key: str) -> list[str]:
        return self._tables[table].get(key, [])

    def pairs(self, table: Table) -> Iterator[tuple[str, str]]:
        return ((key, value) for key, values in self._tables[table].items() for value in values)


class MappedRecords:
    def __init__(self, path: Path) -> None:
        self._trie = marisa_trie.Trie()
        try:
            self._trie.mmap(str(path))
        except (OSError, RuntimeError) as error:
            raise AetioError(f"The vocabulary {path} is missing or damaged. Reinstall aetio.") from error
        if self.values(Table.HEADER, "version") != [_VERSION]:
            raise AetioError(f"{path} is not a vocabulary of format {_VERSION}. Reinstall aetio.")

    def values(self, table: Table, key: str) -> list[str]:
        prefix = f"{table}\t{key}\t"
        return [line[len(prefix) :] for line in self._trie.keys(prefix)]

    def pairs(self, table: Table) -> Iterator[tuple[str, str]]:
        fields = "\t".join(self._trie.keys(f"{table}\t")).split("\t")
        return zip(fields[1::3], fields[2::3], strict=True)
