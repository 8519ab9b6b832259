"""A table, as a spreadsheet saves it or as CTD publishes MEDIC."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Literal

from aetio.errors import AetioError
from aetio.normalizer.formats.rows import Row

_DELIMITERS = "\t,;|"
_MOST_TITLE_LINES = 50
_THING = "(?:concept|disease|diagnosis|symptom|term|mesh|preferred)?"
_COLUMNS = {
    "id": re.compile(rf"{_THING}(?:id|identifier|code)|concept|cui"),
    "name": re.compile(rf"{_THING}(?:name|term|label)|disease|diagnosis|symptom"),
    "synonyms": re.compile(r"synonym(?!type|scope).*|alias(?:es)?|(?:other|alternat(?:e|ive))names?"),
    "parents": re.compile(r"parents?(?:ids?)?"),
}
# A table that starts with an id needs no header.
_FIRST_ROW = re.compile(r'"?[A-Za-z_:.-]*\d[\w.:-]*"?([\t,;])')
_SEVERAL = re.compile(r"[|\n]|; ?(?![^()]*\))")
_MISSING = frozenset(["", "-", "NA", "N/A", "#N/A", "n/a", "NULL", "null", "None", "NaN", "nan", "\\N"])


def read_table(text: str, source: str) -> Iterator[Row]:
    lines = text.split("\n")
    at, delimiter, header = _find_header(lines, source)
    # CTD's file is not quoted, and its definitions have stray quotes.
    quoting: Literal[0, 3] = csv.QUOTE_NONE if lines[at].startswith("# DiseaseName") else csv.QUOTE_MINIMAL
    body = io.StringIO("\n".join(lines[at + 1 :]))
    reader = csv.reader(
        body, delimiter=delimiter, quoting=quoting, skipinitialspace=delimiter != "\t", strict=True
    )
    roles = [_role(title) for title in header]
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells) and cells != header and not cells[0].startswith("#"):
                yield _row(roles, cells)
    except (csv.Error, ValueError) as error:
        cause = error if isinstance(error, ValueError) else f"a cell is malformed ({error}). Check its quotes"
        raise AetioError(f"{source}, line {at + 1 + reader.line_num}: {cause}.") from None


def _row(roles: list[str | None], cells: list[str]) -> Row:
    if any(cells[len(roles) :]):
        raise ValueError(
            "the row has more cells than there are columns. Check the header, and quote any comma"
        )
    values: dict[str | None, list[str]] = {role: [] for role in _COLUMNS}
    for role, cell in zip(roles, cells, strict=False):
        if role and cell not in _MISSING:
            values[role].append(cell)
    synonyms, parents = (
        [item.strip() for cell in values[role] for item in _SEVERAL.split(cell) if item.strip()]
        for role in ("synonyms", "parents")
    )
    names = values["name"] + synonyms
    ids = values["id"] if "id" in roles else values["name"]
    if not ids or not names:
        shown = next(filter(None, cells))[:60]
        missing = "id" if names and "id" in roles else "name"
        raise ValueError(f"the row {shown!r} has no {missing}. Fill it in, or delete the row")
    return Row(ids[0], names[0], names[1:], parents)


def _find_header(lines: list[str], source: str) -> tuple[int, str, list[str]]:
    for at, line in enumerate(lines[:_MOST_TITLE_LINES]):
        for delimiter in _DELIMITERS:
            header = [title.strip().strip('"') for title in line.split(delimiter)]
            roles = set(map(_role, header))
            if "name" in roles and roles & {"id", "synonyms"}:
                return at, delimiter, header
    if first_row := _FIRST_ROW.match(lines[0]):
        return -1, first_row[1], list(_COLUMNS)[:3]
    raise AetioError(
        f"{source}: this is not MEDIC, OBO or a table with a header. "
        "Start a table with the row id,name,synonyms."
    )


def _role(title: str) -> str | None:
    letters = re.sub("[^a-z]", "", title.lower())
    return next((role for role, pattern in _COLUMNS.items() if pattern.fullmatch(letters)), None)
