"""An index as it stood at one commit. Later commits do not change it."""

from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np

from aetio.errors import AetioError
from aetio.index.manifest import REPAIR, Manifest, read_manifest
from aetio.index.segment import Segment


@dataclass(frozen=True, slots=True)
class IndexInfo:
    """Deleted and replaced documents count only towards `bytes`."""

    documents: int
    sentences: int
    tokens: int
    bytes: int
    segments: int
    parser: str | None
    path: str
    #: It changes whenever the content does.
    version: str


@dataclass(frozen=True)
class Snapshot:
    folder: Path
    manifest: Manifest
    segments: list[Segment]

    def info(self) -> IndexInfo:
        documents = sentences = tokens = 0
        for segment in self.segments:
            is_live = ~segment.is_deleted
            documents += int(is_live.sum())
            sentences += int(np.diff(segment.documents.sentence_bounds)[is_live].sum())
            tokens += int(np.diff(segment.document_token_bounds)[is_live].sum())
        size = sum(entry.bytes for entry in self.manifest.segments)
        parser = self.manifest.parser or None
        version = crc32(repr([(entry.checksum, entry.deleted) for entry in self.manifest.segments]).encode())
        counts = documents, sentences, tokens, size, len(self.segments)
        return IndexInfo(*counts, parser, str(self.folder), f"{version:08x}")

    def check(self) -> None:
        for entry in self.manifest.segments:
            entry.verify(self.folder)


def open_snapshot(folder: Path) -> Snapshot:
    while True:
        manifest = read_manifest(folder)
        try:
            return Snapshot(folder, manifest, [entry.open(folder) for entry in manifest.segments])
        except FileNotFoundError as error:
            # A writer may have merged the segment away since the manifest was read.
            if read_manifest(folder) == manifest:
                raise AetioError(f"{error.filename} is missing. {REPAIR}") from error
