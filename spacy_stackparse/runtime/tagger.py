"""`nn.tagger.Tagger` as a predictor."""

from ..grid import Ints
from ..weights import Weights
from .graph import Array, Graph


class Tagger:
    def __init__(self, weights: Weights, int8: bool) -> None:
        graph = Graph(int8)
        states = graph.op("Slice", graph.input(), [-weights.sizes["state_width"]], [2**31], [1])
        rows, count = graph.quantise(states), len(weights.sizes["tag_counts"])
        scores = [graph.mlp(rows, weights.arrays, f"heads.{i}") for i in range(count)]
        self._run = graph.compile(scores) if scores else None

    def __call__(self, encoded: Array, lengths: Ints) -> list[Array]:
        return self._run(encoded) if self._run else []
