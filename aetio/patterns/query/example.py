"""Queries by example: a sentence is parsed, and the paths between its marked words become the pattern."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from aetio.normalizer import CONDITIONS, Kind, default_vocabulary
from aetio.patterns.look_up import phrase_heads
from aetio.patterns.notation import MOST_NODES
from aetio.patterns.pattern import Arcs, Constraint, Distance, Link, Need, Node, Step, Test
from aetio.patterns.query.marks import MarkReader, Marks
from aetio.patterns.query.paths import SentenceGraph, sentence_graphs
from aetio.patterns.word_notation import read_constraints
from aetio.syntax.content_tree import GRAPH_LABELS, PREPOSITIONAL
from aetio.syntax.graph import UP, derive_graph
from aetio.syntax.lemmas import lemmatize
from aetio.syntax.parser import Parser
from aetio.syntax.trees import Form

_LONGEST_EXAMPLE = 100
# In "drug-effect:fever" the hyphen is the sentence's, and the capture is a word of its own.
_WORD = r"""\w++ (?: [-'’./] \w++ (?!:\S) )*+"""
_ONE = rf""" "\s*+[^"]++" | {_WORD} | [,;:()-] """
# The graph gives a relative pronoun's role to its noun as well, and that is the one to capture.
_NO_PRONOUN = frozenset([Constraint("tag", frozenset(["WDT", "WP"]), is_negated=True)])


@dataclass(frozen=True)
class _Marked:
    """`start` and `end` are in the sentence without its marks."""

    marks: Marks
    constraints: Test
    start: int
    end: int
    #: The word, and any that may stand in its place.
    words: list[str]


def read_example(text: str, parser: Parser) -> Node:
    reader = MarkReader(text)
    sentence, marked = _without_marks(reader)
    tokens = parser.tokenize(sentence)
    if len(tokens) > _LONGEST_EXAMPLE:
        reader.fail(f"An example can have at most {_LONGEST_EXAMPLE} words. Use a shorter sentence.")
    if not any(word.marks.need is Need.REQUIRED for word in marked):
        reader.fail("Mark the words that matter: $word must be there, and :word is a blank to fill.", 0)
    forest = parser.parse_tokens([tokens])
    (graph,) = sentence_graphs(forest, derive_graph(forest))
    starts, steps = list(accumulate(map(len, tokens), initial=0)), forest.head - np.arange(len(tokens))
    nodes: dict[int, tuple[Node, Need]] = {}
    for word in marked:
        first = bisect_right(starts, word.start) - 1
        forms = graph.forms[first : bisect_left(starts, word.end)]
        head = int(phrase_heads(steps, np.array([first]), [form.word.lower() for form in forms])[0])
        test = _test(reader, word, graph.forms[head])
        nodes[head] = reader.node(word.marks, test, word.words[0]), word.marks.need
    pattern = _Tree(graph, nodes).pattern()
    if len(list(pattern.walk(*Need))) > MOST_NODES:
        reader.fail(f"A query can join at most {MOST_NODES} words. Mark fewer.", 0)
    return pattern


def _without_marks(reader: MarkReader) -> tuple[str, list[_Marked]]:
    sentence, marked = "", []
    while reader.at < len(reader.text):
        marks = reader.marks()
        constraints = read_constraints(reader, by_example=True) if reader.take_here(r"\[") else None
        if not marks.is_marked and constraints is None and not reader.take_here(rf"(?=(?:{_ONE})\|)"):
            plain = reader.take_here(rf"{_WORD}|[\s\S]")
            sentence += plain[0] if plain else ""
            continue
        found = reader.take_here(rf"(?:{_ONE}) (?:\|(?:{_ONE}))*")
        if not found:
            reader.fail(
                "A word of the example sentence must follow, with no space: cause:[entity=disease]gout"
            )
        words = [" ".join(word.strip('"').split()) for word in re.findall(_ONE, found[0], re.VERBOSE)]
        marked.append(
            _Marked(marks, constraints or frozenset(), len(sentence), len(sentence) + len(words[0]), words)
        )
        sentence += words[0]
    return sentence, marked


def _test(reader: MarkReader, word: _Marked, head: Form) -> Test:
    texts = [text.lower() for text in word.words]
    if not word.constraints:
        if word.marks.captures and not word.marks.is_anchor:
            return frozenset([Constraint("term", frozenset(texts))]) if texts[1:] else _NO_PRONOUN
        return frozenset([Constraint("word", frozenset(texts))])
    lemmas = [head.lemma, *(lemmatize(text, head.tag) for text in texts[1:])]
    own = {"word": texts, "name": texts, "lemma": lemmas, "tag": [head.tag], "entity": _types(word.words[0])}
    if any(not one.values and not own[one.field] for one in word.constraints):
        reader.fail(
            f"The vocabulary has no type for {word.words[0]!r}. Name one: [entity=disease]", word.marks.at
        )
    test = {one._replace(values=one.values or frozenset(own[one.field])) for one in word.constraints}
    if texts[1:] and all(one.values or one.field in ("tag", "entity") for one in word.constraints):
        test.add(Constraint("word", frozenset(texts)))
    return frozenset(test)


def _types(name: str) -> list[str]:
    concept = default_vocabulary().lookup(name)
    if not concept or concept.kind is Kind.ANATOMY:
        return []
    return [kind.value for kind in (CONDITIONS if concept.kind in CONDITIONS else [concept.kind])]


class _Tree:
    """The marked words, and whichever others join them. Those can be any word."""

    def __init__(self, graph: SentenceGraph, marked: dict[int, tuple[Node, Need]]) -> None:
        self._graph, self._marked = graph, marked
        self._root, *others = sorted(marked, key=lambda token: (marked[token][1] is not Need.REQUIRED, token))
        #: For each token, the one that it hangs from, and how.
        self._above: dict[int, tuple[int, Step, Need]] = {}
        for token in others:
            self._join(token)
        for token in others:
            self._fold_preposition(token)

    def pattern(self, token: int | None = None) -> Node:
        token = self._root if token is None else token
        links = tuple(
            Link(step, self.pattern(below), need)
            for below, (above, step, need) in sorted(self._above.items())
            if above == token
        )
        return replace(
            self._marked[token][0] if token in self._marked else Node("", frozenset()), links=links
        )

    def _join(self, token: int) -> None:
        if token in self._above:
            return
        need = self._marked[token][1]
        required = {self._root, *(other for other in self._above if self._is_required(other))}
        path = self._graph.shortest_path(required, token)
        if not path:
            nearest = min(required, key=lambda other: (abs(other - token), other))
            self._above[token] = nearest, Distance(token - nearest, token - nearest), need
        for above, below in pairwise(path):
            step = Arcs(frozenset([self._graph.arc(above, below)]))
            self._above.setdefault(below, (above, step, need if above == path[0] else Need.REQUIRED))

    def _is_required(self, token: int) -> bool:
        return token == self._root or (
            self._above[token][2] is Need.REQUIRED and self._is_required(self._above[token][0])
        )

    def _fold_preposition(self, token: int) -> None:
        """An edge's label already names the "by" of "by X", and unlike the word it reaches "X or Y" too."""
        noun, step, need = self._above[token]
        if step != Arcs(frozenset([GRAPH_LABELS.index("case")])) or need is not Need.REQUIRED:
            return
        node, word = self._marked[token][0], self._graph.forms[token].word.lower()
        is_as_written = not node.capture and all(
            one.values == {word} and not one.is_negated for one in node.test
        )
        for below, (above, arcs, its_need) in list(self._above.items()):
            code = min(arcs.labels) if isinstance(arcs, Arcs) else 0
            if code % UP in PREPOSITIONAL and noun == (below if code < UP else above):
                if not is_as_written:
                    any_preposition = frozenset(label + code - code % UP for label in PREPOSITIONAL)
                    self._above[below] = above, Arcs(any_preposition), its_need
                elif word in GRAPH_LABELS[code % UP].split("_"):
                    self._above.pop(token, None)
