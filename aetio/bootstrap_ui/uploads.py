"""Add uploaded files to the index while the pages go on answering."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from werkzeug.datastructures import FileStorage
from werkzeug.utils import secure_filename

from aetio.api.index import Index
from aetio.errors import AetioError
from aetio.index.indexer import Added

LARGEST_UPLOAD = 1 << 30
_PROBLEMS_SHOWN = 5


@dataclass(frozen=True)
class Upload:
    names: list[str]
    is_running: bool = True
    percent: int = 0
    documents: int = 0
    skipped: int = 0
    problems: Sequence[str] = ()
    error: str | None = None


class Uploads:
    """One at a time, as an index has one writer."""

    def __init__(self, index: Index) -> None:
        self._index, self._busy = index, threading.Lock()
        self.latest: Upload | None = None

    def start(self, files: list[FileStorage]) -> None:
        if not files:
            raise AetioError("Choose a file first.")
        if not self._busy.acquire(blocking=False):
            raise AetioError("Another file is being added. Try again when it ends.")
        try:
            folder = TemporaryDirectory(prefix="aetio-")
            # PubMed's update files apply in the order of their names.
            files = sorted(files, key=lambda file: file.filename or "")
            names = {
                save_upload(file, Path(folder.name, str(at))): file.filename or ""
                for at, file in enumerate(files)
            }
            self.latest = Upload(list(names.values()))
            threading.Thread(target=self._add, args=(folder, names, self.latest), daemon=True).start()
        except BaseException:
            self._busy.release()
            raise

    def _add(self, folder: TemporaryDirectory[str], names: dict[Path, str], upload: Upload) -> None:
        def watch(added: Added) -> None:
            problems = [as_uploaded(str(record), names) for record in added.skipped[:_PROBLEMS_SHOWN]]
            percent = 100 * added.bytes_read // (added.bytes_in_all or 1)
            self.latest = replace(
                upload,
                percent=percent,
                documents=added.documents,
                skipped=len(added.skipped),
                problems=problems,
            )

        error: str | None = "Adding stopped for a reason that the server's log gives."
        try:
            with folder:
                watch(self._index.add(*names, watch=watch))
            error = None
        except (AetioError, OSError) as problem:
            error = as_uploaded(str(problem), names)
        finally:
            self.latest = replace(self.latest or upload, is_running=False, error=error)
            self._busy.release()


def save_upload(file: FileStorage, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    path = folder / (secure_filename(file.filename or "")[-100:] or "file")
    file.save(path)
    return path


def as_uploaded(message: str, names: dict[Path, str]) -> str:
    """With the names that the user knows."""
    for path, name in names.items():
        message = message.replace(os.fspath(path), name)
    return message
