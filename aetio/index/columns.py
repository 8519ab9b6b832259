"""A segment's file: named arrays end to end, then their places as JSON, then the length of that JSON."""

import json
import mmap
import os
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from aetio.arrays import Column, Ints

Columns = dict[str, Column]
_Places = dict[str, tuple[str, int, int]]
_TYPES = [np.dtype(name) for name in ("u1", "i1", "<u2", "<i2", "<u4", "<i4", "<i8")]
_WORD = 8


class Spill:
    """A column that arrives in pieces. It waits on disk, so that a merge needs little memory."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 - closed by the ColumnWriter
        self._pieces: list[tuple[np.dtype[np.integer], int]] = []
        self.lowest = self.highest = 0

    def append(self, values: ArrayLike) -> None:
        piece = np.asarray(values, np.int64)
        lowest, highest = int(piece.min(initial=0)), int(piece.max(initial=0))
        self.lowest, self.highest = min(self.lowest, lowest), max(self.highest, highest)
        dtype = _narrowest(lowest, highest)
        self._pieces.append((dtype, self._file.write(piece.astype(dtype).data)))

    def __iter__(self) -> Iterator[Column]:
        self._file.seek(0)
        for dtype, size in self._pieces:
            yield np.frombuffer(self._file.read(size), dtype)

    def close(self) -> None:
        self._file.close()


class ColumnWriter:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: _Places = {}
        self._spills: dict[str, Spill] = {}

    def __enter__(self) -> "ColumnWriter":
        self._file = self._path.open("w+b")
        return self

    def __exit__(self, *_: object) -> None:
        for spill in self._spills.values():
            spill.close()
        self._file.close()

    def spill(self, name: str) -> Spill:
        """Unless the column is written under this name first, `flush` writes it as it is."""
        if name not in self._spills:
            self._spills[name] = Spill(self._path.parent)
        return self._spills[name]

    def write(self, name: str, values: ArrayLike) -> None:
        column = np.asarray(values)
        self.write_pieces(name, [column], int(column.min(initial=0)), int(column.max(initial=0)))

    def write_pieces(self, name: str, pieces: Iterable[Column | Ints], lowest: int, highest: int) -> None:
        dtype = _narrowest(lowest, highest)
        self._file.write(bytes(-self._file.tell() % _WORD))
        start = self._file.tell()
        for piece in pieces:
            self._file.write(piece.astype(dtype).data)
        self._places[name] = (dtype.str, (self._file.tell() - start) // dtype.itemsize, start)

    def flush(self) -> Columns:
        """The columns so far, mapped."""
        for name, spill in self._spills.items():
            if name not in self._places:
                self.write_pieces(name, spill, spill.lowest, spill.highest)
        self._file.flush()
        return _as_arrays(_map(self._file), self._places)

    def finish(self) -> None:
        self.flush()
        size = self._file.write(json.dumps(self._places, separators=(",", ":")).encode())
        self._file.write(size.to_bytes(_WORD, "little"))
        self._file.flush()
        os.fsync(self._file.fileno())


def map_columns(path: Path) -> Columns:
    with path.open("rb") as file:
        data = _map(file)
    size = int.from_bytes(data[-_WORD:], "little")
    return _as_arrays(data, json.loads(data[-_WORD - size : -_WORD]))


def _map(file: BinaryIO) -> mmap.mmap:
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _as_arrays(data: mmap.mmap, places: _Places) -> Columns:
    return {name: np.frombuffer(data, dtype, count, start) for name, (dtype, count, start) in places.items()}


def _narrowest(lowest: int, highest: int) -> np.dtype[np.integer]:
    return next(dtype for dtype in _TYPES if np.iinfo(dtype).min <= lowest and highest <= np.iinfo(dtype).max)
