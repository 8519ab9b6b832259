"""Results to standard output, everything else to standard error."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import click

from aetio.api.json import as_json
from aetio.saving import whole_file

# Text from an abstract must not move the cursor, colour the terminal or reorder a line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_WIDEST, _LINES_AT_ONCE = 110, 100


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def note(message: str) -> None:
    click.echo(printable(message), err=True)


@contextmanager
def output_file(path: Path) -> Iterator[Path]:
    with whole_file(path) as target:
        yield target
    note(f"Wrote {path}.")


def print_lines(lines: Iterable[str]) -> None:
    """Click takes the styles out for a pipe, and flushes at each call."""
    waiting = iter(lines)
    while some := list(islice(waiting, _LINES_AT_ONCE)):
        click.echo("\n".join(some))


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


def print_table(records: Sequence[Any], style: str) -> None:
    """Flat records of one kind. For people, a column for each field."""
    if style != "table":
        print_records(records, style)
        return
    names = records[0].__slots__ if records else ()
    rows = [[getattr(record, name) for name in names] for record in records]
    print_lines(table_lines([name.replace("_", " ") for name in names], rows) if rows else ())


def table_lines(names: list[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    cells = [names, *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    is_text = [any(isinstance(value, str) for value in column) for column in zip(*rows, strict=True)]
    for row in cells:
        aligned = zip(row, widths, is_text, strict=True)
        yield "  ".join(
            cell.ljust(width) if left else cell.rjust(width) for cell, width, left in aligned
        ).rstrip()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else f"{value:.1f}" if isinstance(value, float) else printable(str(value))


def wrapped(text: str, indent: int) -> str:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 40)
    return textwrap.fill(
        printable(text), width, initial_indent=" " * indent, subsequent_indent=" " * (indent + 1)
    )


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[..., None]]:
    """Tell it how much is done, of how much, and perhaps a new description. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import progress
    from rich.console import Console

    text = progress.TextColumn("{task.description}", markup=False)
    columns = text, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn()
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=2
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total, doing=description: bar.update(
            task, description=printable(doing), completed=done, total=total
        )
