"""Which terms share the most character trigrams with this one, weighted by TF-IDF?"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import sorted_distinct

_ALPHABET = b" abcdefghijklmnopqrstuvwxyz0123456789"
_END = len(_ALPHABET) + 1
_BASE = _END + 1
_CODES = np.full(256, len(_ALPHABET), np.uint16)
_CODES[list(_ALPHABET)] = range(len(_ALPHABET))
_CODES[ord("\n")] = _END
# The rarest trigrams find the candidates. The common ones would touch most of the vocabulary.
_MOST_POSTINGS = 8_000
_SHORTLIST = 500


class NgramIndex:
    def __init__(self, terms: Sequence[str]) -> None:
        grams, owners = _trigrams(terms)
        # A radix sort, for 16-bit keys. It also brings the repeats within a term together.
        order = np.argsort(grams, kind="stable")
        sorted_grams, sorted_owners = grams[order], owners[order]
        is_first = np.ones(len(order), bool)
        is_first[1:] = (sorted_grams[1:] != sorted_grams[:-1]) | (sorted_owners[1:] != sorted_owners[:-1])
        self._postings = sorted_owners[is_first]
        self._counts = np.bincount(sorted_grams[is_first], minlength=_BASE**3)
        self._ends = np.cumsum(self._counts)
        self._weights = (np.log((1 + len(terms)) / (1 + self._counts)) + 1).astype(np.float32) ** 2
        # A repeat becomes the trigram of three line ends, which no query has.
        grams[order[~is_first]] = _BASE**3 - 1
        self._weights[-1] = 0
        self._grams = grams
        self._lengths = np.bincount(owners, minlength=len(terms))
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._norms = np.sqrt(np.add.reduceat(self._weights[grams], self._starts))

    def nearest(self, term: str, also: Sequence[int] = ()) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        """The places of the near terms and of those in `also`, and their cosines, best first."""
        grams = sorted_distinct(_trigrams([term])[0])
        places = sorted_distinct(np.concatenate([self._shortlist(grams), np.array(also, np.int32)]))
        query = np.zeros(len(self._weights), np.float32)
        query[grams] = self._weights[grams]
        lengths = self._lengths[places]
        offsets = np.cumsum(lengths) - lengths
        spans = np.repeat(self._starts[places] - offsets, lengths) + np.arange(lengths.sum())
        products = np.add.reduceat(query[self._grams[spans]], offsets)
        cosines = products / self._norms[places] / np.sqrt(self._weights[grams].sum())
        best = np.argsort(-cosines, kind="stable")
        return places[best], cosines[best]

    def _shortlist(self, grams: NDArray[np.uint16]) -> NDArray[np.int32]:
        grams = grams[np.argsort(self._counts[grams], kind="stable")]
        counts = self._counts[grams]
        grams = grams[np.cumsum(counts) - counts <= _MOST_POSTINGS]
        counts, ends = self._counts[grams], self._ends[grams]
        spans = zip((ends - counts).tolist(), ends.tolist(), strict=True)
        owners = np.concatenate([self._postings[start:end] for start, end in spans])
        weights = np.repeat(self._weights[grams], counts)
        products = np.zeros(len(self._norms), np.float32)
        np.add.at(products, owners, weights)
        scores = products[owners] / self._norms[owners]
        if (surplus := len(owners) - _SHORTLIST) > 0:
            owners = owners[np.argpartition(scores, surplus)[surplus:]]
        return owners


def _trigrams(terms: Sequence[str]) -> tuple[NDArray[np.uint16], NDArray[np.int32]]:
    """Every trigram as a number, and the place of its term. No term may be empty."""
    codes = _CODES[np.frombuffer((" " + " \n ".join(terms) + " ").encode(), np.uint8)]
    is_end = codes == _END
    is_whole = ~(is_end[:-2] | is_end[1:-1] | is_end[2:])
    grams = (codes[:-2] * _BASE + codes[1:-1]) * _BASE + codes[2:]
    return grams[is_whole].astype(np.uint16, copy=False), np.cumsum(is_end[:-2], dtype=np.int32)[is_whole]
