"""Read the pattern notation, which docs/patterns.md describes."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NoReturn

from aetio.errors import AetioError
from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.pattern import Arcs, Constraint, Distance, Link, Need, Node, Step
from aetio.syntax.content_tree import GRAPH_LABELS
from aetio.syntax.graph import UP

MOST_NODES = 40
FARTHEST = 50
_VALUE = r"""(?: "(?:[^"\s]|"")+" | [\w'’.+/-]+ \*? )"""
_VALUES = rf"{_VALUE} (?: \| {_VALUE} )*"
_ARC = r"([<>])([\w*]*)(!)?"
_FIELDS = ("lemma", "word", "tag", "entity")
_NEEDS = {"(": Need.REQUIRED, "?(": Need.OPTIONAL, "!(": Need.FORBIDDEN}


def parse_pattern(text: str, lists: Mapping[str, str] | None = None) -> Node:
    """`{name}` in the text stands for `lists[name]`."""
    return _Reader(expand_lists(text, lists or {})).pattern()


def expand_lists(text: str, lists: Mapping[str, str]) -> str:
    def expansion(found: re.Match[str]) -> str:
        if found[1] not in lists:
            raise AetioError(f"There is no list {found[0]} above this line.{_hint(found[1], list(lists))}")
        return lists[found[1]]

    return re.sub(r"\{([\w-]+)\}", expansion, text)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._at, self._nodes = text, 0, 0
        self._captures: set[str] = set()

    def pattern(self) -> Node:
        root = self._chain(is_forbidden=False)
        if not self._take("$"):
            self._fail("This bracket closes nothing.")
        return root

    def _chain(self, is_forbidden: bool) -> Node:
        self._nodes += 1
        if self._nodes > MOST_NODES:
            self._fail(f"A pattern can have at most {MOST_NODES} words.")
        capture = self._capture(is_forbidden)
        test = self._test()
        return Node(capture, test, self._links(is_forbidden))

    def _links(self, is_forbidden: bool) -> tuple[Link, ...]:
        links = []
        while opening := self._take(r"[?!]?\("):
            need = _NEEDS[opening[0]]
            links.append(Link(self._step(), self._chain(is_forbidden or need is Need.FORBIDDEN), need))
            if not self._take(r"\)"):
                self._fail('A ")" is missing.')
        if not self._take(r"(?=\)|$)"):
            links.append(Link(self._step(), self._chain(is_forbidden)))
        return tuple(links)

    def _capture(self, is_forbidden: bool) -> str:
        found = self._take(r"([A-Za-z_]\w*):")
        if not found:
            return ""
        if is_forbidden or found[1] in self._captures:
            cause = "is in a branch that must not match" if is_forbidden else "is used twice"
            self._fail(f"The name {found[1]!r} {cause}.", found.start())
        self._captures.add(found[1])
        return found[1]

    def _test(self) -> frozenset[Constraint]:
        if not self._take(r"\["):
            return frozenset([Constraint("term", self._values("term"))])
        constraints: list[Constraint] = []
        while not self._take(r"\]"):
            found = self._take(r"&?\s*(\w+)\s*(!?=)" if constraints else r"(\w+)\s*(!?=)")
            if not found:
                self._fail('Expected a test such as lemma=cause, or "]".')
            if found[1] not in _FIELDS:
                self._fail(f"There is no field {found[1]!r}. Use lemma, word, tag or entity.", found.start(1))
            constraints.append(Constraint(found[1], self._values(found[1]), found[2] == "!="))
        return frozenset(constraints)

    def _values(self, field: str) -> frozenset[str]:
        found = self._take(_VALUES)
        if not found:
            self._fail('Expected a word, or [] for any word. Put punctuation in quotes: ","')
        values = re.findall(_VALUE, found[0], re.VERBOSE)
        if field != "tag" and any(value.endswith("*") for value in values):
            self._fail("Only a tag can end in *. List the words: cause|caused", found.start())
        plain = (value[1:-1].replace('""', '"') if value[0] == '"' else value for value in values)
        folded = frozenset(map(str.upper if field == "tag" else str.lower, plain))
        if field == "entity" and not folded.issubset(ENTITY_TYPES):
            self._fail(f"The entity types are {', '.join(ENTITY_TYPES)}.", found.start())
        return folded

    def _step(self) -> Step:
        if found := self._take(r"@(-?\d{1,6})(?:\.\.(-?\d{1,6}))?"):
            least, most = int(found[1]), int(found[2] or found[1])
            if not -FARTHEST <= least <= most <= FARTHEST:
                self._fail(f"Distances go from -{FARTHEST} to {FARTHEST}, the lesser first.", found.start())
            return Distance(least, most)
        anywhere: set[int] = set()
        in_tree: set[int] = set()
        while found := self._take(rf"\|{_ARC}" if anywhere | in_tree else _ARC):
            codes = {code + UP * (found[1] == "<") for code in self._label_codes(found)}
            (in_tree if found[3] else anywhere).update(codes)
        if anywhere | in_tree:
            return Arcs(frozenset(anywhere | in_tree), frozenset(in_tree - anywhere))
        return Distance(1, 1)

    def _label_codes(self, found: re.Match[str]) -> list[int]:
        label = found[2] or "*"
        names = [
            name
            for name in GRAPH_LABELS
            if name == label or (label[-1] == "*" and name.startswith(label[:-1]))
        ]
        if not names:
            self._fail(f"There is no edge label {label!r}.{_hint(label, GRAPH_LABELS)}", found.start(2))
        return list(map(GRAPH_LABELS.index, names))

    def _take(self, expression: str) -> re.Match[str] | None:
        while self._text[self._at : self._at + 1].isspace():
            self._at += 1
        found = re.compile(expression, re.VERBOSE).match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def _fail(self, message: str, at: int | None = None) -> NoReturn:
        at = self._at if at is None else at
        start = max(at - 50, 0)
        shown = self._text[start : at + 30].replace("\t", " ")
        raise AetioError(f"{message}\n  {shown}\n  {' ' * (at - start)}^")


def _hint(name: str, known: list[str]) -> str:
    return "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1))
