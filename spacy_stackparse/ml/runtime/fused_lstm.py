"""`pytorch.lstm.BiLSTM` as ONNX Runtime's fused operator, for inputs between -1 and 1.

In integers, the operator quantises by the range of all that it is given, which would make a
result depend on its batch. So the inputs and the states each get two more features, pinned at
1 and -1, and the range is always the same.
"""

from collections.abc import Callable

import numpy as np

from ..grid import Ints
from ..weights import Arrays
from .buckets import Bucket, buckets
from .graph import LENGTH, Array, Graph, integer_weights

_PINS = np.array([1, -1], dtype=np.float32)
_SATURATED = 100
# PyTorch's gates are input, forget, cell and output. ONNX has input, output, forget and cell.
_GATE_ORDER = [0, 3, 1, 2]


class Rectangle:
    """A graph's inputs that describe a `Bucket`."""

    def __init__(self, graph: Graph) -> None:
        self.lengths, self.row_zeros = graph.input(LENGTH), graph.input()

    @staticmethod
    def values(bucket: Bucket) -> list[Array]:
        return [bucket.lengths, np.zeros((len(bucket.lengths), 1), np.float32)]


def with_pins(items: Array, pins: Array = _PINS) -> Array:
    """Two more columns, as `fused_bilstm` needs its input."""
    return np.concatenate([items, np.broadcast_to(pins, (*items.shape[:-1], 2))], axis=-1)


def squashed(graph: Graph, values: str) -> str:
    """Their tanh, as `fused_bilstm`'s input. The last two columns must saturate it."""
    # The approximation of tanh isn't quite monotonic, and could pass the pins.
    return graph.op("Clip", graph.op("Tanh", values), np.float32(-0.9999), np.float32(0.9999))


def fused_bilstm(
    graph: Graph, pinned: str, rectangle: Rectangle, arrays: Arrays, name: str, scales: Array = 1
) -> str:
    """`[steps, rows, input width + 2]` to `[steps, directions, rows, a direction's width + 2]`.

    The true input is `pinned` times `scales`.
    """
    width = arrays[f"{name}.layers.0.weight_hh_l0"].shape[1]
    cells = with_pins(np.zeros((2, 1, width), np.float32), _SATURATED * _PINS)
    cells = graph.op("Add", rectangle.row_zeros, cells)
    states, depth = pinned, 0
    while f"{name}.layers.{depth}.weight_ih_l0" in arrays:
        inputs, recurrent, *biases = (
            np.stack([arrays[f"{name}.layers.{depth}.{kind}_l0{end}"] for end in ("", "_reverse")])
            for kind in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        if depth:
            states, inputs = side_by_side(graph, states), _ignoring_both_pins(inputs)
        else:
            inputs = _ignoring_pins(inputs * scales)
        weights = _gates(inputs), _gates(_ignoring_pins(recurrent)), _biases(sum(biases))
        states = _layer(graph, states, rectangle.lengths, cells, *weights)
        depth += 1
    return states


def side_by_side(graph: Graph, states: str) -> str:
    """An LSTM's output as `[steps, rows, both directions]`."""
    return graph.op("Reshape", graph.op("Transpose", states, perm=[0, 2, 1, 3]), [0, 0, -1])


def linear_of_states(graph: Graph, states: str, arrays: Arrays, name: str) -> str:
    """From `fused_bilstm`'s output to `[steps, rows, outputs]`."""
    quantised = side_by_side(graph, graph.quantise_unit(states))
    weight = _ignoring_both_pins(arrays[f"{name}.weight"])
    return graph.product(quantised, weight, arrays[f"{name}.bias"])


def compile_fused_bilstm(
    arrays: Arrays, name: str, int8: bool, bounds: Array
) -> Callable[[Array, Ints, Array], None]:
    """A function of the items, their lengths and an array to fill.

    No input is further from zero than its column's entry in `bounds`.
    """
    # The margin keeps rounding errors inside the pins.
    scales = 1.001 * np.maximum(bounds, 1e-6).astype(np.float32)
    graph = Graph(int8)
    padded = graph.op("Pad", graph.op("Mul", graph.input(), 1 / scales), [0, 0, 0, 0, 0, 2])
    pinned = graph.op("Add", padded, with_pins(0 * scales))
    run = graph.compile([fused_bilstm(graph, pinned, Rectangle(graph), arrays, name, scales)])

    def fill(items: Array, lengths: Ints, states: Array) -> None:
        for bucket in buckets(lengths):
            (both,) = run(items.take(bucket.item_of_slot, axis=0), *Rectangle.values(bucket))
            states[bucket.items] = both[bucket.step, :, bucket.row, :-2].reshape(
                -1, states.shape[1]
            )

    return fill


def _layer(
    graph: Graph, steps: str, lengths: str, cells: str, inputs: Array, states: Array, bias: Array
) -> str:
    rest = bias, lengths, "", cells
    settings = {"direction": "bidirectional", "hidden_size": states.shape[-1]}
    if not graph.int8:
        return graph.op("LSTM", steps, inputs, states, *rest, **settings)
    integers, scales = zip(*map(integer_weights, (inputs, states)), strict=True)
    zeros = np.zeros(scales[0].shape, np.int8)
    arguments = steps, *integers, *rest, "", scales[0], zeros, scales[1], zeros
    return graph.op("DynamicQuantizeLSTM", *arguments, domain="com.microsoft", **settings)


def _ignoring_pins(weight: Array) -> Array:
    return with_pins(weight, 0 * _PINS)


def _ignoring_both_pins(weight: Array) -> Array:
    """For the states of two directions."""
    return np.concatenate([_ignoring_pins(half) for half in np.split(weight, 2, -1)], axis=-1)


def _gates(weight: Array) -> Array:
    """`[directions, gates * width, inputs]`, in ONNX's order and with the pinned units."""
    by_gate = weight.reshape(2, 4, -1, weight.shape[-1])[:, _GATE_ORDER]
    return np.pad(by_gate, [(0, 0), (0, 0), (0, 2), (0, 0)]).reshape(2, -1, weight.shape[-1])


def _biases(bias: Array) -> Array:
    """A pinned unit's gates are wide open and nothing enters, so its cell stays as it starts."""
    by_gate = _gates(bias[..., None]).reshape(2, 4, -1)
    by_gate[:, :3, -2:] = _SATURATED
    return np.concatenate([by_gate, 0 * by_gate], axis=1).reshape(2, -1)
