"""Fit the cause tagger."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from aetio.arrays import Flags, Ints
from aetio.extractor.views import Views, form_features
from scripts.scoring.tagger_examples import TaggerExamples
from scripts.scoring.tagger_network import Network

EPOCHS = 12
WORDS = 30_000
_LEAST_COUNT = 12
_TOKENS_PER_STEP = 1500
_WARM_UP_STEPS = 100

Vectors = tuple[list[str], NDArray[np.float32]]


def fit_tagger(examples: TaggerExamples, chosen: Ints, vectors: Vectors) -> Network:
    """On the chosen views."""
    torch.manual_seed(0)
    chance, network = np.random.default_rng(0), _untrained(examples.views, vectors)
    inputs = _Inputs(network, examples.views)
    batches = [batch for _ in range(EPOCHS) for batch in inputs.shuffled_batches(chosen, chance)]
    optimizer = torch.optim.AdamW(network.parameters(), 5e-3, (0.9, 0.98), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - step / len(batches))
    )
    for batch in batches:
        tokens, is_real = inputs.tokens(batch)
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(*inputs.tensors(batch, tokens))
        answers = examples.targets[tokens], examples.weights[tokens] * is_real[..., None]
        targets, weights = map(torch.from_numpy, answers)
        optimizer.zero_grad()
        torch.autograd.backward(
            binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum") / 100
        )
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2, foreach=True)
        optimizer.step()
        schedule.step()
    return network.eval()


def _untrained(views: Views, vectors: Vectors) -> Network:
    counts: Counter[str] = Counter()
    for form, count in zip(views.forms, np.bincount(views.form).tolist(), strict=True):
        counts.update(dict.fromkeys(form_features(form)[1:], count))
    features = ["", *sorted(name for name, count in counts.items() if count >= _LEAST_COUNT)]
    words, table = vectors
    rows = torch.from_numpy(np.vstack([np.zeros_like(table[:1]), table[:WORDS]]))
    return Network(["", *(f"w{word}" for word in words[:WORDS])], rows, features)


class _Inputs:
    def __init__(self, network: Network, views: Views) -> None:
        self._views, self._lengths = views, np.diff(views.bounds)
        rows = {name: row for names in (network.words, network.features) for row, name in enumerate(names)}
        self._forms = np.array([[rows.get(name, 0) for name in form_features(form)] for form in views.forms])

    def shuffled_batches(self, chosen: Ints, chance: np.random.Generator) -> Iterator[Ints]:
        """Each has views of nearly one length."""
        ordered = chosen[np.argsort(self._lengths[chosen] + chance.random(len(chosen)))]
        steps = self._lengths[ordered].cumsum() // _TOKENS_PER_STEP
        batches = np.split(ordered, np.flatnonzero(np.diff(steps)) + 1)
        return (batches[place] for place in chance.permutation(len(batches)))

    def tokens(self, batch: Ints) -> tuple[Ints, Flags]:
        """As [token, view]. A short view is padded with its last token."""
        places, lengths = np.arange(self._lengths[batch].max())[:, None], self._lengths[batch]
        return self._views.bounds[batch] + np.minimum(places, lengths - 1), places < lengths

    def tensors(self, batch: Ints, tokens: Ints) -> Iterator[Tensor]:
        views = self._views
        arrays = self._forms[views.form[tokens]], views.marks[tokens], views.effect[batch] - tokens[0]
        return map(torch.from_numpy, arrays)
