"""The cause tagger in PyTorch, and its export as the file that `aetio.extractor.cause_tagger` runs."""

from pathlib import Path

import numpy as np
import onnx
import onnx.parser
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from aetio.extractor.cause_tagger import OUTPUTS
from aetio.extractor.views import MARKS

# Wider layers are slower and no more accurate.
EMBEDDING, HIDDEN = 64, 48
#: One more output is learned and not exported: the token is in a cause's phrase, arguable or not.
TARGETS = len(OUTPUTS) + 1
_DROPPED_UNITS = 0.25
_DROPPED_WORDS, _DROPPED_LEMMAS = 0.08, 0.22
# PyTorch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
_ONNX_GATES = [0, 3, 1, 2]
_GRAPH = f"""
<ir_version: 8, opset_import: ["" : 17]>
tagger (float[T, B, E] state, int64[B, 2] effects) => (float[T, B, O] logits) {{
    both0 = LSTM <direction = "bidirectional", hidden_size = {HIDDEN}> (state, input0, recurrent0, bias0)
    paired0 = Transpose <perm = [0, 2, 1, 3]> (both0)
    lower = Reshape (paired0, joined)
    both1 = LSTM <direction = "bidirectional", hidden_size = {HIDDEN}> (lower, input1, recurrent1, bias1)
    paired1 = Transpose <perm = [0, 2, 1, 3]> (both1)
    upper = Reshape (paired1, joined)
    tokens = Add (lower, upper)
    effect = GatherND (tokens, effects)
    of_effect = Gemm <transB = 1> (effect, effect_weight, effect_bias)
    of_token = MatMul (tokens, token_weight)
    total = Add (of_token, of_effect)
    positive = Relu (total)
    product = MatMul (positive, output_weight)
    logits = Add (product, output_bias)
}}
"""


class Network(nn.Module):
    """`words` name the rows of `vectors`, and `features` the learned rows. Row 0 is for the unknown."""

    def __init__(self, words: list[str], vectors: Tensor, features: list[str]) -> None:
        super().__init__()
        self.words, self.vectors, self.features = words, vectors, features
        self.from_vector = nn.Linear(vectors.shape[1], EMBEDDING, bias=False)
        self.table = nn.EmbeddingBag(len(features) + MARKS, EMBEDDING, mode="sum", padding_idx=0)
        nn.init.normal_(self.table.weight, std=0.1)
        nn.init.zeros_(self.table.weight[0])
        self.lower = nn.LSTM(EMBEDDING, HIDDEN, bidirectional=True)
        self.upper = nn.LSTM(2 * HIDDEN, HIDDEN, bidirectional=True)
        self.of_token = nn.Linear(2 * HIDDEN, HIDDEN, bias=False)
        self.of_effect = nn.Linear(2 * HIDDEN, HIDDEN)
        self.output = nn.Linear(HIDDEN, TARGETS)
        nn.init.constant_(self.output.bias, -3)

    def forward(self, forms: Tensor, marks: Tensor, effects: Tensor) -> Tensor:
        """The inputs are [token, view, column], and `effects` has each view's token."""
        length, views, _ = forms.shape
        words, lemmas, others = torch.split(forms, [1, 1, forms.shape[2] - 2], dim=2)
        if self.training:
            chance = torch.rand(length, views, 1)
            words, lemmas = words * (chance > _DROPPED_WORDS), lemmas * (chance > _DROPPED_LEMMAS)
        rows = torch.cat([lemmas, others, marks + len(self.features)], dim=2)
        state = self.table(rows.flatten(0, 1)).view(length, views, -1)
        state = state + self.from_vector(self.vectors[words[..., 0]])
        lower = self.lower(self._dropped(state))[0]
        tokens = self._dropped(lower + self.upper(self._dropped(lower))[0])
        total = self.of_token(tokens) + self.of_effect(tokens[effects, torch.arange(views)])
        logits: Tensor = self.output(total.relu())
        return logits.float()

    def _dropped(self, state: Tensor) -> Tensor:
        """The same units at every token."""
        return state * nn.functional.dropout(torch.ones_like(state[0]), _DROPPED_UNITS, self.training)


@torch.no_grad()
def export(network: Network, blend: NDArray[np.float64], path: Path) -> None:
    learned, marks = torch.split(network.table.weight, [len(network.features), MARKS])
    table = torch.cat([learned, network.from_vector(network.vectors[1:])])
    scales = (table.abs().amax(dim=1, keepdim=True) / 127).clamp(min=1e-9)
    np.savez_compressed(
        path,
        features=np.frombuffer("\n".join([*network.features, *network.words[1:]]).encode(), np.uint8),
        table=(table / scales).round().to(torch.int8).numpy(),
        scales=scales.numpy(),
        marks=marks.numpy(),
        network=np.frombuffer(_as_onnx(network).SerializeToString(), np.uint8),
        blend=blend,
    )


def _as_onnx(network: Network) -> onnx.ModelProto:
    weights = {
        "joined": torch.tensor([0, 0, -1]),
        "token_weight": network.of_token.weight.T,
        "effect_weight": network.of_effect.weight,
        "effect_bias": network.of_effect.bias,
        "output_weight": network.output.weight[: len(OUTPUTS)].T,
        "output_bias": network.output.bias[: len(OUTPUTS)],
    }
    for number, layer in enumerate((network.lower, network.upper)):
        weights[f"input{number}"] = _gates(layer, "weight_ih")
        weights[f"recurrent{number}"] = _gates(layer, "weight_hh")
        weights[f"bias{number}"] = torch.cat([_gates(layer, "bias_ih"), _gates(layer, "bias_hh")], dim=1)
    model = onnx.parser.parse_model(_GRAPH)
    for name, weight in weights.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(weight.detach().numpy(), name))
    return model


def _gates(layer: nn.LSTM, name: str) -> Tensor:
    both = torch.stack([getattr(layer, f"{name}_l0{suffix}") for suffix in ("", "_reverse")])
    return both.view(2, 4, HIDDEN, *both.shape[2:])[:, _ONNX_GATES].flatten(1, 2)
