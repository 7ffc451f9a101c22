"""`nn.splitter.Splitter` as a predictor."""

import numpy as np

from ..grid import Grid, Ints
from ..weights import Weights
from .graph import INDEX, Array, Graph
from .lstm import Layout, bilstm


class Splitter:
    def __init__(self, weights: Weights, int8: bool) -> None:
        graph, arrays = Graph(int8), weights.arrays
        ids = graph.ops(len(weights.sizes["table_sizes"]), "Split", graph.input(INDEX), axis=1)
        parts = (graph.op("Gather", arrays[f"tables.{i}.weight"], c) for i, c in enumerate(ids))
        embedded = graph.op("Flatten", graph.op("Sum", *parts), axis=2)
        states = bilstm(graph, embedded, Layout(graph), arrays, "lstm")
        before = graph.op("Gather", states, graph.input(INDEX))
        pairs = graph.quantise(graph.op("Concat", before, states, axis=1))
        self._run = graph.compile([graph.mlp(pairs, arrays, "boundary")])

    def __call__(self, _: None, features: Ints, lengths: Ints) -> list[Array]:
        """Only the boundaries. The score of a text's first word means nothing, and isn't used."""
        return self._run(features, *Layout.values(Grid(lengths)), np.arange(len(features)) - 1)
