"""`module.BottleneckParser` as a predictor."""

import numpy as np

from ..grid import Ints
from ..runtime.buckets import Bucket, buckets
from ..runtime.fused_lstm import Rectangle, fused_bilstm, linear_of_states, squashed, with_pins
from ..runtime.graph import INDEX, Array, Graph
from ..runtime.session import Session
from ..weights import Arrays, Weights

# What a bottleneck's pinned columns are before the tanh.
_SATURATING = np.array([100, -100], dtype=np.float32)


class BottleneckParser:
    def __init__(self, weights: Weights, int8: bool) -> None:
        self._label_width = weights.sizes["label_width"]
        self._arcs = _arc_graph(Graph(int8), weights)
        self._labels = _label_graph(Graph(int8), weights.arrays)

    def score_arcs(self, encoded: Array, tag_ids: list[Ints], lengths: Ints) -> list[Array]:
        """Each sentence's items are its root and its words."""
        sizes = lengths + 1
        if len(sizes) == 1:
            inputs = [part[:, None] for part in (encoded, *tag_ids)]
            (scores,), as_dependent, as_head = self._run(inputs, *buckets(sizes))
            return [scores[1:], as_dependent[1:, 0], as_head[:, 0]]
        count = len(encoded)
        # What is computed for a root as a dependent goes to a spare last row.
        word_of_item = np.insert(np.arange(count), lengths.cumsum() - lengths, -1)
        arcs = np.full((count + 1, sizes.max()), -np.inf, np.float32)
        dependents = np.empty((count + 1, self._label_width), np.float32)
        heads = np.empty((len(word_of_item), self._label_width), np.float32)
        for bucket in buckets(sizes):
            read, words = word_of_item[bucket.item_of_slot[1:]], word_of_item[bucket.items]
            inputs = [part.take(read, axis=0) for part in (encoded, *tag_ids)]
            scores, as_dependent, as_head = self._run(inputs, bucket)
            arcs[words, : scores.shape[2]] = scores[bucket.row, bucket.step]
            dependents[words] = as_dependent[bucket.step, bucket.row]
            heads[bucket.items] = as_head[bucket.step, bucket.row]
        return [arcs[:-1], dependents[:-1], heads]

    def score_labels(self, dependent: Array, head: Array) -> list[Array]:
        return self._labels(dependent, head)

    def _run(self, inputs: list[Array], bucket: Bucket) -> list[Array]:
        scores, *roles = self._arcs(*Rectangle.values(bucket), *inputs)
        # No word is its own head, and padding is nobody's.
        rows, steps, _ = scores.shape
        scores.reshape(rows, -1)[:, :: steps + 1] = -np.inf
        if rows > 1:
            scores.transpose(0, 2, 1)[np.arange(steps) >= bucket.lengths[:, None]] = -np.inf
        return [scores, *roles]


def _arc_graph(graph: Graph, weights: Weights) -> Session:
    """From a rectangle of words to `[rows, steps, steps]` scores, and what labels read."""
    arrays, sizes, rectangle = weights.arrays, weights.sizes, Rectangle(graph)
    inputs = _lstm_input(graph, arrays, rectangle, len(sizes["tag_counts"]))
    states = fused_bilstm(graph, inputs, rectangle, arrays, "lstm")
    roles = graph.op("LeakyRelu", linear_of_states(graph, states, arrays, "roles"), alpha=0.1)
    widths = [sizes["arc_width"]] * 2 + [sizes["label_width"]] * 2
    dependent, head, *for_labels = graph.ops(4, "Split", roles, widths, axis=2)
    query = graph.linear(graph.quantise(dependent), arrays, "arc")
    by_row = {"transBatchA": 1, "transBatchB": 1, "transB": 1}
    scores = graph.op("FusedMatMul", query, head, domain="com.microsoft", **by_row)
    return graph.compile([scores, *for_labels])


def _lstm_input(graph: Graph, arrays: Arrays, rectangle: Rectangle, tagsets: int) -> str:
    """A step for the root, and then one for each word."""
    zeros = 0 * _SATURATING
    wider = {
        "bottleneck.weight": with_pins(arrays["bottleneck.weight"].T, zeros).T,
        "bottleneck.bias": with_pins(arrays["bottleneck.bias"], _SATURATING),
    }
    parts = [graph.linear(graph.quantise(graph.input()), wider, "bottleneck")]
    for i in range(tagsets):
        table = with_pins(arrays[f"tags.{i}.weight"], zeros)
        parts.append(graph.op("Gather", table, graph.input(INDEX)))
    roots = graph.op("Add", rectangle.row_zeros, with_pins(arrays["root"][None], _SATURATING))
    return squashed(graph, graph.op("Concat", roots, graph.op("Sum", *parts), axis=0))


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
