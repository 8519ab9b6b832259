"""The geometry of an arc diagram of a parse or a pattern. A template turns it into SVG."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from aetio.errors import LimitError
from aetio.patterns.notation import parse_pattern, write_step
from aetio.patterns.pattern import ANYWHERE, UNBOUNDED, Distance, Link, Need, Node
from aetio.patterns.query.documents import Parse
from aetio.patterns.word_notation import write_values
from aetio.word_lists import read_rows

_MEANINGS = dict(read_rows(Path(__file__).with_name("labels.tsv")))
_MOST_WORDS, _LONGEST_TEXT = 400, 30
# In pixels. The widths are those of the stylesheet's monospaced letters.
_LETTER, _LABEL_LETTER, _GAP, _LEVEL, _BOX, _CORNER = 8, 6.7, 14, 24, 44, 7


class Box(NamedTuple):
    above: str
    below: str
    style: str


class Arc(NamedTuple):
    """One whose style is "implied" runs under the words."""

    origin: int
    target: int
    label: str
    style: str


class PlacedArc(NamedTuple):
    line: str
    arrow: str
    x: float
    y: float
    label: str
    style: str

    @property
    def width(self) -> float:
        return len(self.label) * _LABEL_LETTER + 4


@dataclass(frozen=True)
class Diagram:
    """Each box comes with its middle and its width."""

    width: float
    height: float
    top: float
    boxes: list[tuple[Box, float, float]]
    arcs: list[PlacedArc]
    legend: dict[str, str]
    text: str


def draw_parse(parse: Parse) -> Diagram:
    if len(parse.words) > _MOST_WORDS:
        raise LimitError("size", f"The sentence is over the size limit of {_MOST_WORDS} words for a drawing.")
    boxes = [Box(_short(word), tag, "word") for word, tag in zip(parse.words, parse.tags, strict=True)]
    return _place(
        boxes, [Arc(head, token, label, "implied" * is_added) for head, label, token, is_added in parse.edges]
    )


def draw_pattern(pattern: str, captures: list[str]) -> Diagram:
    boxes: list[Box] = []
    arcs: list[Arc] = []

    def add(node: Node, need: Need) -> int:
        place = len(boxes)
        tests = [_describe(*constraint) for constraint in sorted(node.test, key=lambda one: one.field)]
        style = f"slot-{captures.index(node.capture) % 4}" if node.capture else "word"
        if node.capture:
            boxes.append(Box(node.capture, _short(", ".join(filter(None, tests)) or "anything"), style))
        else:
            notes = {Need.OPTIONAL: "optional", Need.FORBIDDEN: "must not be there"}
            boxes.append(
                Box(_short(", ".join(filter(None, tests)) or "any word"), notes.get(need, ""), style)
            )
        arcs.extend(_arc(place, add(link.node, link.need), link) for link in node.links)
        return place

    add(parse_pattern(pattern), Need.REQUIRED)
    return _place(boxes, arcs)


def _describe(field: str, values: frozenset[str], is_negated: bool) -> str:
    if field == "tag" and values <= {"WDT", "WP"}:
        return ""
    text = "noun" if values == {"NN*", "FW"} else write_values(values, field == "tag")
    return "not " * is_negated + text


def _arc(origin: int, target: int, link: Link) -> Arc:
    style, step = link.need.name.lower(), link.step
    if isinstance(step, Distance):
        named = {ANYWHERE: "same sentence", Distance(1, 1): "next", Distance(1, UNBOUNDED): "later"}
        return Arc(origin, target, named.get(step, f"{write_step(step)[1:]} words on"), style)
    text = write_step(step)
    if ">" not in text:
        origin, target = target, origin
    return Arc(
        origin,
        target,
        _short(text if "<" in text and ">" in text else text.translate({60: "", 62: ""}) or "any edge"),
        style,
    )


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 1]}…"


def _place(boxes: list[Box], arcs: list[Arc]) -> Diagram:
    widths = [max(len(box.above) * _LETTER, len(box.below) * _LABEL_LETTER) + _GAP for box in boxes]
    middles: list[float] = []
    for at, width in enumerate(widths):
        ending = (arc for arc in arcs if max(arc[:2]) == at)
        room = [middles[min(arc[:2])] + len(arc.label) * _LABEL_LETTER + 3 * _GAP for arc in ending]
        middles.append(max([(middles[-1] + widths[at - 1] / 2 + _GAP / 2 if at else 2) + width / 2, *room]))
    # For each side, how many arcs pass over the gap after each word.
    heights, levels = {True: [0] * len(boxes), False: [0] * len(boxes)}, []
    for arc in sorted(arcs, key=lambda arc: abs(arc.origin - arc.target)):
        (left, right), side = sorted(arc[:2]), heights[arc.style == "implied"]
        side[left:right] = [max(side[left:right]) + 1] * (right - left)
        levels.append((arc, side[left]))
    top = max(heights[False]) * _LEVEL + _GAP
    names = {name for arc in arcs for name in arc.label.split("|")}
    legend = {
        name: _MEANINGS.get(name) or f"through “{name[5:].replace('_', ' ')}”"
        for name in sorted(names)
        if name in _MEANINGS or name.startswith("nmod_")
    }
    return Diagram(
        middles[-1] + widths[-1] / 2 + 2,
        top + _BOX + max(heights[True]) * _LEVEL + _GAP,
        top,
        list(zip(boxes, middles, widths, strict=True)),
        [_route(arc, level, middles, top) for arc, level in levels],
        legend,
        "; ".join(f"{boxes[arc.origin].above}, {arc.label}, {boxes[arc.target].above}" for arc in arcs)
        or boxes[0].above,
    )


def _route(arc: Arc, level: int, middles: list[float], top: float) -> PlacedArc:
    way, down = (1 if arc.origin < arc.target else -1), (1 if arc.style == "implied" else -1)
    # A higher arc leaves nearer the middle of its word, so that arcs from one word do not cross.
    start, end = middles[arc.origin] + way * max(12 - 2 * level, 4), middles[arc.target]
    base = top + _BOX * (down > 0)
    y = base + down * level * _LEVEL
    bend = y - down * _CORNER
    line = (
        f"M{start:.0f} {base}V{bend}Q{start:.0f} {y} {start + way * _CORNER:.0f} {y}"
        f"H{end - way * _CORNER:.0f}Q{end:.0f} {y} {end:.0f} {bend}V{base}"
    )
    return PlacedArc(line, f"M{end:.0f} {base}l-4 {7 * down}h8z", (start + end) / 2, y, arc.label, arc.style)
