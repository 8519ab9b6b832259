"""A writer's view of an index: the last commit, and the changes since."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from aetio.errors import AetioError
from aetio.index.documents import Documents, IdSet
from aetio.index.manifest import SEGMENT_SUFFIX, Entry, Manifest, read_manifest, write_manifest
from aetio.index.snapshot import open_snapshot


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._committed = open_snapshot(folder).manifest
        self.parser = self._committed.parser
        self.segments = list(self._committed.segments)
        #: Files that workers are reading or writing.
        self.busy: set[str] = set()
        self._documents: dict[str, Documents] = {}

    def new_path(self) -> Path:
        name = secrets.token_hex(8) + SEGMENT_SUFFIX
        self.busy.add(name)
        return self.folder / name

    def delete(self, ids: Sequence[str]) -> int:
        """How many documents had one of the ids."""
        wanted, deleted, kept = IdSet(ids), 0, []
        for entry in self.segments:
            if entry.name not in self._documents:
                self._documents[entry.name] = entry.open(self.folder).documents
            if rows := self._documents[entry.name].find(wanted):
                is_deleted = entry.is_deleted
                deleted += int((~is_deleted[rows]).sum())
                is_deleted[rows] = True
                entry = entry.with_deleted(is_deleted)
                if is_deleted.all() and entry.name not in self.busy:
                    continue
            kept.append(entry)
        self.segments = kept
        return deleted

    def append(self, entry: Entry) -> None:
        self.segments.append(entry)
        self.busy.remove(entry.name)

    def replace(self, sources: list[Entry], merged: Entry) -> None:
        """`sources` are as the merge saw them. Documents deleted since then are deleted again."""
        first = [entry.name for entry in self.segments].index(sources[0].name)
        place = slice(first, first + len(sources))
        pairs = zip(self.segments[place], sources, strict=True)
        is_deleted = np.concatenate([now.is_deleted[~then.is_deleted] for now, then in pairs])
        self.segments[place] = [] if is_deleted.all() else [merged.with_deleted(is_deleted)]
        self.busy -= {entry.name for entry in [*sources, merged]}
        self.sweep()

    def commit(self) -> None:
        self._committed = Manifest(self.parser, tuple(self.segments))
        write_manifest(self.folder, self._committed)
        self.sweep()

    def roll_back(self) -> None:
        # An interrupt may have come between noting a commit and writing it.
        self._committed = read_manifest(self.folder)
        self.segments, self.busy = list(self._committed.segments), set()
        self.sweep()

    def sweep(self) -> None:
        needed = self.busy | {entry.name for entry in [*self._committed.segments, *self.segments]}
        self._documents = {name: documents for name, documents in self._documents.items() if name in needed}
        for path in self.folder.glob("[0-9a-f]" * 16 + SEGMENT_SUFFIX):
            if path.name not in needed:
                # Windows keeps a file that a reader has mapped. A later sweep gets it.
                with suppress(OSError):
                    path.unlink()


@contextmanager
def open_draft(folder: Path) -> Iterator[Draft]:
    """Only one writer at a time. What is not committed when it leaves is removed."""
    read_manifest(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / "writer.lock").acquire(blocking=False)
    except Timeout:
        raise AetioError(
            f"Another aetio is writing to the index in {folder}. Try again when it ends."
        ) from None
    with held:
        draft = Draft(folder)
        # Segments without a manifest beside them would look like damage.
        draft.commit()
        try:
            yield draft
        finally:
            draft.roll_back()
