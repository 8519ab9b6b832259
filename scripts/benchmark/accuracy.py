"""Parsing and sentence splitting against gold treebanks, and what the parser is worth to extraction."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

import numpy as np

from aetio.syntax.backends import BUILTIN
from aetio.syntax.builtin import BuiltinParser
from aetio.syntax.content_tree import ContentTree
from aetio.syntax.parser import Parser
from aetio.syntax.sentences import split_sentences
from aetio.syntax.trees import Forest, Tree
from scripts.benchmark.report import Row, Setup
from scripts.evaluate import etiologies
from scripts.training.treebanks import attachment_scores, read_treebank

_PARAGRAPH_SENTENCES = 10


def measure(setup: Setup) -> Iterator[Row]:
    from aetio.syntax.spacy_parser import SpacyParser

    craft = read_treebank(setup.data / "gold/craft/dev.conllu.gz")
    genia = read_treebank(setup.data / "gold/genia_ud/test.conllu.gz")
    shipped, peer = BuiltinParser(), SpacyParser(setup.peer)

    model = BuiltinParser(setup.held_out) if setup.held_out else shipped
    caveat = "" if setup.held_out else " (the shipped model has seen these: give --held-out)"
    ours, theirs = (attachment_scores(craft, _parse(parser, craft).trees()) for parser in (model, peer))
    for name in ours:
        yield Row(f"CRAFT dev, {name}{caveat}", f"{ours[name]:.1f}", f"{theirs[name]:.1f}")
    yield Row(
        "GENIA test, content words attached",
        *(_content_attachment(parser, genia) for parser in (shipped, peer)),
    )

    def peer_starts(text: str) -> Iterable[int]:
        return (sentence.start_char for sentence in setup.peer(text).sents)

    def our_starts(text: str) -> Iterable[int]:
        return accumulate(map(len, split_sentences(text)))

    yield Row(
        "CRAFT dev, sentence-boundary F1", _boundary_f1(our_starts, craft), _boundary_f1(peer_starts, craft)
    )

    on_ours, on_theirs = (
        dict(etiologies.measure(setup.data, name)) for name in (BUILTIN, f"spacy:{setup.peer_name}")
    )
    for name in on_ours:
        yield Row(f"causes, {name} (peer: our extractor on its trees)", on_ours[name], on_theirs[name])


def _parse(parser: Parser, gold: list[Tree]) -> Forest:
    return parser.parse_tokens([[form.text for form in tree.forms] for tree in gold])


def _content_attachment(parser: Parser, gold: list[Tree]) -> str:
    """GENIA is in Universal Dependencies, so both sides are brought to one style of tree first."""
    truth, guess = ContentTree(Forest.from_trees(gold)), ContentTree(_parse(parser, gold))
    # One style hangs all conjuncts on the first, and the other hangs each on the one before.
    heads = []
    for tree in (truth, guess):
        head, is_conjunct = tree.head.copy(), tree.is_label("conj")
        while (is_chained := is_conjunct & is_conjunct[head] & (head != tree.head[head])).any():
            head[is_chained] = tree.head[head[is_chained]]
        heads.append(head)
    return f"{100 * np.mean((heads[0] == heads[1])[truth.is_tag('NN', 'VB', 'JJ', 'RB')]):.1f}"


def _boundary_f1(find_starts: Callable[[str], Iterable[int]], gold: list[Tree]) -> str:
    """On running text. Headings have no full stop, so they are left out."""
    sentences = [tree.text + " " for tree in gold if tree.text.rstrip(")]\"'”").endswith((".", "?", "!"))]
    right = total = 0
    for first in range(0, len(sentences), _PARAGRAPH_SENTENCES):
        paragraph = sentences[first : first + _PARAGRAPH_SENTENCES]
        text = "".join(paragraph).rstrip()
        wanted = set(accumulate(map(len, paragraph[:-1])))
        found = set(find_starts(text)) - {0, len(text)}
        right, total = right + len(wanted & found), total + len(wanted) + len(found)
    return f"{200 * right / total:.1f}"
