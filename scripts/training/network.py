"""The tagger and parser as a PyTorch module: embeddings, a BiLSTM, arc scores and a labeller."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

# Heads farther away than this share one distance bias.
REACH = 24


@dataclass(frozen=True)
class Shape:
    embedding: int
    hidden: int
    layers: int
    arc: int
    label: int
    dropout: float
    word_dropout: float


class Network(nn.Module):
    vectors: Tensor

    def __init__(self, shape: Shape, vectors: Tensor, features: int, tags: int, labels: int) -> None:
        super().__init__()
        self.shape = shape
        self.register_buffer("vectors", vectors)
        # Rows start at zero, so that a rare feature does no harm and an unknown one is simply left out.
        self.features = nn.Embedding.from_pretrained(  # type: ignore[no-untyped-call]
            torch.zeros(features, shape.embedding), freeze=False, padding_idx=0
        )
        self.from_vector = nn.Sequential(
            nn.Linear(vectors.shape[1], 256, bias=False),
            nn.GELU(),
            nn.Linear(256, shape.embedding, bias=False),
        )
        widths = [shape.embedding] + [2 * shape.hidden] * (shape.layers - 1)
        self.encoder = nn.ModuleList(nn.LSTM(width, shape.hidden, bidirectional=True) for width in widths)
        self.parts = [shape.arc, shape.arc, shape.label, shape.label, tags]
        self.projection = nn.Linear(2 * shape.hidden, sum(self.parts))
        self.distance = nn.Parameter(-0.2 * torch.arange(-REACH, REACH + 1).abs().float())
        self.labeller = nn.Linear(2 * shape.label, labels)

    def embed(self, features: Tensor, vector_rows: Tensor) -> Tensor:
        if self.training:
            is_kept = torch.rand(features.shape) > self.shape.word_dropout / 3
            is_kept[:, 0] = torch.rand(len(features)) > self.shape.word_dropout
            features = features * is_kept
            vector_rows = vector_rows * (is_kept[:, 0] | (torch.rand(len(features)) > 0.35))
        return torch.tanh(self.features(features).sum(dim=1) + self.from_vector(self.vectors[vector_rows]))

    def forward(self, embedded: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """From [position, sentence, width] to arc scores, two label inputs and tag scores, by sentence."""
        state = self._drop(embedded, 0.6)
        for layer in self.encoder:
            state = self._drop(layer(state)[0], 1.0)
        parts = self.projection(state).transpose(0, 1).split(self.parts, dim=2)
        dependent, head, as_dependent, as_head, tags = parts
        positions = torch.arange(len(embedded))
        distances = (positions - positions[:, None]).clamp(-REACH, REACH) + REACH
        arcs = (dependent @ head.transpose(1, 2)) * self.shape.arc**-0.5 + self.distance[distances]
        return arcs, as_dependent, as_head, tags

    def label_scores(self, as_dependent: Tensor, as_head: Tensor, heads: Tensor) -> Tensor:
        chosen = as_head.gather(1, heads[:, :, None].expand_as(as_head))
        scores: Tensor = self.labeller(
            torch.cat([torch.relu(as_dependent + chosen), as_dependent * chosen], dim=2)
        )
        return scores

    def _drop(self, state: Tensor, share: float) -> Tensor:
        """One mask for a whole sentence, which regularises an LSTM better than one for each token."""
        if not self.training:
            return state
        return state * nn.functional.dropout(torch.ones_like(state[:1]), share * self.shape.dropout)
