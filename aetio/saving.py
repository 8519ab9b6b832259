"""Files that appear whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aetio.errors import AetioError


@contextmanager
def whole_file(path: Path, is_private: bool = False) -> Iterator[Path]:
    """Where to write. Only its owner can read a private file."""
    check_target(path)
    # A pipe or a device is written in place, because renaming would replace it.
    if path.exists() and not path.is_file():
        yield path
        return
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o600 if is_private else 0o666, exist_ok=False)
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save_private(path: Path, text: str) -> None:
    with whole_file(path, is_private=True) as target:
        target.write_text(text, encoding="utf-8", errors="replace")


def check_target(path: Path) -> None:
    """A long job calls this first, so that it does not fail at its end."""
    if path.is_dir():
        raise AetioError(f"{path} is a folder. Give a file's name.")
    if not path.parent.is_dir():
        raise AetioError(f"{path} cannot be written, because there is no folder {path.parent}.")
