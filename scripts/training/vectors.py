"""Word vectors from unlabelled abstracts, so that the parser knows clinical words that CRAFT lacks.

The contexts are the exact neighbours of a word, which groups words by their grammar more than their topic.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
import scipy.sparse
import scipy.sparse.linalg
from numpy.typing import NDArray

from aetio.syntax.features import plain_word
from aetio.syntax.sentences import split_sentences
from aetio.syntax.tokens import split_tokens

WORDS = 52_000
CONTEXT_WORDS = 2_500
DIMENSIONS = 96
OFFSET_WEIGHTS = {-2: 0.6, -1: 1.0, 1: 1.0, 2: 0.6}
SENTENCE_EDGE = ""


def train_vectors(texts: Iterable[str]) -> tuple[list[str], NDArray[np.float32]]:
    words, stream = _rank_words(texts)
    blocks = [weight * _association(stream, offset, len(words)) for offset, weight in OFFSET_WEIGHTS.items()]
    left, strengths, _ = scipy.sparse.linalg.svds(scipy.sparse.hstack(blocks).tocsr(), DIMENSIONS, rng=0)
    vectors = left * strengths**0.3
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    return words, ((vectors - vectors.mean(axis=0)) / vectors.std()).astype(np.float32)


def _rank_words(texts: Iterable[str]) -> tuple[list[str], NDArray[np.int32]]:
    """The commonest words, and the texts as a stream of frequency ranks."""
    token_ids: dict[str, int] = defaultdict(count().__next__)
    stream = array("i")
    for text in texts:
        for sentence in split_sentences(text):
            stream.extend(map(token_ids.__getitem__, [*split_tokens(sentence), SENTENCE_EDGE]))
    word_ids: dict[str, int] = defaultdict(count().__next__)
    tokens = np.array([word_ids[plain_word(token.rstrip())] for token in token_ids], np.int32)[stream]
    order = np.argsort(-np.bincount(tokens), kind="stable")
    words = list(word_ids)
    return [words[i] for i in order[:WORDS]], np.argsort(order).astype(np.int32)[tokens]


def _association(stream: NDArray[np.int32], offset: int, words: int) -> scipy.sparse.coo_array:
    """Smoothed pointwise mutual information between each word and its neighbour at the offset."""
    neighbours = np.minimum(np.roll(stream, -offset), CONTEXT_WORDS)
    known = stream < words
    ones = np.ones(known.sum(), np.float32)
    pairs = scipy.sparse.csr_array((ones, (stream[known], neighbours[known]))).tocoo()
    context_share = pairs.sum(axis=0) ** 0.75
    expected = pairs.sum(axis=1)[pairs.row] * (context_share / context_share.sum())[pairs.col]
    # Adding one inside the logarithm keeps common neighbours such as "the", which tell nouns from verbs.
    pairs.data = np.log1p(pairs.data / expected) * pairs.data / (pairs.data + 0.7)
    return pairs
