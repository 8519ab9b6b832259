"""A pattern: a small tree of tests on words, joined by graph edges or by distances in the sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import count
from typing import NamedTuple

from aetio.syntax.graph import UP


class Constraint(NamedTuple):
    """`field` is lemma, word, tag, entity, name, or term for "lemma or word". A tag may end in `*`."""

    field: str
    values: frozenset[str]
    is_negated: bool = False


Test = frozenset[Constraint]


def names_words(test: Test) -> bool:
    """Whether only words that it lists can pass."""
    return any(constraint.field not in ("tag", "entity") and not constraint.is_negated for constraint in test)


@dataclass(frozen=True)
class Arcs:
    """Edges with one of these label codes. Those in `unless_derived` must be the parser's own arcs."""

    labels: frozenset[int]
    unless_derived: frozenset[int] = frozenset()

    def reversed(self) -> "Arcs":
        return Arcs(*(frozenset(code ^ UP for code in codes) for codes in (self.labels, self.unless_derived)))


@dataclass(frozen=True)
class Distance:
    """From `least` to `most` tokens to the right, in the same sentence. Negative is to the left."""

    least: int
    most: int

    def reversed(self) -> "Distance":
        return Distance(-self.most, -self.least)


Step = Arcs | Distance
UNBOUNDED = 1 << 31
ANYWHERE = Distance(-UNBOUNDED, UNBOUNDED)


class Need(Enum):
    REQUIRED = auto()
    OPTIONAL = auto()
    FORBIDDEN = auto()


@dataclass(frozen=True)
class Link:
    step: Step
    node: "Node"
    need: Need = Need.REQUIRED


@dataclass(frozen=True)
class Node:
    """A node with its links is a whole pattern. `capture` is its name in a match, or empty."""

    capture: str
    test: Test
    links: tuple[Link, ...] = ()
    #: Whether a search shows the capture with the rest of its noun phrase.
    expands: bool = False

    def walk(self, *needs: Need) -> Iterator["Node"]:
        """This node, and those that links with these needs lead to."""
        yield self
        for link in self.links:
            if link.need in needs:
                yield from link.node.walk(*needs)

    @cached_property
    def required(self) -> list["Node"]:
        return list(self.walk(Need.REQUIRED))

    @cached_property
    def captures(self) -> list[str]:
        return [node.capture for node in self.walk(Need.REQUIRED, Need.OPTIONAL) if node.capture]


def with_all_captured(root: Node) -> Node:
    """Its other required words get numbers, which cannot clash with names: those start with a letter."""
    numbers = count()

    def captured(node: Node) -> Node:
        links = tuple(
            replace(link, node=captured(link.node)) if link.need is Need.REQUIRED else link
            for link in node.links
        )
        return replace(node, capture=node.capture or str(next(numbers)), links=links)

    return captured(root)
