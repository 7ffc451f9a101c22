"""`module.EntityRecognizer` as a predictor."""

import numpy as np

from ..grid import Ints
from ..runtime.buckets import buckets
from ..runtime.fused_lstm import Rectangle, fused_bilstm, linear_of_states, squashed, with_pins
from ..runtime.graph import INDEX, Array, Graph
from ..weights import Weights


class EntityRecognizer:
    def __init__(self, weights: Weights, int8: bool) -> None:
        graph, arrays, sizes = Graph(int8), weights.arrays, weights.sizes
        self._tags = sizes["tags"]
        self._first_rows = np.cumsum([0, *sizes["table_sizes"][:-1]])
        encoded, rows = graph.input(), graph.input(INDEX)
        projected = graph.linear(graph.quantise(encoded), arrays, "bottleneck")
        tables = [arrays[f"tables.{i}.weight"] for i in range(len(self._first_rows))]
        # Summed, these columns saturate the tanh, and so are the LSTM's pins.
        table = with_pins(np.concatenate(tables), np.array([20, -20], np.float32))
        embedded = graph.op("ReduceSum", graph.op("Gather", table, rows), [2], keepdims=0)
        pinned = squashed(graph, graph.op("Concat", projected, embedded, axis=2))
        states = fused_bilstm(graph, pinned, Rectangle(graph), arrays, "lstm")
        self._run = graph.compile([linear_of_states(graph, states, arrays, "output")])

    def __call__(self, encoded: Array, features: Ints, lengths: Ints) -> list[Array]:
        scores, rows = np.empty((len(encoded), self._tags), np.float32), features + self._first_rows
        for bucket in buckets(lengths):
            inputs = (part.take(bucket.item_of_slot, axis=0) for part in (encoded, rows))
            (slots,) = self._run(*inputs, *Rectangle.values(bucket))
            scores[bucket.items] = slots[bucket.step, bucket.row]
        return [scores]
