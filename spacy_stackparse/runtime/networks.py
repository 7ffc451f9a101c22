"""The counterparts of the modules in `nn`, built from the same weights and settings."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from ..grid import Grid, Ints
from .graph import INDEX, Array, Graph, Weights
from .lstm import Layout, bilstm

_CACHED_FORMS = 30_000


def _lstm(weights: Weights, name: str) -> Callable[[Array, Grid], Array]:
    graph = Graph()
    run = graph.compile([bilstm(graph, graph.input(), Layout(graph), weights, name)])
    return lambda items, grid: run(items, *Layout.values(grid))[0]


class Encoder:
    """Computes the input representation once for each form, and remembers it."""

    def __init__(self, weights: Weights, **sizes: int) -> None:
        self._tables = {
            name.removeprefix("inputs."): value
            for name, value in weights.items()
            if name.startswith("inputs.") and ".lstm." not in name
        }
        self._char_lstm = _lstm(weights, "inputs.char.lstm") if sizes["char_width"] else None
        self._lstm = _lstm(weights, "lstm") if sizes["state_width"] else None
        self._table = np.empty(
            (_CACHED_FORMS, sizes["word_width"] + sizes["char_width"]), "float32"
        )
        self._rows: dict[int, int] = {}
        self._lock = threading.Lock()

    def __call__(self, keys: Array, describe: Callable[[Ints], Any], lengths: Ints) -> Array:
        """`keys` identify the words' forms; `describe` gives the `Forms` of some of the words."""
        distinct, first_seen, form_of_word = np.unique(keys, return_index=True, return_inverse=True)
        with self._lock:
            inputs = self._inputs(distinct.tolist(), first_seen, describe)[form_of_word]
        if self._lstm is None:
            return inputs
        return np.concatenate([inputs, self._lstm(inputs, Grid(lengths))], axis=1)

    def _inputs(self, keys: list[int], words: Ints, describe: Callable[[Ints], Any]) -> Array:
        if len(self._rows) + len(keys) > len(self._table):
            self._rows.clear()
            self._table = np.empty((max(_CACHED_FORMS, len(keys)), self._table.shape[1]), "float32")
        rows = np.array([self._rows.get(key, -1) for key in keys])
        if len(new := np.flatnonzero(rows < 0)):
            rows[new] = len(self._rows) + np.arange(len(new))
            self._table[rows[new]] = self._embed(describe(words[new]))
            self._rows.update(
                (keys[i], row) for i, row in zip(new, rows[new].tolist(), strict=True)
            )
        return self._table[rows]

    def _embed(self, forms: Any) -> Array:
        tables, parts = self._tables, []
        if "word.trained.weight" in tables:
            embedded = tables["word.trained.weight"][forms.word_ids]
            if forms.vectors is not None:
                # In double precision, the rounded result doesn't depend on the batch.
                embedded += forms.vectors.astype(np.float64) @ tables["word.projection.weight"].T
            if (rows := forms.folded_ids) is not None:
                embedded += tables["word.folded"][rows] * tables["word.folded_scales"][rows]
            parts.append(embedded)
        if self._char_lstm is not None:
            grid = Grid(forms.char_counts)
            states = self._char_lstm(tables["char.embedding.weight"][forms.char_ids], grid)
            forward, backward = np.hsplit(states, 2)
            parts += [forward[grid.last], backward[grid.first]]
        return np.concatenate(parts, axis=1)


class TagHeads:
    def __init__(self, weights: Weights, state_width: int, tag_counts: list[int], **_: int) -> None:
        graph = Graph()
        states = graph.op("Slice", graph.input(), [-state_width], [2**31], [1])
        rows = graph.quantise(states)
        heads = [graph.mlp(rows, weights, f"heads.{i}") for i in range(len(tag_counts))]
        self._run = graph.compile(heads) if heads else lambda encoded: []

    def __call__(self, encoded: Array, lengths: Ints) -> list[Array]:
        return self._run(encoded)


class Splitter:
    def __init__(self, weights: Weights, table_sizes: list[int], **_: int) -> None:
        graph = Graph()
        ids = graph.ops(len(table_sizes), "Split", graph.input(INDEX), axis=1)
        parts = (graph.op("Gather", weights[f"tables.{i}.weight"], c) for i, c in enumerate(ids))
        embedded = graph.op("Flatten", graph.op("Sum", *parts), axis=2)
        states = bilstm(graph, embedded, Layout(graph), weights, "lstm")
        before = graph.op("Gather", states, graph.input(INDEX))
        pairs = graph.quantise(graph.op("Concat", before, states, axis=1))
        self._run = graph.compile([graph.mlp(pairs, weights, "boundary")])

    def __call__(self, _: None, features: Ints, lengths: Ints) -> list[Array]:
        """Only the boundaries. The score of a text's first word means nothing, and isn't used."""
        return self._run(features, *Layout.values(Grid(lengths)), np.arange(len(features)) - 1)


class BiaffineParser:
    def __init__(self, weights: Weights, **sizes: Any) -> None:
        start = 0 if sizes["reads_input"] else sizes["input_width"]
        self._read = slice(start, None if sizes["reads_states"] else sizes["input_width"])
        self._root = weights["root"]
        self._tags = [weights[f"tags.{i}.weight"] for i in range(len(sizes["tag_counts"]))]
        self._arcs = self._arc_graph(weights, sizes["arc_width"], sizes["label_width"])
        self._labels = self._label_graph(weights, sizes["label_width"])

    def __call__(
        self, encoded: Array, tag_ids: list[Ints], lengths: Ints, choose: Callable[[Array], Ints]
    ) -> list[Array]:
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
        chosen = words - position + choose(arcs)
        return [arcs, *self._labels(dependents[words], heads[chosen])]

    @staticmethod
    def _arc_graph(weights: Weights, arc_width: int, label_width: int) -> Callable:
        graph = Graph()
        inputs, layout = graph.input(), Layout(graph)
        states = graph.quantise(bilstm(graph, inputs, layout, weights, "lstm"))
        widths = [arc_width, arc_width, label_width, label_width]
        dependent, head, *for_labels = graph.ops(
            4, "Split", graph.hidden(states, weights, "roles"), widths, axis=1
        )
        by_row = graph.op("Transpose", layout.item_of_slot)
        queries = graph.op(
            "Gather", graph.linear(graph.quantise(dependent), weights, "arc"), by_row
        )
        keys = graph.op("Gather", head, by_row)
        scores = graph.op("FusedMatMul", queries, keys, transB=1, domain="com.microsoft")
        return graph.compile([scores, *for_labels])

    @staticmethod
    def _label_graph(weights: Weights, width: int) -> Callable:
        graph = Graph()
        dependent, head = graph.input(), graph.input()
        rows = graph.quantise(dependent)
        # The bias and the rows' ranges are applied to the small result, not to the large product.
        pairs = graph.op(
            "Reshape", graph.product(rows[0], weights["label_pairs.weight"]), [0, -1, width]
        )
        both = graph.op(
            "FusedMatMul", graph.op("Unsqueeze", head, [1]), pairs, transB=1, domain="com.microsoft"
        )
        both = graph.op("Mul", graph.op("Flatten", both), rows[1])
        head_rows = graph.quantise(head)
        by_head = graph.product(head_rows[0], weights["label_pairs.bias"].reshape(-1, width))
        by_head = graph.op("Mul", by_head, head_rows[1])
        by_dependent = graph.linear(rows, weights, "label_dependent")
        return graph.compile([graph.op("Sum", both, by_head, by_dependent)])
