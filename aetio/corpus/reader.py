"""Tells a file's format from its content, and a sound file from a wrong one."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from aetio.corpus.fields import excerpt
from aetio.corpus.json_stream import read_json_lines, read_json_values
from aetio.corpus.records import FORMATS, BadRecord, Record
from aetio.corpus.source import FETCH_AGAIN, Source, open_source
from aetio.corpus.text import text_of
from aetio.errors import AetioError

MAX_LEADING_BAD_RECORDS = 1000

_ARRAY_OR_INDENTED_OBJECT = re.compile(r"\[\s*[{\]]|\{[ \t]*[\r\n]")
_OPENS_CORPUS = re.compile(r'\s*(?:\[?\s*\{\s*"|<\?xml|<!DOCTYPE|<Pubmed)')
_LINE_WITH_OBJECT = re.compile(r'^[ \t]*\{[ \t]*"', re.MULTILINE)


def read_records(path: Path, on_progress: Callable[[int], None] | None = None) -> Iterator[Record]:
    """Stream the records of one file, in order. `-` is standard input.

    `on_progress` is called with the number of further bytes consumed, before decompression.
    An AetioError can come after any number of records: keep none of them until the end is reached.
    """
    count = 0

    def place() -> str:
        return f"after record {count}" if count else "at the start"

    with open_source(path, place, on_progress) as source:
        for record in _unless_all_bad(_read_by_content(source), source.name):
            count += 1
            yield record


def read_records_or_text(path: Path) -> Iterator[Record | str]:
    """A corpus file's records, or else the whole file as one text."""
    with open_source(path, lambda: "before its end") as source:
        if _OPENS_CORPUS.match(source.head.decode(source.encoding, errors="replace")):
            yield from _unless_all_bad(_read_by_content(source), source.name)
        else:
            yield text_of(source)


def _read_by_content(source: Source) -> Iterator[Record]:
    head = source.head.decode(source.encoding, errors="replace").lstrip()
    if head.startswith("<"):
        # Importing lxml takes longer than importing the rest of this package.
        from aetio.corpus.xml_stream import read_pubmed_xml

        return read_pubmed_xml(source)
    if _ARRAY_OR_INDENTED_OBJECT.match(head):
        return read_json_values(source)
    # A stray first line is one bad record, but a tar or zip archive with JSON inside is no corpus.
    if not head or head.startswith("{") or ("\0" not in head and _LINE_WITH_OBJECT.search(head)):
        return read_json_lines(source)
    if "\0" in head:
        raise AetioError(f"{source.name}: this is not a text file. If it is an archive, unpack it. {FORMATS}")
    raise AetioError(
        f"{source.name}: the format is not recognised (it starts with {excerpt(head.splitlines()[0])}). "
        f"{FORMATS} Convert the file to one of these."
    )


def _unless_all_bad(records: Iterator[Record], name: str) -> Iterator[Record]:
    """Holds bad records back until a good one shows that the file is worth reading."""
    held: list[BadRecord] = []
    for record in islice(records, MAX_LEADING_BAD_RECORDS):
        if not isinstance(record, BadRecord):
            yield from held
            yield record
            yield from records
            return
        held.append(record)
    if not held:
        raise AetioError(f"{name}: the file is empty: it holds no records. {FETCH_AGAIN}")
    scope = f"the first {len(held):,}" if len(held) == MAX_LEADING_BAD_RECORDS else "the file"
    raise AetioError(f"{held[0]}. No record in {scope} can be used. {FORMATS}")
