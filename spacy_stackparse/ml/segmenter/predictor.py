"""`module.Segmenter` as a predictor."""

import numpy as np

from ..grid import Grid, Ints
from ..runtime.graph import INDEX, Array, Graph
from ..runtime.looped_lstm import Layout, bilstm
from ..weights import Weights


class Segmenter:
    def __init__(self, weights: Weights, int8: bool) -> None:
        graph, arrays = Graph(int8), weights.arrays
        self._reads_pieces = bool(weights.sizes["state_width"])
        rows = graph.op("Gather", arrays["table.weight"], graph.input(INDEX))
        inputs = graph.op("ReduceSum", rows, [1], keepdims=0)
        if self._reads_pieces:
            projected = graph.linear(graph.quantise(graph.input()), arrays, "projection")
            spread = graph.op("Gather", projected, graph.input(INDEX))
            inputs = graph.op("Concat", inputs, spread, axis=1)
        states = bilstm(graph, inputs, Layout(graph), arrays, "lstm")
        pairs = graph.op("Concat", graph.op("Gather", states, graph.input(INDEX)), states, axis=1)
        self._run = graph.compile([graph.mlp(graph.quantise(pairs), arrays, "gap")])

    def __call__(
        self, _: None, features: Ints, lengths: Ints, pieces: Array, piece_of_char: Ints
    ) -> list[Array]:
        """The scores of a text's first character mean nothing."""
        read = (pieces, piece_of_char) if self._reads_pieces else ()
        before = np.arange(len(features)) - 1
        return self._run(features, *read, *Layout.values(Grid(lengths)), before)
