"""Train a network on examples, and let it label others."""

import random
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from aetio.syntax.decoding import decode_trees
from scripts.training.encoding import HEAD, LABEL, TAG, WORD, Encoder, Example, Inventory, batches
from scripts.training.network import Network

BATCH_TOKENS = 800
BATCHES_PER_STEP = 3
WARM_UP = 0.04
# Several times faster where the processor has it, and far slower where it is emulated.
_half_precision = torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


@dataclass(frozen=True)
class Learner:
    network: Network
    inventory: Inventory
    encoder: Encoder

    def fit(self, epoch_examples: Callable[[], list[Example]], epochs: int, peak_rate: float) -> None:
        optimizer = torch.optim.AdamW(
            self.network.parameters(), betas=(0.9, 0.95), weight_decay=0.03, fused=True
        )
        self.network.train()
        started = time.monotonic()
        for epoch in range(epochs):
            examples = epoch_examples()
            tables = self.encoder.tables(self.inventory)
            steps = list(_steps(examples))
            total = 0.0
            for number, step in enumerate(steps):
                done = (epoch + (number + 1) / len(steps)) / epochs
                optimizer.param_groups[0]["lr"] = peak_rate * min(done / WARM_UP, 1.5 * (1 - done), 1)
                optimizer.zero_grad()
                with _half_precision:
                    loss = self._loss(step, *tables)
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
                optimizer.step()
                total += loss.item()
            seconds = time.monotonic() - started
            print(
                f"epoch {epoch + 1}/{epochs}: loss {total / len(steps):.3f}, {seconds:.0f} s", file=sys.stderr
            )

    @torch.inference_mode()
    def label(self, examples: list[Example]) -> None:
        """Fill in the tags, heads and labels."""
        self.network.eval()
        embeddings = self.network.embed(*self.encoder.tables(self.inventory))
        for batch in batches(examples, 4 * BATCH_TOKENS):
            block = np.stack(batch)
            with _half_precision:
                arcs, as_dependent, as_head, tags = self.network(embeddings[block[:, :, WORD].T])
                heads = torch.from_numpy(decode_trees(arcs.float().numpy()))
                block[:, :, LABEL] = self.network.label_scores(as_dependent, as_head, heads).argmax(2).numpy()
            block[:, :, HEAD], block[:, :, TAG] = heads.numpy(), tags.argmax(2).numpy()
            for example, labelled in zip(batch, block, strict=True):
                example[:] = labelled

    def _loss(self, step: list[list[Example]], features: Tensor, vector_rows: Tensor) -> Tensor:
        blocks = [torch.from_numpy(np.stack(batch)).long() for batch in step]
        # One look-up for the whole step, because each one costs a gradient the size of the table.
        words = torch.cat([block[:, :, WORD].T.flatten() for block in blocks])
        embedded = self.network.embed(features[words], vector_rows[words])
        sizes = [block[:, :, WORD].numel() for block in blocks]
        loss = torch.zeros(())
        for block, inputs in zip(blocks, torch.split(embedded, sizes), strict=True):
            arcs, as_dependent, as_head, tags = self.network(inputs.view(block.shape[1], len(block), -1))
            labels = self.network.label_scores(as_dependent, as_head, block[:, :, HEAD])
            for scores, column in ((arcs, HEAD), (labels, LABEL), (tags, TAG)):
                loss += cross_entropy(scores.flatten(0, 1), block[:, :, column].flatten(), reduction="sum")
        return loss / (BATCH_TOKENS * BATCHES_PER_STEP)


def _steps(examples: list[Example]) -> Iterator[list[list[Example]]]:
    shuffled = list(batches(random.sample(examples, len(examples)), BATCH_TOKENS))
    random.shuffle(shuffled)
    for start in range(0, len(shuffled), BATCHES_PER_STEP):
        yield shuffled[start : start + BATCHES_PER_STEP]
