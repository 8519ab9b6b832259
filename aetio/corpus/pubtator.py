"""PubTator files: documents with the spans and ids of their entities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from aetio.corpus.fields import excerpt
from aetio.corpus.source import display_name
from aetio.corpus.text import read_text
from aetio.errors import AetioError

_TEXT_LINE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
_NO_ID = ("", "-", "-1", "none")


class Entity(NamedTuple):
    """Offsets count from the title's start, with one space before the abstract."""

    start: int
    end: int
    type: str
    ids: tuple[str, ...]


@dataclass
class Annotated:
    id: str
    title: str = ""
    abstract: str = ""
    entities: list[Entity] = field(default_factory=list)
    relations: set[tuple[str, str]] = field(default_factory=set)


def read_pubtator(path: Path) -> Iterator[Annotated]:
    document: Annotated | None = None
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        place, fields = f"{display_name(path)}, line {number}", line.rstrip().split("\t")
        if text := _TEXT_LINE.fullmatch(line):
            if document is None or text[2] == "t" or text[1] != document.id:
                yield from [document] if document else []
                document = Annotated(text[1])
            setattr(document, "title" if text[2] == "t" else "abstract", text[3])
        elif document and fields[0] == document.id and len(fields) >= 4:
            if not fields[1].isdecimal():
                document.relations.add((fields[2], fields[3]))
            else:
                document.entities.append(_entity(document, fields, place))
        elif line.strip():
            raise AetioError(
                f"{place}: {excerpt(line)} is not PubTator. A document has the lines ID|t|TITLE and "
                "ID|a|ABSTRACT, then a line for each entity with its ID, start, end, text, type and concept "
                "between tabs."
            )
    yield from [document] if document else []


def _entity(document: Annotated, fields: list[str], place: str) -> Entity:
    _, start, end, written, type, ids, *_ = *fields, "", ""
    found = f"{document.title} {document.abstract}"[int(start) : int(end)] if end.isdecimal() else ""
    # Published files differ from their own text in quotes and spaces.
    if not found.strip() or re.sub(r"\W", "", found) != re.sub(r"\W", "", written):
        raise AetioError(
            f"{place}: the text from {start} to {end} is {excerpt(found)}, not {excerpt(written)}. "
            "Offsets count characters from the title's start, with one space before the abstract."
        )
    named = (id.strip() for id in re.split(r"[|;+]", ids))
    return Entity(int(start), int(end), type, tuple(id for id in named if id.lower() not in _NO_ID))
