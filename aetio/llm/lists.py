"""Read a list as models write it: with Markdown, numbering, explanations and literal "\\n"."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from aetio.llm.messages import without_thoughts

_LONGEST_LINE = 2000
# A bullet, a number or both, as in "- ", "1.", "(1)", "+1", "'+1'", "1. +", "1.2.", "a)" and "IV.".
_MARKER = re.compile(
    r"(?:[-*•–+·] +(?!\d+[.):] ))?"
    r"(?:\+?\d\d?\.\d\d?\. "
    r"|(?:[-*•] )?['\"]?[+#] ?(\d{1,3})\b['\".):]*|(?:[-*•] )?\(?(\d{1,3})(?:[.):]+(?!\d)| -|\ufe0f?\u20e3)"
    r"|\(?[a-zA-Z]\) |[IVX]{1,4}\. (?=[A-Z])|[a-h]\. )? *(?:\+ ?(?=\w))?"
)
_NUMBER_IN_LINE = re.compile(r"(?<!\S)\+?\(?(\d{1,2})[.)] ")
_JSON_LIST = re.compile(r'\[\s*("[^"\n]*"(?:\s*,\s*"[^"\n]*")*)\s*\]')
_NAMED_IN_JSON = re.compile(r'"(?:name|diagnosis|disease|condition|cause)": *"([^"]*)"', re.I)
_NAMING_HEADER = re.compile(
    r"\b(?:diagnos[ie]s|differential|conditions?|diseases?|causes?|etiology|name)\b", re.I
)
_EMPHASIS = re.compile(r"\*\*|__|`|(?<!\S)\*(?=\w)|(?<=\S)\*(?!\w)")
_BOLD_NAME = re.compile(r"\*\*([^*]+)\*\*(?= +(?:[A-Z]|(?:is|are|can|may|which|because)\b))")
# An explanation starts at one of these, outside brackets.
_BREAK = re.compile(r"(?::(?!\S)| [-–—]+ |—|(?<=[a-z)]{3})\. (?=[A-Z]))(?![^()]*\))")


class Item(NamedTuple):
    """`rest` is what follows the name, and `number` is None after a bullet or nothing."""

    name: str
    rest: str
    indent: int
    number: int | None
    is_marked: bool
    is_heading: bool


def read_items(text: str) -> list[Item]:
    """One for each line with a letter in it, preambles included."""
    text = re.sub(r"(?m)^```\w*", "", without_thoughts(text).replace("\\n", "\n"))
    if text.lstrip().startswith(("[", "{")):
        strings = re.findall('"([^"]*)"', "".join(_JSON_LIST.findall(text)[:1]))
        text = "\n".join(f"- {name}" for name in _NAMED_IN_JSON.findall(text) or strings) or text
    lines = (piece for line in _without_tables(text.splitlines()) for piece in _unfolded(line))
    return [_item(line[:_LONGEST_LINE]) for line in lines if re.search(r"[^\W\d_]", line)]


def plain_item(name: str) -> Item:
    return Item(name, "", 0, None, False, False)


def _without_tables(lines: list[str]) -> Iterator[str]:
    """A row gives the cell under the header that names, or else its first cell of text."""
    for is_table, run in groupby(lines, lambda line: line.lstrip().startswith("|")):
        if not is_table:
            yield from run
            continue
        header, *rows = (line.split("|") for line in run)
        column = next((at for at, title in enumerate(header) if _NAMING_HEADER.search(title)), 0)
        for row in rows:
            yield "- " + next((cell.strip() for cell in row[column:] if re.search("[A-Za-z]{3}", cell)), "")


def _unfolded(line: str) -> list[str]:
    """One line may hold "1. A 2. B 3. C"."""
    starts: list[int] = []
    for found in _NUMBER_IN_LINE.finditer(line):
        starts += [found.start()] * (int(found[1]) == len(starts) + 1)
    if len(starts) < 2 or re.search(r"(?i)(?:type|grade|stage|trisomy) $", line[: starts[1]]):
        return [line]
    return [line[start:end] for start, end in pairwise([0, *starts, len(line)])]


def _item(line: str) -> Item:
    indent, has_hash = (
        len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()),
        re.match(r"\s*#+(?![#\d])", line) is not None,
    )
    plain = " ".join(
        re.sub(r"^(?:\s|>|#(?!\d))+", "", _EMPHASIS.sub("", _BOLD_NAME.sub(r"\1:", line))).split()
    )
    marker = _MARKER.match(plain)
    assert marker
    name, *rest = _BREAK.split(plain[marker.end() :], maxsplit=1)
    number = marker[1] or marker[2]
    is_heading = has_hash or plain.endswith(":") or (not marker[0] and line.strip().endswith("**"))
    return Item(
        name.strip(' ,;.:"“”[]'),
        "".join(rest).strip(),
        indent,
        int(number) if number else None,
        bool(marker[0].strip()),
        is_heading,
    )
