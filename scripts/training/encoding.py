"""Sentences as arrays of numbers, and batches of sentences of one length."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from aetio.syntax.features import plain_word, word_features
from aetio.syntax.trees import Tree

# One row a token: word, tag, head, label.
Example = NDArray[np.int32]
WORD, TAG, HEAD, LABEL = range(4)


@dataclass(frozen=True)
class Inventory:
    """What the network has rows for. Row 0 of the features and of the vectors stands for "unknown"."""

    features: list[str]
    vector_words: list[str]
    tags: list[str]
    labels: list[str]


def common_features(word_counts: Counter[str], least: int) -> list[str]:
    counts: Counter[str] = Counter()
    for word, times in word_counts.items():
        for feature in word_features(word):
            counts[feature] += times
    return ["", *sorted(feature for feature, times in counts.items() if times >= least)]


class Encoder:
    """Numbers the words that it meets, so that features are computed once for each."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def unlabelled(self, words: list[str]) -> Example:
        example = np.zeros((len(words), 4), np.int32)
        example[:, WORD] = [self.words.setdefault(word, len(self.words)) for word in words]
        return example

    def labelled(self, tree: Tree, inventory: Inventory) -> Example:
        example = self.unlabelled(tree.words)
        example[:, TAG] = [inventory.tags.index(form.tag) for form in tree.forms]
        example[:, HEAD] = tree.heads
        example[:, LABEL] = [inventory.labels.index(label) for label in tree.labels]
        return example

    def word_counts(self, examples: list[Example]) -> Counter[str]:
        counts = np.bincount(np.concatenate(examples)[:, WORD], minlength=len(self.words))
        return +Counter(dict(zip(self.words, counts.tolist(), strict=True)))

    def tables(self, inventory: Inventory) -> tuple[torch.Tensor, torch.Tensor]:
        """For each word met so far, its feature rows and its vector row."""
        feature_rows = {feature: row for row, feature in enumerate(inventory.features)}
        vector_rows = {word: row for row, word in enumerate(inventory.vector_words, start=1)}
        return (
            torch.tensor(
                [[feature_rows.get(name, 0) for name in word_features(word)] for word in self.words]
            ),
            torch.tensor([vector_rows.get(plain_word(word), 0) for word in self.words]),
        )


def batches(examples: Iterable[Example], tokens: int) -> Iterator[list[Example]]:
    """Sentences of equal length need no padding, so a sentence's parse owes nothing to its neighbours."""
    waiting: dict[int, list[Example]] = defaultdict(list)
    for example in examples:
        batch = waiting[len(example)]
        batch.append(example)
        if len(batch) * len(example) >= tokens or len(batch) * 8 >= tokens:
            yield waiting.pop(len(example))
    yield from waiting.values()
