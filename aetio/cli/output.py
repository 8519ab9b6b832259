"""Results to standard output, everything else to standard error."""

import json
import re
import sys
from collections.abc import Iterable
from typing import Any

import click

# Text from an abstract must not move the cursor, colour the terminal or reorder a line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_ENCODER = json.JSONEncoder(default=lambda record: {name: getattr(record, name) for name in record.__slots__})


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_record(record: Any) -> None:
    click.echo(_ENCODER.encode(record))


def print_records(records: Iterable[Any], style: str) -> None:
    """A line each for jsonl, and one array for json. Neither waits for the last record."""
    lines = map(_ENCODER.encode, records)
    if style == "jsonl":
        sys.stdout.writelines(f"{line}\n" for line in lines)
    else:
        sys.stdout.write("[" + next(lines, ""))
        sys.stdout.writelines(f",\n{line}" for line in lines)
        sys.stdout.write("]\n")
    sys.stdout.flush()
