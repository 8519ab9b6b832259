"""What the cause tagger says of each symptom's sentence: where its causes are, and where they end."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from aetio.extractor.cause_tagger import CORE, CUT, JOIN, Opinion
from aetio.extractor.scorer import Floats
from aetio.extractor.views import Views, load_views
from aetio.index.segment import Segment
from aetio.index.terms import ENTITY_TYPES

Tag = Callable[[Views], Floats]
#: A token with a lower `CORE` logit is hardly ever part of a mention, and reading its phrase takes time.
FLOOR = -4
_SYMPTOM = ENTITY_TYPES.index("symptom")
_VIEWS_AT_ONCE = 10_000


@dataclass
class Tagging:
    """Of the sentence's tokens from `start` to `end`. `peaks` are those above the floor, best first."""

    start: int
    end: int
    peaks: list[int]
    _logits: Floats

    def best(self, start: int, end: int) -> int:
        """The token that is most likely to be in a cause's name."""
        return max(range(start, end), key=lambda token: self._core[token - self.start])

    def opinion(self, start: int, end: int) -> Opinion:
        core = max(self._core[start - self.start : end - self.start])
        return Opinion(core, self.fit(start, start) + self.fit(end, start))

    def fit(self, edge: int, inside: int) -> float:
        """The log-probability that a phrase may stop before `edge`, and run from there to `inside`."""
        parted, joined = self._gaps
        edge, inside = edge - self.start, inside - self.start
        run = joined[inside + 1] - joined[edge + 1] if edge <= inside else joined[edge] - joined[inside + 1]
        return parted[edge] + run

    @cached_property
    def _core(self) -> list[float]:
        core: list[float] = self._logits[:, CORE].tolist()
        return core

    @cached_property
    def _gaps(self) -> tuple[list[float], list[float]]:
        """Log-probabilities at each gap: that a phrase may stop, and (as running sums) that it may go on."""
        parted, joined = (-np.logaddexp(0, self._logits[1:, [JOIN, CUT]].T)).tolist()
        return [0, *parted, 0], [0, *accumulate(joined, initial=0)]


def tag_symptoms(segment: Segment, documents: range, tag: Tag) -> dict[int, dict[int, Tagging]]:
    """By sentence, and by the symptom's head in it."""
    terms = segment.terms
    rows = slice(*terms.between(segment.document_token_bounds[[documents.start, documents.stop]]))
    heads = terms.head[rows][terms.entity_type[terms.entity[rows]] == _SYMPTOM].astype(np.int64)
    heads = heads[segment.is_live(segment.sentence_of(heads))]
    found: dict[int, dict[int, Tagging]] = defaultdict(dict)
    for first in range(0, len(heads), _VIEWS_AT_ONCE):
        views = load_views(segment, heads[first : first + _VIEWS_AT_ONCE])
        logits, sentences = tag(views), segment.sentence_of(views.token)
        places = views.token - segment.sentence_bounds[sentences]
        high = np.flatnonzero(logits[:, CORE] > FLOOR)
        high = high[np.lexsort((-logits[high, CORE], views.bounds.searchsorted(high, "right")))]
        peaks, peak_bounds = places[high].tolist(), np.sort(high).searchsorted(views.bounds).tolist()
        for number, head, start, (low, top), own in zip(
            sentences[views.effect].tolist(),
            places[views.effect].tolist(),
            places[views.bounds[:-1]].tolist(),
            pairwise(views.bounds.tolist()),
            pairwise(peak_bounds),
            strict=True,
        ):
            found[number][head] = Tagging(start, start + top - low, peaks[slice(*own)], logits[low:top])
    return found
