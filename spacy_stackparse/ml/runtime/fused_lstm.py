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
from .graph import INDEX, LENGTH, Array, Graph, integer_weights

_PINS = np.array([1, -1], dtype=np.float32)
_SATURATED = 100
# PyTorch's gates are input, forget, cell and output. ONNX has input, output, forget and cell.
_GATE_ORDER = [0, 3, 1, 2]


class Rectangle:
    """A graph's inputs that describe a `Bucket`."""

    def __init__(self, graph: Graph) -> None:
        self.lengths = graph.input(LENGTH)
        self.item_of_slot, self.states_of_item = graph.input(INDEX), graph.input(INDEX)
        self.row_zeros = graph.input()

    @staticmethod
    def values(bucket: Bucket) -> list[Array]:
        zeros = np.zeros((len(bucket.lengths), 1), np.float32)
        return [bucket.lengths, bucket.item_of_slot, bucket.states_of_item, zeros]


def with_pins(items: Array, pins: Array = _PINS) -> Array:
    """Two more columns, as `fused_bilstm` needs its input."""
    return np.concatenate([items, np.broadcast_to(pins, (*items.shape[:-1], 2))], axis=-1)


def fused_bilstm(
    graph: Graph, pinned: str, rectangle: Rectangle, arrays: Arrays, name: str, scales: Array = 1
) -> str:
    """`[items, input width + 2]` to `[items, width]`. The true input is that times `scales`."""
    width = arrays[f"{name}.layers.0.weight_hh_l0"].shape[1]
    cells = with_pins(np.zeros((2, 1, width), np.float32), _SATURATED * _PINS)
    cells = graph.op("Add", rectangle.row_zeros, cells)
    states, depth = graph.op("Gather", pinned, rectangle.item_of_slot), 0
    while f"{name}.layers.{depth}.weight_ih_l0" in arrays:
        inputs, recurrent, *biases = (
            np.stack([arrays[f"{name}.layers.{depth}.{kind}_l0{end}"] for end in ("", "_reverse")])
            for kind in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        if depth:
            states = graph.op("Transpose", states, perm=[0, 2, 1, 3])
            states = graph.op("Reshape", states, [0, 0, -1])
            inputs = np.concatenate([_ignoring_pins(w) for w in np.split(inputs, 2, -1)], axis=-1)
        else:
            inputs = _ignoring_pins(inputs * scales)
        weights = _gates(inputs), _gates(_ignoring_pins(recurrent)), _biases(sum(biases))
        states = _layer(graph, states, rectangle.lengths, cells, *weights)
        depth += 1
    states = graph.op("Gather", graph.op("Flatten", states, axis=3), rectangle.states_of_item)
    return graph.op("Flatten", graph.op("Slice", states, [0], [width], [2]))


def compile_fused_bilstm(
    arrays: Arrays, name: str, int8: bool, bounds: Array
) -> Callable[[Array, Ints, Array], None]:
    """A function of the items, their lengths and an array to fill.

    No input is further from zero than its column's entry in `bounds`.
    """
    # The margin keeps rounding errors inside the pins.
    scales = 1.001 * np.maximum(bounds, 1e-6).astype(np.float32)
    graph = Graph(int8)
    items = graph.op("Gather", graph.input(), graph.input(INDEX))
    padded = graph.op("Pad", graph.op("Mul", items, 1 / scales), [0, 0, 0, 2])
    pinned = graph.op("Add", padded, with_pins(0 * scales))
    run = graph.compile([fused_bilstm(graph, pinned, Rectangle(graph), arrays, name, scales)])

    def fill(items: Array, lengths: Ints, states: Array) -> None:
        for bucket in buckets(lengths):
            (states[bucket.items],) = run(items, bucket.items, *Rectangle.values(bucket))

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


def _gates(weight: Array) -> Array:
    """`[directions, gates * width, inputs]`, in ONNX's order and with the pinned units."""
    by_gate = weight.reshape(2, 4, -1, weight.shape[-1])[:, _GATE_ORDER]
    return np.pad(by_gate, [(0, 0), (0, 0), (0, 2), (0, 0)]).reshape(2, -1, weight.shape[-1])


def _biases(bias: Array) -> Array:
    """A pinned unit's gates are wide open and nothing enters, so its cell stays as it starts."""
    by_gate = _gates(bias[..., None]).reshape(2, 4, -1)
    by_gate[:, :3, -2:] = _SATURATED
    return np.concatenate([by_gate, 0 * by_gate], axis=1).reshape(2, -1)
