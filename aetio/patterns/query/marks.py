"""What can stand before a word in a query: `?`, `!`, `<>`, `name:` and `$`."""

import re
from dataclasses import dataclass

from aetio.patterns.pattern import Need, Node, Test
from aetio.patterns.scanner import Scanner

_MARKS = r"""
    (?: (?P<need>[?!]|(?<!\S)-) (?=[\w"\[<:$]) )?
    (?P<expands><>)?
    (?: (?P<name>[^\W\d]\w*)? (?P<colon>:) (?=[\w"\[*$]) )?
    (?P<anchor>\$)?
"""
_NEEDS = {None: Need.REQUIRED, "?": Need.OPTIONAL, "!": Need.FORBIDDEN, "-": Need.FORBIDDEN}


@dataclass(frozen=True)
class Marks:
    """`at` is the place in the query."""

    at: int
    need: Need
    expands: bool
    captures: bool
    name: str
    is_anchor: bool
    is_marked: bool


class MarkReader(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._names: set[str] = set()

    def marks(self) -> Marks:
        found = self.take_here(_MARKS)
        assert found
        need, expands = _NEEDS[found["need"]], bool(found["expands"])
        captures = expands or bool(found["colon"])
        if captures and need is Need.FORBIDDEN:
            self.fail(
                'A word that must not be there cannot be captured. Remove the "!" or the capture.',
                found.start(),
            )
        if stray := self.take_here(r"(?:[wlte]|word|lemma|tag|entity)!?=[A-Za-z][^\s\]]*"):
            self.fail(f"Put a test in square brackets: [{stray[0]}]", stray.start())
        name = found["name"] or ""
        if name == "year" and self.take_here(r"(?=\d)"):
            self.fail(
                "A name before a colon captures a word. For years, use the filters: --since, --until.",
                found.start(),
            )
        return Marks(found.start(), need, expands, captures, name, bool(found["anchor"]), bool(found[0]))

    def node(self, marks: Marks, test: Test, word: str) -> Node:
        """A capture without a name is named after its word."""
        if marks.name in self._names:
            self.fail(f"The name {marks.name!r} is used twice. Change one.", marks.at)
        name = marks.name
        if marks.captures and not name:
            name = stem = re.sub(r"^[\d_]+", "", re.sub(r"\W+", "_", word.lower())).strip("_") or "word"
            number = 1
            while name in self._names:
                name = f"{stem}{(number := number + 1)}"
        self._names.update(filter(None, [name]))
        return Node(name, test, (), marks.expands)
