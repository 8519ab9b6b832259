"""How often each group of sources has the truth in its first one, three and five."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from aetio.arrays import Ints, number
from aetio.differential.cases import Case
from aetio.differential.scoring import MISSED, Labelled, groups_of, labelled_cases
from aetio.differential.voting import Floats
from aetio.differential.weights import fit
from aetio.errors import LimitError
from aetio.patterns.bootstrap.precision import estimate_precision
from aetio.reports import Share

TOPS = (1, 3, 5)
_FOLDS, _DRAWS, _MOST_GROUPS = 5, 1000, 50_000


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Of one group, or with no `sources` the mean of all groups of this size.

    `best_member` is the top-5 of its best source, and `ceiling` how often any of them names the truth.
    """

    method: str
    size: int
    sources: list[str]
    top1: Share
    top3: Share
    top5: Share
    best_member: float
    ceiling: float


@dataclass(frozen=True, slots=True)
class Evaluation:
    cases: int
    diseases: int
    means: list[Accuracy]
    groups: list[Accuracy]


def evaluate(cases: Sequence[Case], largest: int) -> Evaluation:
    """The method "fitted" uses weights that were fitted without the case's disease."""
    sources, labelled = labelled_cases(cases)
    sizes = range(1, min(largest, len(sources)) + 1)
    if (count := sum(comb(len(sources), size) for size in sizes)) > _MOST_GROUPS:
        raise LimitError(
            "size", f"{count:,} groups are over the size limit of {_MOST_GROUPS:,}. Give a smaller --largest."
        )
    groups = np.vstack([groups_of(len(sources), size) for size in sizes])
    diseases, disease_of = number(case.disease for case in labelled)
    evaluation = Evaluation(len(cases), len(diseases), [], [])
    # Diseases are drawn whole, since models do alike on all the cases of one.
    draws = np.random.default_rng(0).multinomial(len(diseases), [1 / len(diseases)] * len(diseases), _DRAWS)[
        :, disease_of
    ]
    for method, ranks in _ranks(labelled, groups, disease_of):
        hits = [ranks <= top for top in TOPS]
        best, ceiling = (
            100 * (groups * hits[-1][:, : len(sources)].mean(axis=0)).max(axis=1),
            100 * (ranks < MISSED).mean(axis=0),
        )
        counts = np.array([hit.sum(axis=0) for hit in hits]).T.tolist()
        for group, own, *bounds in zip(
            groups > 0, counts, best.round(2).tolist(), ceiling.round(2).tolist(), strict=True
        ):
            members = [source for source, is_in in zip(sources, group, strict=True) if is_in]
            top1, top3, top5 = (_wilson(right, len(cases)) for right in own)
            evaluation.groups.append(Accuracy(method, len(members), members, top1, top3, top5, *bounds))
        for size in sizes:
            chosen = groups.sum(axis=1) == size
            top1, top3, top5 = (_bootstrapped(hit[:, chosen].mean(axis=1), draws) for hit in hits)
            means = (round(float(figure[chosen].mean()), 2) for figure in (best, ceiling))
            evaluation.means.append(Accuracy(method, size, [], top1, top3, top5, *means))
    return evaluation


def _ranks(cases: Sequence[Labelled], groups: Floats, disease_of: Ints) -> Iterator[tuple[str, Ints]]:
    """For each method, a row for each case and a column for each group."""
    for method in ("paper", "concepts"):
        yield method, np.array([case.ranks(groups, method) for case in cases])
    folds = (disease_of % _FOLDS).tolist()
    if len(set(folds)) > 1:
        weights = {
            held: fit([case for case, fold in zip(cases, folds, strict=True) if fold != held])
            for held in set(folds)
        }
        yield (
            "fitted",
            np.array(
                [
                    case.ranks(groups * weights[fold], "concepts")
                    for case, fold in zip(cases, folds, strict=True)
                ]
            ),
        )


def _wilson(right: int, cases: int) -> Share:
    estimate = estimate_precision(right, cases)
    return Share(*(round(100 * share, 2) for share in (right / cases, estimate.low, estimate.high)))


def _bootstrapped(by_case: Floats, draws: Ints) -> Share:
    low, high = np.percentile(draws @ by_case / draws.sum(axis=1), [2.5, 97.5])
    return Share(*(round(100 * float(share), 2) for share in (by_case.mean(), low, high)))
