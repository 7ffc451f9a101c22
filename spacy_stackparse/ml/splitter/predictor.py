"""`module.Splitter` as a predictor.

It is too small to gain by int8. All texts pass ONNX Runtime's fused LSTM as one sequence, with a
step before each that shuts the gates: that leaves exactly the zeros from which a text alone starts.
"""

import numpy as np

from ..grid import Ints
from ..runtime.graph import INDEX, Array, Graph
from ..weights import Arrays, Weights

_SHUT = -1e4


class Splitter:
    def __init__(self, weights: Weights, int8: bool) -> None:
        graph, arrays, sizes = Graph(int8=False), weights.arrays, weights.sizes
        tables = [arrays[f"tables.{i}.weight"] for i in range(len(sizes["table_sizes"]))]
        # The last row and the last column are for the step between texts.
        embeddings = np.pad(np.concatenate(tables), (0, 1))
        embeddings[-1, -1] = 1
        self._first_rows = np.cumsum([0, *sizes["table_sizes"][:-1]])
        parts = graph.op("Gather", embeddings, graph.input(INDEX))
        embedded = graph.op("MatMul", np.ones((1, len(tables)), np.float32), parts)
        lstm = _lstm_weights(arrays, "lstm.layers.0")
        states = graph.op(
            "LSTM", embedded, *lstm, hidden_size=sizes["width"] // 2, direction="bidirectional"
        )
        states = graph.op("Flatten", states)
        before, own = (graph.op("Slice", states, [a], [b]) for a, b in ((0, -1), (1, 2**31)))
        pairs = graph.quantise(graph.op("Concat", before, own, axis=1))
        self._run = graph.compile([graph.mlp(pairs, arrays, "boundary")])

    def __call__(self, _: None, features: Ints, lengths: Ints) -> list[Array]:
        """Only the boundaries. The score of a text's first word means nothing, and isn't used."""
        steps = np.arange(len(features)) + np.arange(len(lengths)).repeat(lengths)
        rows = np.full((len(features) + len(lengths), features.shape[1]), -1)
        rows[1:][steps] = features + self._first_rows
        return [self._run(rows)[0].take(steps, axis=0)]


def _lstm_weights(arrays: Arrays, layer: str) -> list[Array]:
    """For the input, the state and the biases, with the gates in ONNX's order."""

    def stacked(kind: str) -> Array:
        both = np.stack([arrays[f"{layer}.{kind}_l0{side}"] for side in ("", "_reverse")])
        admit, keep, candidate, emit = np.split(both, 4, axis=1)
        return np.concatenate([admit, emit, keep, candidate], axis=1)

    inputs = np.pad(stacked("weight_ih"), ((0, 0), (0, 0), (0, 1)), constant_values=_SHUT)
    return [inputs, stacked("weight_hh"), np.hstack([stacked("bias_ih"), stacked("bias_hh")])]
