"""BERT's layers as graphs over the pieces of many windows, laid end to end.

Only attention sees the windows, and it takes each alone. So nothing is spent on padding, and a
window's states don't depend on its batch.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from ..runtime.graph import INDEX, Array, Graph
from ..weights import Arrays

# A layer's matrices. "roles" is the queries', keys' and values' together.
PRODUCTS = ("roles", "attention.output.dense", "intermediate.dense", "output.dense")

_MICROSOFT = "com.microsoft"
_GELU_MINIMUM = -0.17
# GELU is hardly ever negative, so most of a byte can go to its positive side.
_GELU_ZERO = 32


def embedding_graph(arrays: Arrays, config: Mapping[str, Any], first_position: int) -> bytes:
    """From the pieces' embeddings and positions to the input of the first layer."""
    graph = Graph(int8=False)
    pieces, positions = graph.input(), graph.input(INDEX)
    table = arrays["position_embeddings.weight"] + arrays["token_type_embeddings.weight"][0]
    placed = graph.op("Gather", table[first_position:], positions)
    return graph.serialise([_add_and_normalise(graph, pieces, placed, arrays, "", config)])


def layer_graph(arrays: Arrays, config: Mapping[str, Any], moments: Array | None = None) -> bytes:
    """From states and the windows' lengths to the next states.

    `moments` is `[3, 2, width]`: the mean and deviation of the first three products' inputs.
    Without them it is in single precision, and also gives the second and third of those inputs.
    """
    graph = Graph(int8=moments is not None)
    states, lengths = graph.input(), graph.input(INDEX)
    linear = partial(product, graph, arrays, moments)
    context = _attention(graph, linear("roles", states), lengths, config["num_attention_heads"])
    change = linear("attention.output.dense", context)
    attended = _add_and_normalise(graph, states, change, arrays, "attention.output.", config)
    wide = graph.op("Gelu", linear("intermediate.dense", attended), domain=_MICROSOFT)
    change = linear("output.dense", wide)
    output = _add_and_normalise(graph, attended, change, arrays, "output.", config)
    return graph.serialise([output] if graph.int8 else [output, context, attended])


def product(graph: Graph, arrays: Arrays, moments: Array | None, name: str, rows: str) -> str:
    """A few of a transformer's features are huge, and would use up a row's range in int8.

    So the input is centred, and shares its unevenness with the weights (Xiao et al. 2023).
    """
    if moments is not None:
        if name == "output.dense":
            return _linear_after_gelu(graph, rows, arrays)
        weight, (mean, deviation) = arrays[f"{name}.weight"], moments[PRODUCTS.index(name)]
        spread = np.sqrt((deviation + 1e-4) / (weight.std(axis=0) + 1e-4))
        rows = graph.op("Mul", graph.op("Sub", rows, mean), 1 / spread)
        bias = arrays[f"{name}.bias"] + weight @ mean
        arrays = {f"{name}.weight": weight * spread, f"{name}.bias": bias}
    return graph.linear(graph.quantise(rows), arrays, name)


def _linear_after_gelu(graph: Graph, values: str, arrays: Arrays) -> str:
    steps = 255 - _GELU_ZERO
    least = np.float32(-_GELU_MINIMUM * steps / _GELU_ZERO)
    ranges = graph.op("Max", graph.op("ReduceMax", values, axes=[-1]), least)
    coding = np.float32(1 / steps), np.uint8(_GELU_ZERO)
    unit = graph.op("Mul", values, graph.op("Reciprocal", ranges))
    quantised = graph.op("QuantizeLinear", unit, *coding)
    unscaled = graph.product(quantised, arrays["output.dense.weight"], coding=coding)
    return graph.op("Add", graph.op("Mul", unscaled, ranges), arrays["output.dense.bias"])


def _attention(graph: Graph, roles: str, lengths: str, heads: int) -> str:
    one = Graph(graph.int8, graph)
    query, key, value = one.ops(3, "Split", one.input(), axis=2)
    context = one.op("MultiHeadAttention", query, key, value, num_heads=heads, domain=_MICROSOFT)
    windows = graph.op("SplitToSequence", graph.op("Unsqueeze", roles, [0]), lengths, axis=1)
    contexts = graph.op("SequenceMap", windows, body=one.proto([context]))
    return graph.op("Squeeze", graph.op("ConcatFromSequence", contexts, axis=1), [0])


def _add_and_normalise(
    graph: Graph, states: str, change: str, arrays: Arrays, prefix: str, config: Mapping[str, Any]
) -> str:
    scale, shift = (arrays[f"{prefix}LayerNorm.{part}"] for part in ("weight", "bias"))
    epsilon = config.get("layer_norm_eps", 1e-12)
    total = graph.op("Add", states, change)
    return graph.op("LayerNormalization", total, scale, shift, epsilon=epsilon)
