"""The modules of `module` as predictors."""

import numpy as np

from ..grid import Ints
from ..runtime.graph import Array, Graph, Rows
from ..weights import Weights


class Tagger:
    def __init__(self, weights: Weights, int8: bool) -> None:
        graph = Graph(int8)
        states = graph.op("Slice", graph.input(), [-weights.sizes["state_width"]], [2**31], [1])
        scores = self._scores(graph, graph.quantise(states), weights)
        self._run = graph.compile(scores) if scores else None

    def __call__(self, encoded: Array, lengths: Ints) -> list[Array]:
        return self._run(encoded) if self._run else []

    def _scores(self, graph: Graph, states: Rows, weights: Weights) -> list[str]:
        heads = range(len(weights.sizes["tag_counts"]))
        return [graph.mlp(states, weights.arrays, f"heads.{i}") for i in heads]


class JointTagger(Tagger):
    def _scores(self, graph: Graph, states: Rows, weights: Weights) -> list[str]:
        arrays, counts = weights.arrays, weights.sizes["tag_counts"]
        if not counts:
            return []
        hidden = graph.quantise(graph.hidden(states, arrays, "hidden"))
        joined = {
            f"heads.{kind}": np.concatenate(
                [arrays[f"heads.{i}.{kind}"] for i in range(len(counts))]
            )
            for kind in ("weight", "bias")
        }
        return graph.ops(
            len(counts), "Split", graph.linear(hidden, joined, "heads"), counts, axis=1
        )
