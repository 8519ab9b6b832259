"""Fit the linker's weights on the training sets of NCBI and BC5CDR: python -m scripts.train_linker DATA

Needs the `train` and `models` extras.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from aetio.normalizer.composites import split_composite
from aetio.normalizer.fingerprints import normal_words, reworded
from aetio.normalizer.linker import Linker, query
from aetio.normalizer.network import Matrix, Network, write_network
from aetio.normalizer.ranking import FEATURES, RERANKED_WEIGHTS, WEIGHTS, Reranker
from aetio.normalizer.reranker import DenseReranker
from scripts.evaluate.linking import CORPORA, Medic, read_mentions

FOLDS = 4
MISSPELT = 0.5
NETWORKS = 4
HIDDEN = 12
PENALTY = 3
STEPS = 70
#: The logit that the penalty draws a term towards: most near terms are wrong.
PRIOR = -5

#: The features of a name's near terms, and which of them belong to its concept.
Example = tuple[Matrix, NDArray[np.bool_]]


def examples(data: Path, reranker: Reranker | None) -> Iterator[Example]:
    """Each name is linked against MEDIC and the other folds' mentions, as a new name would be."""
    chance = Random(0)
    for corpus in CORPORA:
        medic, mentions = Medic(data / corpus.medic), read_mentions(data / corpus.training)
        for fold in range(FOLDS):
            vocabulary = medic.with_mentions(m for m in mentions if int(m.document) % FOLDS != fold)
            linker = Linker(vocabulary, reranker=reranker)
            held_out = {m.text.lower(): m for m in mentions if int(m.document) % FOLDS == fold}
            for mention in held_out.values():
                name = mention.text
                # The corpora have hardly any misspellings, and lists of names do.
                if vocabulary.lookup(name) and chance.random() < MISSPELT:
                    at = chance.randrange(len(name))
                    name = name[:at] + name[at : at + 2][::-1] + name[at + 2 :]
                words = reworded(normal_words(name))
                if words and not split_composite(name, bool) and not vocabulary.lookup(name):
                    comparison = linker.ranker.compare(*query(name, words, linker.respelled(words)))
                    yield comparison.features, np.isin(comparison.ids, list(medic.concepts(mention)))


def fit(examples: list[Example]) -> Network:
    """The mean of several networks, since one alone depends much on its random start."""
    features = np.vstack([features for features, _ in examples])
    is_right = np.concatenate([is_right for _, is_right in examples])
    names = np.repeat(np.arange(len(examples)), [len(is_right) for _, is_right in examples])
    # Features are centred and scaled for the fit, by a matrix that then goes into the weights.
    bias, spread = FEATURES.index("bias"), features.std(axis=0) + 0.1
    scaling = np.diag(1 / spread)
    scaling[bias] = -features.mean(axis=0) / spread
    scaling[bias, bias] = 2
    networks = [_fit_one(features @ scaling, is_right, names, seed) for seed in range(NETWORKS)]
    linear = np.mean([network.inputs[:, :1] for network in networks], axis=0)
    inputs = scaling @ np.hstack([linear, *(network.inputs[:, 1:] for network in networks)])
    inputs[bias, 0] += PRIOR
    return Network(inputs, np.concatenate([network.outputs for network in networks]) / NETWORKS)


def _fit_one(features: Matrix, is_right: NDArray[np.bool_], names: NDArray[np.int_], seed: int) -> Network:
    """A softmax over each name's near terms and "none of these", whose logit is zero."""
    none_is_right = np.bincount(names, is_right) == 0

    def unpacked(weights: Matrix) -> Network:
        return Network(weights[HIDDEN:].reshape(len(FEATURES), -1), weights[:HIDDEN])

    def loss(weights: Matrix) -> tuple[float, Matrix]:
        network = unpacked(weights)
        odds = np.exp(np.clip(network.logits(features) + PRIOR, -60, 60))
        total, right = 1 + np.bincount(names, odds), np.bincount(names, odds * is_right) + none_is_right
        errors = odds / total[names] - odds * is_right / right[names]
        hidden = np.maximum(features @ network.inputs[:, 1:], 0)
        slopes = np.column_stack([errors, errors[:, None] * (hidden > 0) * network.outputs])
        gradient = np.concatenate([errors @ hidden, (features.T @ slopes).ravel()])
        return np.log(total / right).sum() + PENALTY * weights @ weights, gradient + 2 * PENALTY * weights

    start = np.random.default_rng(seed).normal(0, 0.1, HIDDEN + len(FEATURES) * (1 + HIDDEN))
    return unpacked(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds gold/")
    data = parser.parse_args().data
    for path, reranker in ((WEIGHTS, None), (RERANKED_WEIGHTS, DenseReranker())):
        write_network(fit(list(examples(data, reranker))), path, FEATURES)


if __name__ == "__main__":
    main()
