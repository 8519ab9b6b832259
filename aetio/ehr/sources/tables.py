"""A table as it was saved, as a DuckDB query whose cells are text."""

import csv
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile

from duckdb import DuckDBPyConnection

from aetio.corpus.archives import is_zip
from aetio.corpus.lines import Lines
from aetio.corpus.rows import MOST_TITLE_ROWS, Row, delimited_rows, delimiter_of, find_columns, opening_rows
from aetio.corpus.source import Source, display_name, open_source
from aetio.corpus.tables import read_sheets
from aetio.errors import AetioError

_TABLE_FILE = re.compile(r"(.*)\.(?:csv|tsv|txt|psv|xlsx|parquet)(?:\.(?:gz|bz2|xz))?")
#: How exports write an empty cell.
_NOTHING = " ? NULL null NA N/A nan NaN NaT \\N  "
_EMPTY = f"WHEN strlen(cell) < 5 AND contains('{_NOTHING}', ' ' || cell || ' ') THEN NULL"
#: pandas writes 12 as 12.0 in a column with gaps.
_FLOAT = r" WHEN suffix(cell, '.0') THEN regexp_replace(cell, '^(\d+)\.0$', '\1')"
#: A smaller file may have been edited by hand, so our own lenient reader tidies it for DuckDB's strict one.
_LEAST_MACHINE_MADE = 1 << 19
_HOLDS_CODES = re.compile("code|^diag_|source_value")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[-/. ]\w{1,9}[-/. ]\d{4}")
_MOST_SHEET_ROWS = 1 << 20


@dataclass(frozen=True)
class Header:
    line: int
    cells: list[str]
    #: Of the wanted columns that it has.
    places: dict[str, int]


class Table:
    def __init__(self, path: Path, database: DuckDBPyConnection, scratch: Path) -> None:
        self.path, self._file, self._scratch = path, path, scratch
        self._sheet: list[Row] | None = None
        self._format = path.suffix.lower()
        if self._format == ".parquet":
            self._opening = [(1, database.sql(f"FROM {_parquet(path)}").columns)]
        elif self._format == ".xlsx":
            self._sheet = next(filter(None, read_sheets(path, _MOST_SHEET_ROWS)), [])
            self._opening = list(islice(self._sheet, MOST_TITLE_ROWS))
        else:
            with open_source(path) as source:
                if is_zip(source):
                    raise AetioError(f"{display_name(path)} is an archive. Unpack it, and give the folder.")
                self._opening = opening_rows(source)
                if not path.is_file():
                    # A pipe can be read only once.
                    with NamedTemporaryFile(dir=scratch, delete=False) as copy:
                        shutil.copyfileobj(source.stream, copy)
                    self._file = Path(copy.name)

    def header(self, wanted: Sequence[str], titles: Mapping[str, str]) -> Header:
        """The opening row that names the most of them."""
        found = (Header(line, cells, _places(cells, wanted, titles)) for line, cells in self._opening)
        return max(found, key=lambda header: len(header.places), default=Header(0, [], {}))

    def unread_dates(self, header: Header) -> list[str]:
        """The titles of the columns that were not wanted, and hold dates."""
        rows = [cells for line, cells in self._opening if line > header.line]
        return [
            title
            for place, title in enumerate(header.cells)
            if place not in header.places.values()
            and any(map(_DATE.match, (cell for row in rows for cell in row[place : place + 1])))
        ]

    def query(self, wanted: Sequence[str], titles: Mapping[str, str]) -> str:
        header = self.header(wanted, titles)
        trimmed = ", ".join(
            f'trim(#{header.places[name] + 1}::TEXT) AS "{name}"'
            if name in header.places
            else f'NULL::TEXT AS "{name}"'
            for name in wanted
        )
        cleaned = ", ".join(
            f"CASE {_EMPTY if _HOLDS_CODES.search(name) else _EMPTY + _FLOAT} ELSE cell END AS cell".replace(
                "cell", f'"{name}"'
            )
            for name in wanted
        )
        # Joined exports repeat their header.
        first, title = wanted[0], quoted(header.cells[header.places[wanted[0]]])
        rows = f"SELECT {trimmed} FROM {self._reader(header)}"
        return f'SELECT {cleaned} FROM ({rows}) own WHERE own."{first}" IS DISTINCT FROM {title}'

    def _reader(self, header: Header) -> str:
        if self._format == ".parquet":
            return _parquet(self.path)
        if self._sheet is not None:
            return self._tidied(self._sheet, header)
        with open_source(self._file) as source:
            delimiter = delimiter_of(source)
            if not _suits_duckdb(self._file, source):
                return self._tidied(delimited_rows(Lines(source), delimiter), header)
            # OMOP's vocabularies have tabs, and quotation marks that are part of a name.
            has_quotes = delimiter != "\t" or re.search(r'(?m)(?:^|\t)"[^"\t]*"(?:\t|$)', source.opening)
        return csv_reader(self._file, len(header.cells), header.line, delimiter, '"' if has_quotes else "")

    def _tidied(self, rows: Iterable[Row], header: Header) -> str:
        width = len(header.cells)
        with NamedTemporaryFile("w", encoding="utf-8", newline="", dir=self._scratch, delete=False) as file:
            writer = csv.writer(file)
            for line, cells in rows:
                if any(cells[width:]):
                    raise misshapen(f"{display_name(self.path)}, line {line}")
                if line > header.line:
                    writer.writerow((cells + [""] * width)[:width])
        return csv_reader(Path(file.name), width)


def table_name(path: Path) -> str | None:
    found = _TABLE_FILE.fullmatch(path.name.lower())
    return found[1] if found else None


def csv_reader(path: Path, width: int, skip: int = 0, delimiter: str = ",", quote: str = '"') -> str:
    """Its columns are c0, c1 and so on. With `null_padding`, DuckDB would drop all after an open quote."""
    types = ", ".join(f"c{place}: 'VARCHAR'" for place in range(width))
    return (
        f"read_csv({_pattern(path)}, auto_detect=false, hive_partitioning=false, header=false, skip={skip}, "
        f"delim={quoted(delimiter)}, quote={quoted(quote)}, escape={quoted(quote)}, columns={{{types}}})"
    )


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def misshapen(place: str) -> AetioError:
    return AetioError(f"{place}: the row's cells do not fit the header. Check its separators and quotes.")


def _suits_duckdb(path: Path, source: Source) -> bool:
    """It does not count empty lines among those that it skips."""
    return (
        source.meter.size >= _LEAST_MACHINE_MADE
        and source.encoding.startswith("utf-8")
        and source.layers == (path.suffix == ".gz")
        and not re.search(r"(?m)^ *\n", source.opening)
    )


def _parquet(path: Path) -> str:
    return f"read_parquet({_pattern(path)}, hive_partitioning=false)"


def _pattern(path: Path) -> str:
    """DuckDB takes a path for a glob or an address."""
    return quoted(re.sub(r"[*?[]", r"[\g<0>]", str(path.absolute())))


def _places(cells: list[str], names: Sequence[str], titles: Mapping[str, str]) -> dict[str, int]:
    plain = ["_".join(re.findall(r"[a-z\d]+", cell.lower())) for cell in cells]
    return find_columns(cells, titles) | {name: plain.index(name) for name in names if name in plain}
