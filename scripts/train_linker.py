"""Fit the linker's weights on the training sets of NCBI and BC5CDR: python -m scripts.train_linker DATA

Needs the `train` and `models` extras.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from aetio.normalizer.composites import split_composite
from aetio.normalizer.fingerprints import normal_words, reworded
from aetio.normalizer.linker import Linker
from aetio.normalizer.ranking import FEATURES, WEIGHTS, Reranker
from aetio.normalizer.reranker import DenseReranker
from scripts.evaluate.linking import CORPORA, Medic, read_mentions

FOLDS = 4
PENALTY = 0.05

#: The features of a name's near terms, and which of them belong to its concept.
Example = tuple[NDArray[np.float64], NDArray[np.bool_]]


def examples(data: Path, reranker: Reranker | None) -> Iterator[Example]:
    """Each name is linked against MEDIC and the other folds' mentions, as a new name would be."""
    for corpus in CORPORA:
        medic, mentions = Medic(data / corpus.medic), read_mentions(data / corpus.training)
        for fold in range(FOLDS):
            vocabulary = medic.with_mentions(m for m in mentions if int(m.document) % FOLDS != fold)
            linker = Linker(vocabulary, reranker=reranker)
            held_out = {m.text.lower(): m for m in mentions if int(m.document) % FOLDS == fold}
            for mention in held_out.values():
                words = reworded(normal_words(mention.text))
                if words and not split_composite(mention.text, bool) and not vocabulary.lookup(mention.text):
                    comparison = linker.ranker.compare(mention.text, linker.respelled(words))
                    yield comparison.features, np.isin(comparison.ids, list(medic.concepts(mention)))


def fit(examples: list[Example]) -> NDArray[np.float64]:
    """A softmax over the near terms and "none of these", whose logit is zero."""

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, gradient = float(PENALTY * weights @ weights), 2 * PENALTY * weights
        for features, is_right in examples:
            odds = np.exp(features @ weights)
            right = odds[is_right].sum() if is_right.any() else 1.0
            total += np.log((1 + odds.sum()) / right)
            gradient += (odds / (1 + odds.sum()) - odds * is_right / right) @ features
        return total, gradient

    return minimize(loss, np.zeros(len(FEATURES)), jac=True, method="L-BFGS-B").x


def write_weights(plain: NDArray[np.float64], reranked: NDArray[np.float64]) -> None:
    lines = [
        "# Written by scripts/train_linker.py. A feature, its weight, and its weight with the re-ranker."
    ]
    lines += [f"{name}\t{a:.3f}\t{b:.3f}" for name, a, b in zip(FEATURES, plain, reranked, strict=True)]
    WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds gold/")
    found = list(examples(parser.parse_args().data, DenseReranker()))
    is_plain = np.array(FEATURES) != "meaning"
    write_weights(fit([(features * is_plain, is_right) for features, is_right in found]), fit(found))


if __name__ == "__main__":
    main()
