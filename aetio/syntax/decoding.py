"""Turn arc scores into well-formed trees, for a batch of sentences at once."""

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Ints


def decode_trees(scores: NDArray[np.float32]) -> Ints:
    """Heads from scores[sentence, dependent, head]: one root, which is its own head, and no cycle.

    Each token takes its best head, and the few cycles are then opened where that costs least.
    The scores are overwritten.
    """
    sentences, length, _ = scores.shape
    rows, diagonal = np.arange(sentences), np.arange(length)
    as_root = scores[:, diagonal, diagonal]
    scores[:, diagonal, diagonal] = -np.inf
    heads: Ints = scores.argmax(axis=2)
    best = scores[rows[:, None], diagonal, heads]
    roots = (as_root - best).argmax(axis=1)
    heads[rows, roots] = roots
    while True:
        tops = _highest_ancestors(heads[rows])
        is_rooted = tops == roots[rows, None]
        is_broken = ~is_rooted.all(axis=1)
        if not is_broken.any():
            return heads
        rows, tops, is_rooted = rows[is_broken], tops[is_broken], is_rooted[is_broken]
        is_on_cycle = np.zeros_like(is_rooted)
        np.put_along_axis(is_on_cycle, tops, ~is_rooted, axis=1)
        is_allowed = is_on_cycle[:, :, None] & is_rooted[:, None, :]
        gains = np.where(is_allowed, scores[rows] - best[rows, :, None], -np.inf)
        dependent, head = np.divmod(gains.reshape(len(rows), -1).argmax(axis=1), length)
        heads[rows, dependent] = head


def _highest_ancestors(heads: Ints) -> Ints:
    """The root, or a token on the cycle that the token hangs from. Every token on a cycle is named."""
    sentences, length = heads.shape
    starts = np.arange(0, sentences * length, length)[:, None]
    tops = (heads + starts).ravel()
    for _ in range(length.bit_length()):
        tops = tops[tops]
    return tops.reshape(heads.shape) - starts
