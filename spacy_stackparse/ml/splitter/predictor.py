"""`module.Splitter` as a predictor.

It is too small to gain by int8. Texts pass ONNX Runtime's fused LSTM end to end in a few rows, with
a step before each that shuts the gates: that leaves the very zeros from which a text alone starts.
"""

import numpy as np

from ..grid import Grid, Ints
from ..runtime.fused_lstm import side_by_side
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
        embedded = graph.op("ReduceSum", parts, [2], keepdims=0)
        lstm = _lstm_weights(arrays, "lstm.layers.0")
        states = graph.op(
            "LSTM", embedded, *lstm, hidden_size=sizes["width"] // 2, direction="bidirectional"
        )
        states = side_by_side(graph, states)
        before, own = (graph.op("Slice", states, [a], [b]) for a, b in ((0, -1), (1, 2**31)))
        pairs = graph.quantise(graph.op("Concat", before, own, axis=2))
        self._run = graph.compile([graph.mlp(pairs, arrays, "boundary")])

    def __call__(self, _: None, features: Ints, lengths: Ints) -> list[Array]:
        """Only the boundaries. The score of a text's first word means nothing, and isn't used."""
        ids = features + self._first_rows
        if len(lengths) == 1:
            slots = np.full((len(ids) + 1, 1, ids.shape[1]), -1)
            slots[1:, 0] = ids
            return [self._run(slots)[0][:, 0]]
        grid = Grid(lengths, gap=1)
        row, step = np.divmod(grid.slots, grid.columns)
        slots = np.full((grid.columns + 1, grid.rows, ids.shape[1]), -1)
        slots[step + 1, row] = ids
        return [self._run(slots)[0][step, row]]


def _lstm_weights(arrays: Arrays, layer: str) -> list[Array]:
    """For the input, the state and the biases, with the gates in ONNX's order."""

    def stacked(kind: str) -> Array:
        both = np.stack([arrays[f"{layer}.{kind}_l0{side}"] for side in ("", "_reverse")])
        admit, keep, candidate, emit = np.split(both, 4, axis=1)
        return np.concatenate([admit, emit, keep, candidate], axis=1)

    inputs = np.pad(stacked("weight_ih"), ((0, 0), (0, 0), (0, 1)), constant_values=_SHUT)
    return [inputs, stacked("weight_hh"), np.hstack([stacked("bias_ih"), stacked("bias_hh")])]
