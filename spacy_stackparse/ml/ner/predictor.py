"""`module.EntityRecognizer` as a predictor."""

import numpy as np

from ..grid import Ints
from ..runtime.buckets import buckets
from ..runtime.fused_lstm import Rectangle, fused_bilstm, with_pins
from ..runtime.graph import INDEX, Array, Graph
from ..weights import Weights


class EntityRecognizer:
    def __init__(self, weights: Weights, int8: bool) -> None:
        graph, arrays, sizes = Graph(int8), weights.arrays, weights.sizes
        self._tags = sizes["tags"]
        self._first_rows = np.cumsum([0, *sizes["table_sizes"][:-1]])
        encoded, rows, items = graph.input(), graph.input(INDEX), graph.input(INDEX)
        encoded, rows = graph.op("Gather", encoded, items), graph.op("Gather", rows, items)
        projected = graph.linear(graph.quantise(encoded), arrays, "bottleneck")
        tables = [arrays[f"tables.{i}.weight"] for i in range(len(self._first_rows))]
        # Summed, these columns saturate the tanh, and so are the LSTM's pins.
        table = with_pins(np.concatenate(tables), np.array([20, -20], np.float32))
        embedded = graph.op("ReduceSum", graph.op("Gather", table, rows), [1], keepdims=0)
        squashed = graph.op("Tanh", graph.op("Concat", projected, embedded, axis=1))
        # The approximation of tanh isn't quite monotonic, and could pass the pins.
        pinned = graph.op("Clip", squashed, np.float32(-0.9999), np.float32(0.9999))
        states = graph.quantise_unit(fused_bilstm(graph, pinned, Rectangle(graph), arrays, "lstm"))
        scores = graph.product(states, arrays["output.weight"], arrays["output.bias"])
        self._run = graph.compile([scores])

    def __call__(self, encoded: Array, features: Ints, lengths: Ints) -> list[Array]:
        scores, rows = np.empty((len(encoded), self._tags), np.float32), features + self._first_rows
        for bucket in buckets(lengths):
            (scores[bucket.items],) = self._run(
                encoded, rows, bucket.items, *Rectangle.values(bucket)
            )
        return [scores]
