"""Results to standard output, everything else to standard error."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from aetio.api.json import as_json

# Text from an abstract must not move the cursor, colour the terminal or reorder a line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_WIDEST = 110


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def note(message: str) -> None:
    click.echo(printable(message), err=True)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Where to write, so that the file appears whole or not at all."""
    # A pipe or a device is written in place, because renaming would replace it.
    if path.exists() and not path.is_file():
        yield path
        return
    partial = path.with_name(f".{path.name}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def print_record(record: Any) -> None:
    click.echo(as_json(record))


def print_records(records: Iterable[Any], style: str) -> None:
    """A line each for jsonl, and one array for json. Neither waits for the last record."""
    lines = map(as_json, records)
    if style == "jsonl":
        sys.stdout.writelines(f"{line}\n" for line in lines)
    else:
        sys.stdout.write("[" + next(lines, ""))
        sys.stdout.writelines(f",\n{line}" for line in lines)
        sys.stdout.write("]\n")
    sys.stdout.flush()


def wrapped(text: str, indent: int) -> str:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 40)
    return textwrap.fill(
        printable(text), width, initial_indent=" " * indent, subsequent_indent=" " * (indent + 1)
    )
