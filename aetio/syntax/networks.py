"""How a small recurrent network is run: on one thread, and on sequences of one length at a time."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from aetio.arrays import Ints

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


def open_session(network: bytes) -> "InferenceSession":
    import onnxruntime  # A query that reads stored mentions needs none of it.

    # Some Windows builds do not heed the variable that the package sets.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


def batches(bounds: Ints, most_tokens: int) -> Iterator[tuple[Ints, Ints]]:
    """Sequences, and their tokens as [sequence, token]. With no padding, none depends on the others."""
    lengths = np.diff(bounds)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, min(-(-len(alike) * length // most_tokens), len(alike))):
            yield batch, bounds[batch, None] + np.arange(length)
