"""A file, a pipe or standard input as one stream of uncompressed bytes. Nothing seeks."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from aetio.errors import AetioError

STDIN = Path("-")
CHUNK_BYTES = 1 << 16
FETCH_AGAIN = "Download or export the file again."

_HEAD_BYTES = 4096
_GZIP_MAGIC = b"\x1f\x8b"


@dataclass(frozen=True, slots=True)
class Source:
    """An open input. `stream` starts at the first byte; `head` is a copy of the first few."""

    name: str
    head: bytes
    stream: io.BufferedReader

    @property
    def encoding(self) -> str:
        return json.detect_encoding(self.head)

    def text(self) -> io.TextIOWrapper:
        """Undecodable bytes become surrogates, so that a reader can say which line has them."""
        return io.TextIOWrapper(self.stream, self.encoding, errors="surrogateescape")


@contextmanager
def open_source(
    path: Path, place: Callable[[], str], on_progress: Callable[[int], None] | None = None
) -> Iterator[Source]:
    """Open `path`. A failure to read it becomes an AetioError that cites `place()`."""
    name = display_name(path)
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
        except OSError as error:
            raise cannot_open(path, error) from None
        try:
            raw = _Lookahead(cast(io.BufferedIOBase, file), on_progress)
            if raw.head.startswith(_GZIP_MAGIC):
                raw = _Lookahead(stack.enter_context(gzip.GzipFile(fileobj=raw)))
            yield Source(name, raw.head, stack.enter_context(io.BufferedReader(raw, CHUNK_BYTES)))
        except EOFError:
            raise AetioError(f"{name}, {place()}: the gzip data is cut off. {FETCH_AGAIN}") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            cause = f"the gzip data is damaged ({error})"
            raise AetioError(f"{name}, {place()}: {cause}. {FETCH_AGAIN}") from None
        except UnicodeDecodeError as error:
            cause = f"the text is cut off or is not valid {error.encoding}"
            raise AetioError(f"{name}, {place()}: {cause}. Save the file as UTF-8.") from None
        except OSError as error:
            cause = f"reading failed ({error.strerror or error})"
            raise AetioError(f"{name}, {place()}: {cause}. Check the disk or share and try again.") from None


def display_name(path: Path) -> str:
    # A file name need not be valid Unicode, and messages must be.
    return "standard input" if path == STDIN else str(path).encode(errors="backslashreplace").decode()


def cannot_open(path: Path, error: OSError) -> AetioError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        cause = "no such file or folder. Check the spelling and the current folder."
    elif isinstance(error, IsADirectoryError):
        cause = "this is a folder. Give a file."
    else:
        cause = f"cannot be opened ({error.strerror}). Check the path and its permissions."
    return AetioError(f"{display_name(path)}: {cause}")


def first_surrogate(text: str) -> int | None:
    """Where `text` first holds something that UTF-8 cannot encode."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return error.start
    return None


class _Lookahead(io.RawIOBase):
    """Reads the head of a stream and then replays it, because `peek` on a pipe may give one byte."""

    def __init__(self, inner: io.BufferedIOBase, on_read: Callable[[int], None] | None = None) -> None:
        self._inner = inner
        self._on_read = on_read
        self.head = self._unread = inner.read(_HEAD_BYTES)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if self._unread:
            data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        else:
            data = self._inner.read1(len(buffer))
        buffer[: len(data)] = data
        if data and self._on_read:
            self._on_read(len(data))
        return len(data)
