"""`module.BottleneckParser` as a predictor."""

import numpy as np

from ..grid import Ints
from ..runtime.buckets import Bucket, buckets
from ..runtime.fused_lstm import Rectangle, fused_bilstm, with_pins
from ..runtime.graph import INDEX, Array, Graph
from ..runtime.session import Session
from ..weights import Arrays, Weights
from .predictor import compile_arcs

# What a bottleneck's pinned columns are before the tanh.
_SATURATING = np.array([100, -100], dtype=np.float32)


class BottleneckParser:
    def __init__(self, weights: Weights, int8: bool) -> None:
        self._label_width = weights.sizes["label_width"]
        self._inputs = _input_graph(Graph(int8), weights.arrays, len(weights.sizes["tag_counts"]))
        self._arcs = _arc_graph(Graph(int8), weights)
        self._labels = _label_graph(Graph(int8), weights.arrays)

    def score_arcs(self, encoded: Array, tag_ids: list[Ints], lengths: Ints) -> list[Array]:
        """Each sentence's items are its root and its words."""
        (inputs,) = self._inputs(encoded, *tag_ids)
        sizes = lengths + 1
        if len(sizes) == 1:
            (bucket,) = buckets(sizes)
            (arcs,), dependents, heads = self._run(inputs, bucket.items, bucket)
            return [arcs[1:], dependents[1:], heads]
        words = np.arange(len(encoded)) + np.repeat(np.arange(1, len(sizes) + 1), lengths)
        input_of_item = np.zeros(len(words) + len(sizes), np.int64)
        input_of_item[words] = np.arange(1, len(words) + 1)
        arcs = np.full((len(input_of_item), sizes.max()), -np.inf, np.float32)
        dependents, heads = np.empty((2, len(arcs), self._label_width), np.float32)
        for bucket in buckets(sizes):
            items = bucket.items
            scores, dependents[items], heads[items] = self._run(
                inputs, input_of_item[items], bucket
            )
            arcs[items, : scores.shape[2]] = scores[bucket.row, bucket.step]
        return [arcs[words], dependents[words], heads]

    def score_labels(self, dependent: Array, head: Array) -> list[Array]:
        return self._labels(dependent, head)

    def _run(self, inputs: Array, input_of_item: Ints, bucket: Bucket) -> list[Array]:
        scores, *roles = self._arcs(inputs, input_of_item, *Rectangle.values(bucket))
        # No word is its own head, and padding is nobody's.
        rows, steps, _ = scores.shape
        scores.reshape(rows, -1)[:, :: steps + 1] = -np.inf
        if rows > 1:
            scores.transpose(0, 2, 1)[np.arange(steps) >= bucket.lengths[:, None]] = -np.inf
        return [scores, *roles]


def _input_graph(graph: Graph, arrays: Arrays, tagsets: int) -> Session:
    """The BiLSTM's pinned input: a row for the root, and then one for each word."""
    zeros = 0 * _SATURATING
    wider = {
        "bottleneck.weight": with_pins(arrays["bottleneck.weight"].T, zeros).T,
        "bottleneck.bias": with_pins(arrays["bottleneck.bias"], _SATURATING),
    }
    parts = [graph.linear(graph.quantise(graph.input()), wider, "bottleneck")]
    for i in range(tagsets):
        table = with_pins(arrays[f"tags.{i}.weight"], zeros)
        parts.append(graph.op("Gather", table, graph.input(INDEX)))
    root = with_pins(arrays["root"], _SATURATING)
    squashed = graph.op("Tanh", graph.op("Concat", root, graph.op("Sum", *parts), axis=0))
    # The approximation of tanh isn't quite monotonic, and could pass the pins.
    limit = np.float32(0.9999)
    return graph.compile([graph.op("Clip", squashed, -limit, limit)])


def _arc_graph(graph: Graph, weights: Weights) -> Session:
    arrays, sizes = weights.arrays, weights.sizes
    inputs, rectangle = graph.op("Gather", graph.input(), graph.input(INDEX)), Rectangle(graph)
    states = graph.quantise_unit(fused_bilstm(graph, inputs, rectangle, arrays, "lstm"))
    roles = graph.product(states, arrays["roles.weight"], arrays["roles.bias"])
    widths = [sizes["arc_width"]] * 2 + [sizes["label_width"]] * 2
    roles = graph.op("LeakyRelu", roles, alpha=0.1)
    return compile_arcs(graph, arrays, roles, widths, rectangle.item_of_slot)


def _label_graph(graph: Graph, arrays: Arrays) -> Session:
    dependent, head = graph.input(), graph.input()
    # The products have another range than their factors, so each is quantised by its own.
    parts = graph.op("Mul", dependent, head), graph.op("Concat", dependent, head, axis=1)
    weights = np.hsplit(arrays["label.weight"], [arrays["label.weight"].shape[1] // 3])
    scores = [
        graph.rescale(graph.product(rows.values, weight), rows)
        for rows, weight in zip(map(graph.quantise, parts), weights, strict=True)
    ]
    return graph.compile([graph.op("Add", graph.op("Add", *scores), arrays["label.bias"])])
