"""BERT's layers as graphs over the pieces of many windows, laid end to end.

Only attention sees the windows, and it takes each alone. So nothing is spent on padding, and a
window's states don't depend on its batch.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..runtime.graph import INDEX, Array, Graph, Rows
from ..weights import Arrays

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


def layer_graph(arrays: Arrays, config: Mapping[str, Any], samples: Sequence[Array] = ()) -> bytes:
    """From states and the windows' lengths to the next states.

    Without `samples` it is in single precision, and also gives those: the inputs of three products.
    """
    graph = Graph(int8=bool(samples))
    states, lengths = graph.input(), graph.input(INDEX)
    arrays = dict(arrays)
    for part in ("weight", "bias"):
        parts = [arrays[f"attention.self.{role}.{part}"] for role in ("query", "key", "value")]
        arrays[f"roles.{part}"] = np.concatenate(parts)
    of_states, of_context, of_attended = samples or (None, None, None)
    roles = _evened_linear(graph, states, arrays, "roles", of_states)
    context = _attention(graph, roles, lengths, config["num_attention_heads"])
    change = _evened_linear(graph, context, arrays, "attention.output.dense", of_context)
    attended = _add_and_normalise(graph, states, change, arrays, "attention.output.", config)
    wide = _evened_linear(graph, attended, arrays, "intermediate.dense", of_attended)
    change = _linear_after_gelu(graph, graph.op("Gelu", wide, domain=_MICROSOFT), arrays)
    output = _add_and_normalise(graph, attended, change, arrays, "output.", config)
    return graph.serialise([output] if samples else [output, context, attended])


def _evened_linear(graph: Graph, rows: str, arrays: Arrays, name: str, sample: Array) -> str:
    """A few of a transformer's features are huge, and would use up a row's range.

    So the input is centred, and shares its unevenness with the weights (Xiao et al. 2023).
    """
    if sample is not None:
        weight, mean = arrays[f"{name}.weight"], sample.mean(axis=0)
        spread = np.sqrt((sample.std(axis=0) + 1e-4) / (weight.std(axis=0) + 1e-4))
        rows = graph.op("Mul", graph.op("Sub", rows, mean), 1 / spread)
        bias = arrays[f"{name}.bias"] + weight @ mean
        arrays = {f"{name}.weight": weight * spread, f"{name}.bias": bias}
    return graph.linear(graph.quantise(rows), arrays, name)


def _linear_after_gelu(graph: Graph, values: str, arrays: Arrays) -> str:
    if not graph.int8:
        return graph.linear(Rows(values, None), arrays, "output.dense")
    steps = 255 - _GELU_ZERO
    least = np.float32(-_GELU_MINIMUM * steps / _GELU_ZERO)
    ranges = graph.op("Max", graph.op("ReduceMax", values, axes=[-1]), least)
    coding = np.float32(1 / steps), np.uint8(_GELU_ZERO)
    unit = graph.op("Mul", values, graph.op("Reciprocal", ranges))
    quantised = graph.op("QuantizeLinear", unit, *coding)
    product = graph.product(quantised, arrays["output.dense.weight"], coding=coding)
    return graph.op("Add", graph.op("Mul", product, ranges), arrays["output.dense.bias"])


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
