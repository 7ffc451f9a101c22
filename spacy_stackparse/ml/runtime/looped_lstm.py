"""The BiLSTM as a loop in a graph: slower than `fused_lstm`, but for inputs of any range."""

from collections.abc import Callable

import numpy as np

from ..grid import Grid, Ints
from ..weights import Arrays
from .graph import FLOAT, INDEX, Array, Graph, Rows


class Layout:
    """A graph's inputs that describe a `Grid`, with time as the first axis."""

    def __init__(self, graph: Graph) -> None:
        self.item_of_slot = graph.input(INDEX)  # [columns, rows]
        # [columns, rows, 1] for each direction: 1 where the state passes to the next slot, else 0.
        self.carries = graph.input(), graph.input()
        self.slot_of_item = graph.input(INDEX)  # [items]
        self.row_zeros = graph.input()  # [rows, 1]

    @staticmethod
    def values(grid: Grid) -> list[Array]:
        row, column = np.divmod(grid.slots, grid.columns)
        items = np.zeros((grid.columns, grid.rows), dtype=np.int64)
        items[column, row] = np.arange(len(row))
        forward, backward = np.zeros((2, grid.columns, grid.rows, 1), dtype=np.float32)
        backward[column, row, 0] = grid.position > 0
        forward[:-1] = backward[1:]
        return [
            items,
            forward,
            backward,
            column * grid.rows + row,
            np.zeros((grid.rows, 1), np.float32),
        ]


def bilstm(graph: Graph, items: str, layout: Layout, arrays: Arrays, name: str) -> str:
    """`[items, input width]` to `[items, width]`, through every layer found under `name`."""
    depth = 0
    while f"{name}.layers.{depth}.weight_ih_l0" in arrays:
        layer = f"{name}.layers.{depth}"
        parts = filter(None, graph.quantise(items))
        steps = [graph.op("Gather", part, layout.item_of_slot) for part in parts]
        halves = [_direction(graph, steps, layout, arrays, layer, back) for back in (False, True)]
        items = graph.op("Concat", *halves, axis=1)
        depth += 1
    return items


def compile_bilstm(arrays: Arrays, name: str, int8: bool) -> Callable[[Array, Ints, Array], None]:
    """A function of the items, their lengths and an array to fill."""
    graph = Graph(int8)
    run = graph.compile([bilstm(graph, graph.input(), Layout(graph), arrays, name)])

    def fill(items: Array, lengths: Ints, states: Array) -> None:
        (states[:],) = run(items, *Layout.values(Grid(lengths)))

    return fill


def _direction(
    graph: Graph, steps: list[str], layout: Layout, arrays: Arrays, layer: str, backward: bool
) -> str:
    input_weight, state_weight, input_bias, state_bias = (
        arrays[f"{layer}.{kind}_l0{'_reverse' * backward}"]
        for kind in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    step = Graph(graph.int8, graph)
    state, cell = step.input(graph.row_kind), step.input()
    item = Rows(step.input(graph.row_kind), step.input() if graph.int8 else None)
    carry = step.input()
    gates = step.op(
        "Add",
        step.rescale(step.product(item.values, input_weight), item),
        step.product(state, state_weight, input_bias + state_bias),
    )
    admit, keep, candidate, emit = step.ops(4, "Split", gates, axis=1)
    kept = step.op("Mul", step.op("Sigmoid", keep), cell)
    admitted = step.op("Mul", step.op("Sigmoid", admit), step.op("Tanh", candidate))
    new_cell = step.op("Add", kept, admitted)
    output = step.op("Mul", step.op("Sigmoid", emit), step.op("Tanh", new_cell))
    width = state_weight.shape[1]
    next_state, next_cell = (step.op("Mul", value, carry) for value in (output, new_cell))
    results = [step.quantise_unit(next_state), next_cell, output]
    body = step.proto(results, [graph.row_kind, FLOAT, FLOAT], ["rows", width])

    zeros = graph.op("Add", layout.row_zeros, np.zeros(width, dtype=np.float32))
    *_, outputs = graph.ops(
        3,
        "Scan",
        graph.quantise_unit(zeros),
        zeros,
        *steps,
        layout.carries[backward],
        body=body,
        num_scan_inputs=len(steps) + 1,
        scan_input_directions=[int(backward)] * (len(steps) + 1),
        scan_output_directions=[int(backward)],
    )
    return graph.op("Gather", graph.op("Flatten", outputs, axis=2), layout.slot_of_item)
