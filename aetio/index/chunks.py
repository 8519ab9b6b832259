"""Cut input files into chunks of even size, such that no commit holds part of a file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from aetio.corpus import BadRecord, Deletion, Document, NoAbstracts, Record, read_records
from aetio.errors import AetioError

# About four seconds of work. Each distinct form costs once a chunk, so a third of this is a tenth slower, but
# more would leave cores idle on a small input.
CHUNK_CHARACTERS = 3_000_000
_RECORD_OVERHEAD = 100


class Input(NamedTuple):
    """A file or a download. `read` reports its progress, and `notes` are committed with its records."""

    read: Callable[[Callable[[int], None]], Iterable[Record]]
    notes: Mapping[str, Any] = {}


def file_input(path: Path) -> Input:
    return Input(partial(read_records, path))


@dataclass
class Chunk:
    #: The last word on each id: its document, or None for a deletion.
    records: dict[str, Document | None] = field(default_factory=dict)
    #: Those that replace an earlier document only if they are as full.
    copies: list[Document] = field(default_factory=list)
    skipped: list[BadRecord] = field(default_factory=list)
    without_abstracts: list[NoAbstracts] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)
    characters: int = 0
    progress: int = 0
    #: How many files end here. If any does, no file is left open, and the chunk can be committed.
    files: int = 0

    @property
    def documents(self) -> list[Document]:
        return [*filter(None, self.records.values()), *self.copies]

    def add(self, record: Record) -> None:
        self.characters += _RECORD_OVERHEAD
        if isinstance(record, BadRecord):
            self.skipped.append(record)
        elif isinstance(record, NoAbstracts):
            self.without_abstracts.append(record)
        elif isinstance(record, Deletion):
            self.records[record.id] = None
        else:
            self.characters += len(record.title) + len(record.abstract)
            if record.is_copy:
                self.copies.append(record)
            else:
                self.records[record.id] = record

    def absorb_file(self, last_part: "Chunk", notes: Mapping[str, Any]) -> None:
        deleted = {id for id, document in last_part.records.items() if not document}
        self.copies = [copy for copy in self.copies if copy.id not in deleted] if deleted else self.copies
        self.copies += last_part.copies
        self.records |= last_part.records
        self.skipped += last_part.skipped
        self.without_abstracts += last_part.without_abstracts
        self.notes |= notes
        self.characters += last_part.characters
        self.progress += last_part.progress
        self.files += 1


def read_chunks(inputs: Iterable[Input], on_error: Callable[[AetioError], None]) -> Iterator[Chunk]:
    """Small files share a chunk. Reading stops at the first bad file, after the files before it are out."""
    whole, current = Chunk(), Chunk()

    def count(progress: int) -> None:
        current.progress += progress

    try:
        for read, notes in inputs:
            for record in read(count):
                current.add(record)
                if current.characters >= CHUNK_CHARACTERS:
                    yield from [whole, current] if whole.files else [current]
                    whole, current = Chunk(), Chunk()
            whole.absorb_file(current, notes)
            current = Chunk()
            if whole.characters >= CHUNK_CHARACTERS:
                yield whole
                whole = Chunk()
    except AetioError as error:
        on_error(error)
    if whole.files:
        yield whole
