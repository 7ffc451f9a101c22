"""`module.Projection` as a predictor."""

from ..runtime.graph import Array, Graph
from ..weights import Weights


class Projection:
    def __init__(self, weights: Weights) -> None:
        """Always in single precision: beside the transformer it costs next to nothing."""
        graph, arrays = Graph(int8=False), weights.arrays
        standard = graph.op("Mul", graph.op("Sub", graph.input(), arrays["mean"]), arrays["scale"])
        self._run = graph.compile([graph.product(standard, arrays["projection.weight"])])

    def __call__(self, states: Array) -> Array:
        return self._run(states)[0]
