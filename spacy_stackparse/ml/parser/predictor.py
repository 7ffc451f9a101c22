"""`module.BiaffineParser` as a predictor."""

import numpy as np

from ..grid import Grid, Ints
from ..runtime.graph import Array, Graph
from ..runtime.looped_lstm import Layout, bilstm
from ..runtime.session import Session
from ..weights import Arrays, Weights


class BiaffineParser:
    def __init__(self, weights: Weights, int8: bool) -> None:
        arrays, sizes = weights.arrays, weights.sizes
        start = 0 if sizes["reads_input"] else sizes["input_width"]
        self._read = slice(start, None if sizes["reads_states"] else sizes["input_width"])
        self._root = arrays["root"]
        self._tags = [arrays[f"tags.{i}.weight"] for i in range(len(sizes["tag_counts"]))]
        self._arcs = _arc_graph(Graph(int8), arrays, sizes["arc_width"], sizes["label_width"])
        self._labels = _label_graph(Graph(int8), arrays, sizes["label_width"])

    def score_arcs(self, encoded: Array, tag_ids: list[Ints], lengths: Ints) -> list[Array]:
        grid = Grid(lengths + 1)
        words = np.flatnonzero(grid.position)
        inputs = np.empty((len(grid.slots), self._root.shape[1]), dtype=np.float32)
        tags = [table[ids] for table, ids in zip(self._tags, tag_ids, strict=True)]
        read = encoded[:, self._read]
        inputs[grid.first], inputs[words] = self._root, np.hstack([read, *tags]) if tags else read
        within_row, dependents, heads = self._arcs(inputs, *Layout.values(grid))

        # In the flat scores, a word's candidates are a run that starts at its sentence's root.
        slots, position = grid.slots[words], grid.position[words]
        flat = np.concatenate([within_row.ravel(), np.zeros(grid.columns, dtype=np.float32)])
        runs = np.lib.stride_tricks.sliding_window_view(flat, lengths.max() + 1)
        arcs = runs[slots * grid.columns + slots % grid.columns - position]
        arcs[np.arange(arcs.shape[1]) > np.repeat(lengths, lengths)[:, None]] = -np.inf
        arcs[np.arange(len(words)), position] = -np.inf
        return [arcs, dependents[words], heads]

    def score_labels(self, dependent: Array, head: Array) -> list[Array]:
        return self._labels(dependent, head)


def _arc_graph(graph: Graph, arrays: Arrays, arc_width: int, label_width: int) -> Session:
    inputs, layout = graph.input(), Layout(graph)
    states = graph.quantise(bilstm(graph, inputs, layout, arrays, "lstm"))
    widths = [arc_width, arc_width, label_width, label_width]
    roles = graph.hidden(states, arrays, "roles")
    dependent, head, *for_labels = graph.ops(4, "Split", roles, widths, axis=1)
    by_row = graph.op("Transpose", layout.item_of_slot)
    queries = graph.op("Gather", graph.linear(graph.quantise(dependent), arrays, "arc"), by_row)
    keys = graph.op("Gather", head, by_row)
    scores = graph.op("FusedMatMul", queries, keys, transB=1, domain="com.microsoft")
    return graph.compile([scores, *for_labels])


def _label_graph(graph: Graph, arrays: Arrays, width: int) -> Session:
    dependent, head = graph.input(), graph.input()
    rows, head_rows = graph.quantise(dependent), graph.quantise(head)
    # The bias and the rows' ranges are applied to the small result, not to the large product.
    pairs = graph.product(rows.values, arrays["label_pairs.weight"])
    pairs, column = graph.op("Reshape", pairs, [0, -1, width]), graph.op("Unsqueeze", head, [1])
    both = graph.op("FusedMatMul", column, pairs, transB=1, domain="com.microsoft")
    by_head = graph.product(head_rows.values, arrays["label_pairs.bias"].reshape(-1, width))
    parts = [
        graph.rescale(graph.op("Flatten", both), rows),
        graph.rescale(by_head, head_rows),
        graph.linear(rows, arrays, "label_dependent"),
    ]
    return graph.compile([graph.op("Sum", *parts)])
