"""The paper's supervised models."""

from collections.abc import Callable, Sequence
from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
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
        lambda leaf: RandomForestClassifier(_TREES, min_samples_leaf=leaf, random_state=0),
        (5,),
        1,
    ),
}
#: With fewer validation cases, the choice of a setting would be noise.
_LEAST_TO_CHOOSE = 50


class Baseline:
    def __init__(
        self, name: str, training: Sequence[Labelled], validation: Sequence[Labelled], linker: Linker
    ) -> None:
        self._linker, self._columns = linker, DictVectorizer()
        make, settings, for_few = _LEARNERS[name]
        table, labels = self._columns.fit_transform(self._rows(training)), [label for _, label in training]
        truth = [label for _, label in validation]
        if len(truth) < _LEAST_TO_CHOOSE or len(set(truth)) < 2:
            self._model = make(for_few).fit(table, labels)
            return
        held_out = self._columns.transform(self._rows(validation))
        models = (make(setting).fit(table, labels) for setting in settings)
        self._model = max(
            models, key=lambda model: area_under_curve(truth, model.predict_proba(held_out)[:, 1])
        )

    def probabilities(self, cases: Sequence[Labelled]) -> list[float]:
        return (
            self._model.predict_proba(self._columns.transform(self._rows(cases)))[:, 1].tolist()
            if cases
            else []
        )

    def weights(self) -> tuple[float, dict[str, float]]:
        """Of a logistic regression: its intercept, and each feature's log-odds."""
        weights = zip(self._columns.feature_names_, self._model.coef_[0].round(4).tolist(), strict=True)
        return round(float(self._model.intercept_[0]), 4), dict(
            sorted(weights, key=lambda pair: -abs(pair[1]))
        )

    def _rows(self, cases: Sequence[Labelled]) -> list[dict[str, int]]:
        return [dict.fromkeys(features_of(case, self._linker.links(case)), 1) for case, _ in cases]
