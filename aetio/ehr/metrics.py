"""A method's figures on test cases, with intervals from resampling the patients."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aetio.ehr.cohort import Labelled
from aetio.ehr.predictions import Verdict
from aetio.reports import Share
from aetio.roc import Floats, Ranking

FIGURES = {
    "accuracy": "accuracy",
    "sensitivity": "sensitivity",
    "specificity": "specificity",
    "f1": "F1",
    "macro_f1": "macro F1",
    "auroc": "AUROC",
}
_RESAMPLES, _CURVE_POINTS = 1000, 100


@dataclass(frozen=True, slots=True)
class Row:
    """The figures are over the readable answers. Without a threshold, a method's own answer stands."""

    group: str
    method: str
    threshold: float | None
    cases: int
    unreadable: int
    accuracy: Share | None
    sensitivity: Share | None
    specificity: Share | None
    f1: Share | None
    macro_f1: Share | None
    auroc: Share | None
    #: Shares of the false and of the true cases that each threshold takes.
    curve: list[list[float]]


def measure(
    group: str, method: str, cases: Sequence[Labelled], verdicts: Sequence[Verdict], threshold: float | None
) -> Row:
    read = [
        (one, verdict)
        for one, verdict in zip(cases, verdicts, strict=True)
        if verdict.probability is not None
    ]
    labels, scores = [one.label for one, _ in read], [verdict.probability or 0 for _, verdict in read]
    said = (
        [verdict.says for _, verdict in read]
        if threshold is None
        else [score >= threshold for score in scores]
    )
    cells, ranking = 2 * np.array(labels, int) + np.array(said, int), Ranking(labels, scores)
    patients, owners = np.unique([one.case.visit.patient for one, _ in read], return_inverse=True)
    random = np.random.default_rng(0)
    draws = (
        np.bincount(random.integers(max(len(patients), 1), size=len(patients)), minlength=len(patients))
        for _ in range(_RESAMPLES)
    )
    figures = np.array([_figures(cells, ranking, times[owners].astype(float)) for times in draws])
    whole = _figures(cells, ranking, np.ones(len(read)))
    shares = [_share(value, resampled) for value, resampled in zip(whole, figures.T, strict=True)]
    counts = ranking.counts()
    places = np.unique(np.linspace(0, len(counts) - 1, _CURVE_POINTS).astype(int))
    curve = (counts[places] / counts[-1]).round(3).tolist() if counts[-1].all() else []
    return Row(
        group,
        method,
        threshold,
        len(cases),
        len(cases) - len(read),
        curve=curve,
        **dict(zip(FIGURES, shares, strict=True)),
    )


def _figures(cells: Floats, ranking: Ranking, weights: Floats) -> list[float]:
    rejected, false_alarms, missed, found = np.bincount(cells, weights, 4).tolist()
    wrong = false_alarms + missed
    f1, f1_of_negatives = _ratio(2 * found, wrong), _ratio(2 * rejected, wrong)
    return [
        _ratio(found + rejected, wrong),
        _ratio(found, missed),
        _ratio(rejected, false_alarms),
        f1,
        (f1 + f1_of_negatives) / 2,
        ranking.area(weights),
    ]


def _ratio(right: float, wrong: float) -> float:
    return right / (right + wrong) if right + wrong else np.nan


def _share(value: float, resampled: Floats) -> Share | None:
    if np.isnan(value):
        return None
    low, high = np.nanpercentile(resampled, (2.5, 97.5)).tolist()
    return Share(*(round(100 * figure, 1) for figure in (value, low, high)))
