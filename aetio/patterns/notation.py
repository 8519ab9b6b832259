"""Read and write the pattern notation, which docs/patterns.md describes."""

import re
from collections.abc import Mapping

from aetio.patterns.pattern import ANYWHERE, UNBOUNDED, Arcs, Distance, Link, Need, Node, Step
from aetio.patterns.scanner import Scanner, hint
from aetio.patterns.word_notation import read_test, write_test
from aetio.syntax.content_tree import GRAPH_LABELS, PREPOSITIONAL
from aetio.syntax.graph import UP

MOST_NODES = 40
FARTHEST = 50
# Lists can name other lists, so without a limit a short file could expand to gigabytes.
LONGEST_TEXT = 100_000
_LIST = re.compile(r"\{([\w-]+)\}")
_ARC = r"(?!<>)([<>])([\w*]*)(!)?"
_NEEDS = {"(": Need.REQUIRED, "?(": Need.OPTIONAL, "!(": Need.FORBIDDEN}
_OPENINGS = {need: opening for opening, need in _NEEDS.items()}


def parse_pattern(text: str, lists: Mapping[str, str] | None = None) -> Node:
    """`{name}` in the text stands for `lists[name]`."""
    return _Reader(expand_lists(text, lists or {})).pattern()


def expand_lists(text: str, lists: Mapping[str, str]) -> str:
    size = len(text)
    for found in _LIST.finditer(text):
        if found[1] not in lists:
            advice = (
                hint(found[1], lists) or f" Define it first, on a line of its own: {found[0]} = one other"
            )
            Scanner(text).fail(f"There is no list {found[0]}.{advice}", found.start())
        size += len(lists[found[1]])
    if size > LONGEST_TEXT:
        Scanner(text).fail(f"With its lists, this has more than {LONGEST_TEXT:,} characters.")
    return _LIST.sub(lambda found: lists[found[1]], text)


def write_pattern(node: Node) -> str:
    """One spelling for each pattern, which `parse_pattern` reads back."""
    parts = [f"{'<>' * node.expands}{node.capture}{':' * bool(node.capture)}{write_test(node.test)}"]
    for place, link in enumerate(node.links, start=1):
        text = f"{write_step(link.step)} {write_pattern(link.node)}"
        goes_on = place == len(node.links) and link.need is Need.REQUIRED
        parts.append(text if goes_on else f"{_OPENINGS[link.need]}{text})")
    return " ".join(parts)


def write_step(step: Step) -> str:
    if isinstance(step, Distance):
        most = "" if step.most == step.least else ".." if step.most == UNBOUNDED else f"..{step.most}"
        return "@*" if step == ANYWHERE else f"@{step.least}{most}"
    parts = []
    for mark, codes in (("", step.labels - step.unless_derived), ("!", step.unless_derived)):
        for arrow, offset in ((">", 0), ("<", UP)):
            own = {code - offset for code in codes if 0 <= code - offset < UP}
            if len(own) == len(GRAPH_LABELS):
                names = [""]
            elif own.issuperset(PREPOSITIONAL):
                names = ["nmod*", *(GRAPH_LABELS[code] for code in sorted(own.difference(PREPOSITIONAL)))]
            else:
                names = [GRAPH_LABELS[code] for code in sorted(own)]
            parts += [f"{arrow}{name}{mark}" for name in names]
    return "|".join(parts)


class _Reader(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._nodes = 0
        self._captures: set[str] = set()

    def pattern(self) -> Node:
        root = self._chain(is_forbidden=False)
        if not self.take("$"):
            self.fail("This bracket closes nothing.")
        return root

    def _chain(self, is_forbidden: bool) -> Node:
        self._nodes += 1
        if self._nodes > MOST_NODES:
            self.fail(f"A pattern can have at most {MOST_NODES} words.")
        expands = self.take("<>")
        capture = self._capture(is_forbidden)
        if expands and not capture:
            self.fail("<> widens a capture, so a name must follow it: <>cause:[]", expands.start())
        test = read_test(self)
        return Node(capture, test, self._links(is_forbidden), bool(expands))

    def _links(self, is_forbidden: bool) -> tuple[Link, ...]:
        links = []
        while opening := self.take(r"[?!]?\("):
            need = _NEEDS[opening[0]]
            links.append(Link(self._step(), self._chain(is_forbidden or need is Need.FORBIDDEN), need))
            if not self.take(r"\)"):
                self.fail('A ")" is missing.')
        if not self.take(r"(?=\)|$)"):
            links.append(Link(self._step(), self._chain(is_forbidden)))
        return tuple(links)

    def _capture(self, is_forbidden: bool) -> str:
        found = self.take(r"([^\W\d]\w*):")
        if not found:
            return ""
        if is_forbidden or found[1] in self._captures:
            cause = "is in a branch that must not match" if is_forbidden else "is used twice"
            self.fail(f"The name {found[1]!r} {cause}.", found.start())
        self._captures.add(found[1])
        return found[1]

    def _step(self) -> Step:
        if self.take(r"@\*"):
            return ANYWHERE
        if found := self.take(r"@(-?\d{1,6})(\.\.(-?\d{1,6})?)?"):
            least, most = int(found[1]), int(found[3] or found[1])
            if not -FARTHEST <= least <= most <= FARTHEST:
                self.fail(f"Distances go from -{FARTHEST} to {FARTHEST}, the lesser first.", found.start())
            return Distance(least, UNBOUNDED if found[2] == ".." else most)
        anywhere: set[int] = set()
        in_tree: set[int] = set()
        while found := self.take(rf"\|{_ARC}" if anywhere | in_tree else _ARC):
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
            self.fail(f"There is no edge label {label!r}.{hint(label, GRAPH_LABELS)}", found.start(2))
        return list(map(GRAPH_LABELS.index, names))
