"""The vocabulary file: a memory-mapped trie whose keys are records of tab-separated fields."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

import marisa_trie

from aetio.errors import AetioError

DATA = Path(__file__).with_name("data")
_VERSION = "1"


class Table(StrEnum):
    """The first field of a record. The comments give its key and value."""

    HEADER = "h"  # "version" or "digest", its value
    LINK = "l"  # fingerprint, concept id
    CONCEPT = "c"  # concept id, kind and name
    PARENT = "p"  # concept id, concept id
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


class Records:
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
