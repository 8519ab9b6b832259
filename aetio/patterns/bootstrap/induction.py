"""From the sentences that hold both names of a seed to patterns: the shortest path between the two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aetio.arrays import Ints
from aetio.deadline import check_deadline
from aetio.index.segment import Segment
from aetio.patterns.bootstrap.records import BLANK, NOUN_TAGS, SLOTS, Seed, Slots, Wording
from aetio.patterns.bootstrap.wording import word_match
from aetio.patterns.pattern import Arcs, Constraint, Distance, Link, Node, Step, Test
from aetio.patterns.query.paths import SentenceGraph, stored_graphs
from aetio.syntax.content_tree import LABELS, PREPOSITIONAL, PREPOSITIONS
from aetio.syntax.graph import UP

_MOST_EDGES = 4
#: In place of an edge's code.
_NEXT_WORD, _WORD_BEFORE = -1, -2
_BY_ORDER = {_NEXT_WORD: Distance(1, 1), _WORD_BEFORE: Distance(-1, -1)}
_CASE = LABELS["case"]
_TWO_WORDS = frozenset(tuple(name.split("_")) for name in PREPOSITIONS if "_" in name)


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
    def goes_by_order(self) -> bool:
        return min(self.sightings[0].path.arcs) < 0

    @cached_property
    def wording(self) -> Wording:
        return _commonest(sighting.wording for sighting in self.sightings)

    def pattern(self, slots: Slots) -> Node:
        first, ends = min(self.paths, key=str), self._end_tests(slots)
        tests = [ends[0], *map(_lemma_test, first.lemmas), ends[1]]
        node: Node | None = None
        for place in reversed(range(len(tests))):
            links = [Link(self._step(place), node)] if node else []
            if first.above and first.above[0] == place:
                arcs = Arcs(frozenset(path.above[1] for path in self.paths if path.above))
                links.insert(0, Link(arcs, Node("", _lemma_test(first.above[2]))))
            name = {0: SLOTS[0], len(tests) - 1: SLOTS[1]}.get(place, "")
            node = Node(name, tests[place], tuple(links), expands=bool(name))
        assert node
        return node

    def _step(self, place: int) -> Step:
        codes = frozenset(path.arcs[place] for path in self.paths)
        return _BY_ORDER.get(min(codes)) or Arcs(codes)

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
        paths = (
            (path, word_match(sentence, tokens, blanks)) for path, tokens in _paths(sentence, effect, cause)
        )
        yield [
            Sighting(*found, (first, second)) for found in (*paths, *_by_word_order(sentence, effect, cause))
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
    by_edges = {one.wording for one in candidates.values() if not one.goes_by_order}
    return [one for one in candidates.values() if not (one.goes_by_order and one.wording in by_edges)]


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


def _by_word_order(sentence: SentenceGraph, effect: int, cause: int) -> Iterator[tuple[Path, Wording]]:
    """In "a man with X due to Y", a parser may hang "due to" on the man. That path is too particular."""
    left, right = sorted((effect, cause))
    between = sentence.forms[left + 1 : min(left + 3, right)]
    words = tuple(form.word.lower() for form in between)
    if words in _TWO_WORDS and (right, _CASE, left + 1) in sentence.edges:
        arcs, blanks = (
            ((_NEXT_WORD, _CASE + UP), SLOTS) if left == effect else ((_CASE, _WORD_BEFORE), SLOTS[::-1])
        )
        yield Path(arcs, (between[0].lemma,)), Wording(" ".join([BLANK, *words, BLANK]), blanks)


def _lemma_test(lemma: str) -> Test:
    return frozenset([Constraint("lemma", frozenset([lemma]))])


def _commonest(wordings: Iterable[Wording]) -> Wording:
    counts = Counter(wordings)
    return min(counts, key=lambda wording: (-counts[wording], len(wording.text), wording))
