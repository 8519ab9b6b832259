"""The paper's supervised models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from aetio.ehr.causes import Linker
from aetio.ehr.cohort import Labelled
from aetio.ehr.features import features_of
from aetio.roc import area_under_curve

_TREES = 200
#: How to make each, the settings that validation chooses from, and that for a handful of cases.
_LEARNERS: dict[str, tuple[Callable[[float], Any], tuple[float, ...], float]] = {
    "decision-tree": (
        lambda leaf: DecisionTreeClassifier(min_samples_leaf=leaf, random_state=0),
        (5, 20, 80, 320),
        1,
    ),
    "logistic-regression": (
        lambda strength: LogisticRegression(C=strength, max_iter=1000),
        (0.01, 0.03, 0.1, 0.3, 1),
        1,
    ),
    "random-forest": (
        lambda leaf: RandomForestClassifier(_TREES, min_samples_leaf=leaf, random_state=0, n_jobs=-1),
        (5,),
        1,
    ),
}
#: With fewer validation cases, the choice of a setting would be noise.
_LEAST_TO_CHOOSE = 50


@dataclass(frozen=True)
class Features:
    """A column for each feature of the training cases. Fits share it, since it costs more than most."""

    names: list[str]
    #: Of the training and of the validation cases: a sparse matrix, and the labels.
    parts: list[tuple[Any, list[bool]]]
    rows_of: Callable[[Sequence[Labelled]], Any]

    @staticmethod
    def of(linker: Linker, training: Sequence[Labelled], validation: Sequence[Labelled]) -> "Features":
        counter = CountVectorizer(
            analyzer=lambda one: features_of(one.case, linker.links(one.case)), dtype=float
        )
        matrices = [counter.fit_transform(training), counter.transform(validation)]
        labels = ([label for _, label in cases] for cases in (training, validation))
        return Features(
            counter.get_feature_names_out().tolist(),
            list(zip(matrices, labels, strict=True)),
            counter.transform,
        )

    def without_causes(self) -> "Features":
        kept = [place for place, name in enumerate(self.names) if not name.startswith("cause")]
        parts = [(rows[:, kept], labels) for rows, labels in self.parts]
        return Features(
            [self.names[place] for place in kept], parts, lambda cases: self.rows_of(cases)[:, kept]
        )


class Baseline:
    def __init__(self, name: str, features: Features) -> None:
        self._features = features
        (make, settings, for_few), (training, (held_out, truth)) = _LEARNERS[name], features.parts
        if len(truth) < _LEAST_TO_CHOOSE or len(set(truth)) < 2:
            self._model = make(for_few).fit(*training)
            return
        models = (make(setting).fit(*training) for setting in settings)
        self._model = max(
            models, key=lambda model: area_under_curve(truth, model.predict_proba(held_out)[:, 1])
        )

    def probabilities(self, rows: Any) -> list[float]:
        return self._model.predict_proba(rows)[:, 1].tolist() if rows.shape[0] else []

    def weights(self) -> tuple[float, dict[str, float]]:
        """Of a logistic regression: its intercept, and each feature's log-odds."""
        weights = zip(self._features.names, self._model.coef_[0].round(4).tolist(), strict=True)
        return round(float(self._model.intercept_[0]), 4), dict(
            sorted(weights, key=lambda pair: -abs(pair[1]))
        )
