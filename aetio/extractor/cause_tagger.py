"""A small recurrent network that reads a sentence once for each symptom, and marks that symptom's causes."""

import math
from array import array
from functools import cached_property, lru_cache
from operator import mul
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from aetio.extractor.lexicon import DATA
from aetio.extractor.scorer import Floats, logistic
from aetio.extractor.views import Views, form_features
from aetio.syntax.networks import batches, open_session
from aetio.syntax.trees import Form

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

WEIGHTS = DATA / "cause-tagger.npz"
#: A token's logits: it is in a cause's name; it must stay with the token before it; it must not.
OUTPUTS = CORE, JOIN, CUT = range(3)
_BATCH_TOKENS = 1000
_REMEMBERED_FORMS = 1 << 16
_SUREST = 1e-6


class Opinion(NamedTuple):
    """Of a phrase: its highest `CORE` logit, and the log-probability that its bounds are acceptable."""

    core: float
    fit: float


class _Model(NamedTuple):
    rows: dict[str, int]
    #: A row for each feature of a form, in 8 bits. Row 0 is for unknown ones.
    table: Floats
    scales: Floats
    marks: Floats
    session: "InferenceSession"
    blend: list[float]


class CauseTagger:
    """It is loaded at its first use, since most commands only read stored mentions."""

    def __init__(self, path: Path = WEIGHTS) -> None:
        self._path = path
        self._rows_of = lru_cache(_REMEMBERED_FORMS)(self._find_rows)

    def tag(self, views: Views) -> Floats:
        """The `OUTPUTS` for each token."""
        model = self._model
        rows = np.frombuffer(b"".join(map(self._rows_of, views.forms)), np.intc).reshape(len(views.forms), -1)
        forms = sum(model.table.take(column, axis=0) * model.scales[column] for column in rows.T)
        logits = np.empty((len(views.token), len(OUTPUTS)), np.float32)
        for batch, by_view in batches(views.bounds, _BATCH_TOKENS):
            first, tokens = views.bounds[batch], by_view.T
            state = np.take(forms, views.form[tokens], axis=0)
            for column in views.marks.T:
                state += model.marks.take(column[tokens], axis=0)
            effects = np.stack([views.effect[batch] - first, np.arange(len(batch))], axis=1)
            (logits[tokens],) = model.session.run(None, {"state": state, "effects": effects})
        return logits

    def blend(self, score: float, opinion: Opinion) -> float:
        """One probability from the scorer's and the tagger's."""
        logit = sum(map(mul, self._model.blend, blend_inputs(score, opinion)))
        return logistic(logit)

    def _find_rows(self, form: Form) -> bytes:
        rows = self._model.rows
        return array("i", [rows.get(name, 0) for name in form_features(form)]).tobytes()

    @cached_property
    def _model(self) -> _Model:
        with np.load(self._path) as saved:
            names = saved["features"].tobytes().decode().split("\n")
            session = open_session(saved["network"].tobytes())
            rows = dict(zip(names, range(len(names)), strict=True))
            tables = saved["table"], saved["scales"], saved["marks"]
            return _Model(rows, *tables, session, saved["blend"].tolist())


def blend_inputs(score: float, opinion: Opinion) -> tuple[float, ...]:
    return math.log((score + _SUREST) / (1 - score + _SUREST)), *opinion, 1
