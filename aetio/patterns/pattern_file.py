"""Pattern files: word lists, section headings and named patterns, one a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aetio.errors import AetioError
from aetio.patterns.notation import expand_lists, parse_pattern
from aetio.patterns.pattern import Node
from aetio.patterns.word_notation import write_values

_LIST = re.compile(r"\{([\w-]+)\}\s*=\s*(.+)")
_QUOTED = r""""[^"]*"|\[[^\]]*\]|(?<=\d),(?=\d)"""
_ITEM, _ITEM_WITH_SPACES = re.compile(rf"(?:{_QUOTED}|[^\s,])+"), re.compile(rf"(?:{_QUOTED}|[^,])+")
_SECTION = re.compile(r"\[([\w. ]+)\]")
_NAMED = re.compile(r"([\w-]+)\s+=\s+(.+)")


@dataclass(frozen=True)
class PatternLine:
    """A pattern without a name is named by its text. `place` is for messages."""

    name: str
    section: str
    root: Node
    place: str


def read_patterns(text: str, source: str) -> Iterator[PatternLine]:
    lists: dict[str, str] = {}
    section = ""
    for number, line in _statements(text):
        place = f"{source}, line {number}"
        try:
            if found := _LIST.fullmatch(line):
                lists[found[1]] = _as_alternatives(expand_lists(found[2], lists))
            elif found := _SECTION.fullmatch(line):
                section = found[1]
            else:
                named = _NAMED.fullmatch(line)
                name, pattern = named.groups() if named else (line, line)
                yield PatternLine(name, section, parse_pattern(pattern, lists), place)
        except AetioError as error:
            raise AetioError(f"{place}: {error}") from None


def split_lists(text: str, given: dict[str, str]) -> tuple[dict[str, str], str]:
    """The given lists with those that a query's lines define, and its other lines."""
    lists, others = dict(given), []
    for line in text.split("\n"):
        if found := _LIST.fullmatch(line.strip()):
            lists[found[1]] = _as_alternatives(expand_lists(found[2], lists))
        else:
            others.append(line)
    return lists, " ".join(others).strip()


def _as_alternatives(text: str) -> str:
    """Where commas part the items, spaces do not."""
    if "," not in re.sub(_QUOTED, "", text):
        return "|".join(_ITEM.findall(text))
    items = filter(None, map(str.strip, _ITEM_WITH_SPACES.findall(text)))
    return "|".join(item if re.search(r'["|\[<>]', item) else write_values([item]) for item in items)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """A line that ends in a backslash goes on in the next."""
    parts: list[str] = []
    for number, line in enumerate([*map(str.strip, text.split("\n")), ""], start=1):
        if not line.startswith("#"):
            parts.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            if statement := " ".join(parts).strip():
                yield number - len(parts) + 1, statement
            parts = []
