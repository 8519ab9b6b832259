"""From the sentences that hold both names of a seed to patterns: the shortest path between the two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aetio.arrays import Ints
from aetio.deadline import check_deadline
from aetio.index.segment import Segment
from aetio.patterns.bootstrap.records import NOUN_TAGS, SLOTS, Seed, Slots, Wording
from aetio.patterns.bootstrap.wording import word_match
from aetio.patterns.pattern import Arcs, Constraint, Link, Node, Test
from aetio.patterns.query.paths import SentenceGraph, stored_graphs
from aetio.syntax.content_tree import PREPOSITIONAL
from aetio.syntax.graph import UP

_MOST_EDGES = 4


class Path(NamedTuple):
    """From effect to cause. `above` is the common ancestor: the end below it, their edge, its lemma."""

    arcs: tuple[int, ...]
    lemmas: tuple[str, ...]
    above: tuple[int, int, str] | None = None


class Sighting(NamedTuple):
    """One path in one sentence. `tags` are those of its ends, or empty for a noun."""

    path: Path
    wording: Wording
    tags: tuple[str, str]


@dataclass
class Candidate:
    """Paths that differ only in their edges' labels, and that read the same, are one."""

    paths: set[Path] = field(default_factory=set)
    seeds: set[Seed] = field(default_factory=set)
    sightings: list[Sighting] = field(default_factory=list)

    @property
    def wording(self) -> Wording:
        return _commonest(sighting.wording for sighting in self.sightings)

    def pattern(self, slots: Slots) -> Node:
        first, ends = min(self.paths, key=str), self._end_tests(slots)
        tests = [ends[0], *map(_lemma_test, first.lemmas), ends[1]]
        node: Node | None = None
        for place in reversed(range(len(tests))):
            links = [Link(Arcs(frozenset(path.arcs[place] for path in self.paths)), node)] if node else []
            if first.above and first.above[0] == place:
                arcs = Arcs(frozenset(path.above[1] for path in self.paths if path.above))
                links.insert(0, Link(arcs, Node("", _lemma_test(first.above[2]))))
            name = {0: SLOTS[0], len(tests) - 1: SLOTS[1]}.get(place, "")
            node = Node(name, tests[place], tuple(links), expands=bool(name))
        assert node
        return node

    def _end_tests(self, slots: Slots) -> list[Test]:
        """Nouns, unless the seeds were never tagged as such here."""
        tags = min(sighting.tags for sighting in self.sightings)
        return [
            test or frozenset([Constraint("tag", NOUN_TAGS.union(filter(None, [tag])))])
            for test, tag in zip(slots.tests, tags, strict=True)
        ]


def sight_paths(segment: Segment, effects: Ints, causes: Ints) -> Iterator[list[Sighting]]:
    """For each pair of tokens."""
    sentences = segment.sentence_of(effects)
    ends = (np.array([effects, causes]) - segment.sentence_bounds[sentences]).T.tolist()
    for sentence, (effect, cause) in zip(stored_graphs(segment, sentences), ends, strict=True):
        check_deadline()
        tags = [sentence.forms[token].tag for token in (effect, cause)]
        first, second = ("" if tag.startswith(("NN", "FW")) else tag for tag in tags)
        blanks = dict(zip((effect, cause), SLOTS, strict=True))
        yield [
            Sighting(path, word_match(sentence, tokens, blanks), (first, second))
            for path, tokens in _paths(sentence, effect, cause)
        ]


def gather_candidates(sightings: Iterable[tuple[Seed, Sequence[Sighting]]]) -> list[Candidate]:
    by_path: dict[Path, list[tuple[Seed, Sighting]]] = defaultdict(list)
    for seed, its_sightings in sightings:
        for sighting in its_sightings:
            by_path[sighting.path].append((seed, sighting))
    candidates: dict[object, Candidate] = defaultdict(Candidate)
    for path, found in by_path.items():
        shape = path.lemmas, tuple(arc // UP for arc in path.arcs), path.above and path.above[::2]
        candidate = candidates[shape, _commonest(sighting.wording for _, sighting in found)]
        candidate.paths.add(path)
        candidate.seeds.update(seed for seed, _ in found)
        candidate.sightings += [sighting for _, sighting in found]
    return list(candidates.values())


def _paths(sentence: SentenceGraph, effect: int, cause: int) -> Iterator[tuple[Path, list[int]]]:
    tokens = sentence.shortest_path({effect}, cause)
    if not 2 <= len(tokens) <= _MOST_EDGES + 1:
        return
    arcs = tuple(sentence.arc(*pair) for pair in pairwise(tokens))
    path = Path(arcs, tuple(sentence.forms[token].lemma for token in tokens[1:-1]))
    top = arcs[0] // UP
    ancestor = sentence.governor(tokens[top]) if len(tokens) == 2 else None
    # A bare edge says too little, so the word above both joins it. A preposition can do without.
    if ancestor is None or arcs[0] % UP in PREPOSITIONAL:
        yield path, tokens
    if ancestor is not None and ancestor not in tokens:
        above = top, sentence.arc(tokens[top], ancestor), sentence.forms[ancestor].lemma
        yield path._replace(above=above), [*tokens, ancestor]


def _lemma_test(lemma: str) -> Test:
    return frozenset([Constraint("lemma", frozenset([lemma]))])


def _commonest(wordings: Iterable[Wording]) -> Wording:
    counts = Counter(wordings)
    return min(counts, key=lambda wording: (-counts[wording], len(wording.text), wording))
