"""Write a trained network as the files that `aetio.syntax.builtin` runs."""

import json
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnx.parser
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor

from aetio.syntax.builtin import PINS
from scripts.training.encoding import Inventory
from scripts.training.network import REACH, Network

_HEADER = '<ir_version: 8, opset_import: ["" : 17]>'
_LAYER = """
    both{n} = LSTM <direction = "bidirectional", hidden_size = {hidden}> (
        state{n}, input{n}, recurrent{n}, bias{n}, "", first_output, first_cell)
    paired{n} = Transpose <perm = [0, 2, 1, 3]> (both{n})
    state{next} = Reshape (paired{n}, joined)
"""
_ENCODER = """
encoder (float[T, B, E] state0) => (
    float[B, T, T] arcs, int64[B, T] tags, float[B, T, L] as_dependent, float[B, T, L] as_head
) {{
    sentences = Shape <start = 1, end = 2> (state0)
    state_shape = Concat <axis = 0> (one, sentences, one)
    first_output = Expand (pinned_output, state_shape)
    first_cell = Expand (pinned_cell, state_shape)
    {layers}
    by_sentence = Transpose <perm = [1, 0, 2]> (state{last})
    product = MatMul (by_sentence, projection)
    projected = Add (product, projection_bias)
    dependent, head, as_dependent, as_head, tag_scores = Split <axis = 2> (projected, parts)
    tags = ArgMax <axis = 2, keepdims = 0> (tag_scores)
    head_columns = Transpose <perm = [0, 2, 1]> (head)
    arcs = MatMul (dependent, head_columns)
}}
"""
_LABELLER = """
labeller (float[N, L] as_dependent, float[N, L] as_head) => (int64[N] labels) {
    total = Add (as_dependent, as_head)
    positive = Relu (total)
    product = Mul (as_dependent, as_head)
    both = Concat <axis = 1> (positive, product)
    scores = Gemm <transB = 1> (both, weight, bias)
    labels = ArgMax <axis = 1, keepdims = 0> (scores)
}
"""
# PyTorch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
_ONNX_GATES = [0, 3, 1, 2]
_SATURATED = 30.0


@torch.no_grad()
def export(network: Network, inventory: Inventory, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    network.eval()
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch) / "exact.onnx"
        onnx.save(_encoder(network), exact)
        # Seven-bit weights cannot overflow the 16-bit sums of processors without VNNI.
        quantize_dynamic(
            exact,
            folder / "encoder.onnx",
            op_types_to_quantize=["LSTM", "MatMul"],
            per_channel=True,
            reduce_range=True,
        )
    weights = {"weight": network.labeller.weight, "bias": network.labeller.bias}
    onnx.save(_model(_LABELLER, weights), folder / "labeller.onnx")
    features, table = _feature_table(network, inventory)
    scales = (table.abs().amax(dim=1, keepdim=True) / 127).clamp(min=1e-9)
    np.savez_compressed(
        folder / "tables.npz",
        features=(table / scales).round().to(torch.int8).numpy(),
        scales=scales.numpy(),
        distance=network.distance.detach().numpy(),
    )
    names = {"reach": REACH, "tags": inventory.tags, "labels": inventory.labels, "features": features}
    (folder / "names.json").write_text(json.dumps(names, separators=(",", ":")))


def _feature_table(network: Network, inventory: Inventory) -> tuple[list[str], Tensor]:
    """A word's vector goes into its whole-word row, so that no vectors are needed at run time."""
    rows = dict(zip(inventory.features, network.features.weight, strict=True))
    for word, row in zip(inventory.vector_words, network.from_vector(network.vectors[1:]), strict=True):
        rows[f"w{word}"] = row + rows.get(f"w{word}", 0)
    return list(rows), torch.stack(list(rows.values()))


def _encoder(network: Network) -> onnx.ModelProto:
    shape = network.shape
    pinned = torch.tensor([0.0] * shape.hidden + list(PINS)).expand(2, 1, -1)
    scale = torch.ones(sum(network.parts))
    scale[: shape.arc] = shape.arc**-0.5
    weights = {
        "one": torch.tensor([1]),
        "joined": torch.tensor([0, 0, -1]),
        "parts": torch.tensor(network.parts),
        "pinned_output": pinned,
        "pinned_cell": _SATURATED * pinned,
        "projection": _with_pin_columns(network.projection.weight * scale[:, None], blocks=2).T,
        "projection_bias": network.projection.bias * scale,
    }
    for number, layer in enumerate(network.encoder):
        directions = [
            _direction(layer.state_dict(), suffix, min(number + 1, 2)) for suffix in ("", "_reverse")
        ]
        for name, pair in zip(("input", "recurrent", "bias"), zip(*directions, strict=True), strict=True):
            weights[f"{name}{number}"] = torch.stack(pair)
    hidden = shape.hidden + len(PINS)
    layers = "".join(_LAYER.format(n=n, next=n + 1, hidden=hidden) for n in range(shape.layers))
    return _model(_ENCODER.format(layers=layers, last=shape.layers), weights)


def _direction(state: dict[str, Tensor], suffix: str, input_blocks: int) -> tuple[Tensor, Tensor, Tensor]:
    def gates(weight: Tensor) -> Tensor:
        by_gate = weight.view(4, len(weight) // 4, -1)[_ONNX_GATES]
        return torch.nn.functional.pad(by_gate, (0, 0, 0, len(PINS)))

    bias = gates(state[f"bias_ih_l0{suffix}"] + state[f"bias_hh_l0{suffix}"])
    # A pin takes nothing in, forgets nothing and shows all of its cell.
    bias[:, -len(PINS) :, 0] = _SATURATED * torch.tensor([[-1.0], [1.0], [1.0], [0.0]])
    return (
        _with_pin_columns(gates(state[f"weight_ih_l0{suffix}"]).flatten(0, 1), input_blocks),
        _with_pin_columns(gates(state[f"weight_hh_l0{suffix}"]).flatten(0, 1), blocks=1),
        torch.cat([bias.flatten(), torch.zeros(bias.numel())]),
    )


def _with_pin_columns(weight: Tensor, blocks: int) -> Tensor:
    return torch.nn.functional.pad(weight.reshape(len(weight), blocks, -1), (0, len(PINS))).flatten(1)


def _model(text: str, weights: dict[str, Tensor]) -> onnx.ModelProto:
    model = onnx.parser.parse_model(_HEADER + text)
    for name, weight in weights.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(weight.detach().numpy(), name))
    return model
