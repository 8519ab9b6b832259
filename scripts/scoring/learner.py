"""Fit a scorer, and calibrate it on examples that it has not seen."""

from collections import Counter
from dataclasses import replace
from zlib import crc32

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, embedding_bag

from aetio.arrays import bounds_of, entries, number
from aetio.extractor.scorer import Scorer
from scripts.scoring.calibration import Scores, answers_of, best_of_bags, logistic_regression, logit, sigmoid
from scripts.scoring.examples import Example

FOLDS = 5
# Several small networks, averaged, are steadier than one large one. They are saved as one.
MEMBERS, HIDDEN = 4, 8
LEAST_COUNT = 4
BAGS_PER_STEP = 128
DROPPED_FEATURES = 0.3
# Arguable causes should stay off the list, but they say less than plain wrong ones.
ARGUABLE_WEIGHT = 0.3


def fold_of(group: str) -> int:
    return crc32(group.encode()) % FOLDS


def train_scorer(examples: list[Example], epochs: int) -> tuple[Scorer, Scores]:
    """A calibrated scorer, and each example's score by a scorer that has not seen it."""
    logits = logit(_held_out_scores(examples, epochs))
    measured = best_of_bags(examples, logits)
    inputs = np.stack([logits, np.ones_like(logits)], axis=1)
    slope, shift = weights = logistic_regression(inputs[measured], answers_of(examples, measured))
    scorer, scale = fit(examples, epochs), np.array([slope] + [1] * MEMBERS * HIDDEN, np.float32)
    bias = scorer.bias * scale + np.eye(len(scale), dtype=np.float32)[0] * float(shift)
    scorer = replace(scorer, weights=scorer.weights * scale, bias=bias, output=scorer.output * float(slope))
    return scorer, sigmoid(inputs @ weights)


def _held_out_scores(examples: list[Example], epochs: int) -> Scores:
    folds = np.array([fold_of(example.group) for example in examples])
    scores = np.zeros(len(examples))
    for fold in range(FOLDS):
        scorer = fit([examples[place] for place in np.flatnonzero(folds != fold)], epochs)
        scores[folds == fold] = scorer.probabilities(
            [examples[at].features for at in np.flatnonzero(folds == fold)]
        )
    return scores


def fit(examples: list[Example], epochs: int) -> Scorer:
    torch.manual_seed(0)
    _, bag = number(example.bag for example in examples)
    examples = [examples[place] for place in np.argsort(bag, kind="stable")]
    bag_bounds = bounds_of(np.bincount(bag))
    counts = Counter(feature for example in examples for feature in example.features)
    rows = {
        name: row for row, name in enumerate(["", *sorted(n for n in counts if counts[n] >= LEAST_COUNT)])
    }
    known = [[rows[feature] for feature in example.features if feature in rows] for example in examples]
    features, bounds = np.concatenate(known), bounds_of(list(map(len, known)))
    firsts = [examples[first] for first in bag_bounds[:-1]]
    answers = [example.is_right for example in firsts]
    target = torch.tensor([max(one.credit, float(bool(one.is_right))) for one in firsts])[:, None].expand(
        -1, MEMBERS
    )
    weight = torch.tensor([ARGUABLE_WEIGHT if answer is None else 1 for answer in answers])[:, None]

    table = (0.02 * torch.randn(len(rows), MEMBERS * (1 + HIDDEN))).requires_grad_()
    bias = torch.zeros(MEMBERS, 1 + HIDDEN, requires_grad=True)
    output = (0.3 * torch.randn(MEMBERS, HIDDEN)).requires_grad_()
    optimizer = torch.optim.AdamW([table, bias, output], lr=4e-3, weight_decay=0.1, fused=True)
    steps = -(-len(answers) // BAGS_PER_STEP)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.02, epochs * steps)
    for chosen in (bags for _ in range(epochs) for bags in torch.randperm(len(answers)).chunk(steps)):
        members, member_bounds = entries(bag_bounds, chosen.numpy())
        places, offsets = entries(bounds, members)
        kept = dropout(torch.ones(len(places)), DROPPED_FEATURES)
        inputs = torch.from_numpy(features[places]), table, torch.from_numpy(offsets[:-1])
        sums = (
            embedding_bag(*inputs, mode="sum", per_sample_weights=kept).view(len(members), MEMBERS, -1) + bias
        )
        logits = sums[:, :, 0] + (sums[:, :, 1:].relu() * output).sum(dim=2)
        best = torch.segment_reduce(logits, "max", offsets=torch.from_numpy(member_bounds))
        optimizer.zero_grad()
        torch.autograd.backward(binary_cross_entropy_with_logits(best, target[chosen], weight[chosen]))
        optimizer.step()
        schedule.step()

    def as_one(values: torch.Tensor) -> NDArray[np.float32]:
        members = values.detach().view(-1, MEMBERS, 1 + HIDDEN)
        return torch.cat(
            [members[:, :, 0].mean(dim=1, keepdim=True), members[:, :, 1:].flatten(1)], dim=1
        ).numpy()

    weights = as_one(table)
    weights[0] = 0
    return Scorer(rows, weights, as_one(bias)[0], output.detach().flatten().numpy() / MEMBERS, threshold=0.5)
