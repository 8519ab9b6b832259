"""Mentions as a table for people, JSON, CSV or Parquet. None waits for the last mention."""

import csv
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from importlib.util import find_spec
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from aetio.cli.output import output_file, print_records, printable
from aetio.errors import AetioError
from aetio.etiologies.exports import as_csv_cell

if TYPE_CHECKING:
    from aetio.extractor.mentions import Mention

STYLES = ("table", "json", "jsonl", "csv", "parquet")
_SPAN_FIELDS = ("text", "start", "end", "concept")
_FIELDS = [
    *("document", "sentence"),
    *(f"{side}.{field}" for side in ("cause", "effect") for field in _SPAN_FIELDS),
    *("relation", "assertion", "pattern", "score", "set_aside"),
]
_COLUMNS = [field.replace(".", "_") for field in _FIELDS]
_as_row = attrgetter(*_FIELDS)
_TABLE_ROW = "{:<18} {:<38} {:<30} {:<11} {:<13} {}\n"
_ROW_GROUP = 50_000


def write_mentions(mentions: Iterable["Mention"], style: str | None, output: Path | None) -> None:
    """An output file appears whole or not at all."""
    if output is None or output == Path("-"):
        if style == "parquet":
            raise AetioError("Parquet is not text. Give a file with --output.")
        _print(mentions, style or "table")
        return
    style = style or output.suffix.lower().removeprefix(".")
    if style not in STYLES:
        raise AetioError(
            f"{output}: the suffix names no format. Use .jsonl, .csv or .parquet, or give --format."
        )
    with output_file(output) as target:
        if style == "parquet":
            _write_parquet(mentions, target)
            return
        # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
        encoding = "utf-8-sig" if style == "csv" else "utf-8"
        with target.open("w", encoding=encoding, newline="") as file, redirect_stdout(file):
            _print(mentions, style)


def _print(mentions: Iterable["Mention"], style: str) -> None:
    if style == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(_COLUMNS)
        writer.writerows(map(as_csv_cell, row) for row in map(_as_row, mentions))
    elif style == "table":
        sys.stdout.writelines(_table(mentions))
    else:
        print_records(mentions, style)
    sys.stdout.flush()


def _table(mentions: Iterable["Mention"]) -> Iterator[str]:
    for place, mention in enumerate(mentions):
        if place == 0:
            yield _TABLE_ROW.format("document", "cause", "effect", "relation", "status", "sentence")
        status = mention.set_aside or mention.assertion
        cells = (
            mention.document,
            mention.cause.text,
            mention.effect.text,
            mention.relation,
            status,
            mention.sentence,
        )
        yield _TABLE_ROW.format(*map(printable, cells))


def _write_parquet(mentions: Iterable["Mention"], path: Path) -> None:
    if find_spec("pyarrow") is None:
        raise AetioError('Parquet needs PyArrow. Install it: pip install "aetio[parquet]"')
    import pyarrow
    import pyarrow.parquet

    types = {"start": "int32", "end": "int32", "score": "float64"}
    schema = pyarrow.schema([(name, types.get(name.rpartition("_")[2], "string")) for name in _COLUMNS])
    rows = map(_as_row, mentions)
    with path.open("wb") as file, pyarrow.parquet.ParquetWriter(file, schema) as writer:
        while group := list(islice(rows, _ROW_GROUP)):
            writer.write_table(pyarrow.table(list(zip(*group, strict=True)), schema=schema))
