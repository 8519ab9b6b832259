"""What every back end does: tokens in, one well-formed tree for each sentence out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from aetio.arrays import bounds_of
from aetio.syntax.tokens import split_tokens
from aetio.syntax.trees import Forest

# Arc scores grow with the square of the length, so a longer sentence is parsed in pieces.
LONGEST_PIECE = 256
_PAUSES = frozenset(",;:.")


class Parser(ABC):
    def tokenize(self, sentence: str) -> list[str]:
        """Each token with the white space that follows it."""
        return split_tokens(sentence)

    def parse(self, sentences: Iterable[str]) -> Forest:
        return self.parse_tokens(map(self.tokenize, sentences))

    def parse_tokens(self, sentences: Iterable[list[str]]) -> Forest:
        lengths: list[int] = []
        forest = self._parse_pieces(chain.from_iterable(map(_pieces, noting_lengths(sentences, lengths))))
        return _with_one_root(replace(forest, sentence_bounds=bounds_of(lengths)))

    @abstractmethod
    def _parse_pieces(self, pieces: Iterable[list[str]]) -> Forest:
        """Trees without cycles, with one or more roots in each piece."""


def noting_lengths(runs: Iterable[list[str]], lengths: list[int]) -> Iterator[list[str]]:
    """Tokens that are read as they are made never leave the processor's cache."""
    for tokens in runs:
        lengths.append(len(tokens))
        yield tokens


def _pieces(tokens: list[str]) -> list[list[str]]:
    pieces = []
    start = 0
    while len(tokens) - start > LONGEST_PIECE:
        ends = range(start + LONGEST_PIECE, start + LONGEST_PIECE // 2, -1)
        end = next((end for end in ends if tokens[end - 1].rstrip() in _PAUSES), ends[0])
        pieces.append(tokens[start:end])
        start = end
    return [*pieces, tokens[start:]]


def _with_one_root(forest: Forest) -> Forest:
    """Each further root of a sentence hangs from the one before it. Only a root is labelled root."""
    labels = list(dict.fromkeys([*forest.labels, "root", "dep"]))
    root, dep = labels.index("root"), labels.index("dep")
    head, label = forest.head.copy(), np.where(forest.label == root, dep, forest.label)
    roots = np.flatnonzero(head == np.arange(len(head)))
    further = np.flatnonzero(np.diff(np.searchsorted(forest.sentence_bounds, roots, "right")) == 0)
    label[roots] = root
    head[roots[further + 1]], label[roots[further + 1]] = roots[further], dep
    return replace(forest, labels=labels, head=head, label=label)
