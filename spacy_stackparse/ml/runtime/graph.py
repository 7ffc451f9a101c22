"""Building small ONNX graphs, whose matrix products can be in integers.

Each row of activations is then quantised by its own range, and integer sums are exact. So a word's
result doesn't depend on its batch, as it would with ONNX Runtime's own dynamic quantisation.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from ..weights import Arrays
from .session import Session

Array = Any
Coding = tuple[np.float32, np.uint8]  # what one step of a byte is worth, and which byte is zero

FLOAT, BYTE, INDEX = TensorProto.FLOAT, TensorProto.UINT8, TensorProto.INT64
LENGTH = TensorProto.INT32
# Seven bits: on processors without VNNI, products with eight-bit weights can overflow.
_WEIGHT_RANGE = 63
_SYMMETRIC = np.float32(1 / 127), np.uint8(128)
_OPSETS = {"": 17, "com.microsoft": 1}
_IR_VERSION = 8


class Rows(NamedTuple):
    """The input of a product: bytes and each row's range, or floats and no ranges."""

    values: str
    ranges: str | None


def integer_weights(weight: Array) -> tuple[Array, Array]:
    """From `[..., outputs, inputs]`: integers `[..., inputs, outputs]`, and each output's scale."""
    scales = np.maximum(np.abs(weight).max(axis=-1), 1e-8) / _WEIGHT_RANGE
    integers = np.rint(weight / scales[..., None]).astype(np.int8)
    return np.ascontiguousarray(integers.swapaxes(-1, -2)), scales.astype(np.float32)


class Graph:
    """Values are referred to by name. A NumPy value among a node's inputs becomes a constant."""

    def __init__(self, int8: bool, parent: "Graph | None" = None) -> None:
        self.int8 = int8
        self.row_kind = BYTE if int8 else FLOAT
        self._numbers: Iterator[int] = parent._numbers if parent else count()
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[Any] = []

    def input(self, kind: int = FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(self._name(), kind, None))
        return self._inputs[-1].name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, outputs: int, kind: str, *inputs: Any, **attributes: Any) -> list[str]:
        names = [self._name() for _ in range(outputs)]
        sources = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, sources, names, **attributes))
        return names

    def quantise(self, values: str) -> Rows:
        if not self.int8:
            return Rows(values, None)
        ranges = self.op("ReduceMax", self.op("Abs", values), axes=[-1])
        ranges = self.op("Max", ranges, np.float32(1e-6))
        unit = self.op("Mul", values, self.op("Reciprocal", ranges))
        return Rows(self.quantise_unit(unit), ranges)

    def quantise_unit(self, values: str) -> str:
        """For values between -1 and 1, such as an LSTM's states."""
        if not self.int8:
            return values
        return self.op("QuantizeLinear", values, *_SYMMETRIC)

    def product(
        self, quantised: str, weight: Array, bias: Array | None = None, coding: Coding = _SYMMETRIC
    ) -> str:
        """`weight` is `[outputs, inputs]`, as in PyTorch. The rows' ranges are not applied."""
        if not self.int8:
            product = self.op("MatMul", quantised, np.ascontiguousarray(weight.T))
            return product if bias is None else self.op("Add", product, bias)
        integers, scales = integer_weights(weight)
        rest = [] if bias is None else ["", bias]
        inputs = quantised, integers, coding[0], scales, coding[1], *rest
        return self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft")

    def rescale(self, product: str, rows: Rows) -> str:
        return product if rows.ranges is None else self.op("Mul", product, rows.ranges)

    def linear(self, rows: Rows, arrays: Arrays, name: str) -> str:
        scaled = self.rescale(self.product(rows.values, arrays[f"{name}.weight"]), rows)
        return self.op("Add", scaled, arrays[f"{name}.bias"])

    def hidden(self, rows: Rows, arrays: Arrays, name: str) -> str:
        return self.op("LeakyRelu", self.linear(rows, arrays, name), alpha=0.1)

    def mlp(self, rows: Rows, arrays: Arrays, name: str) -> str:
        hidden = self.quantise(self.hidden(rows, arrays, f"{name}.0"))
        return self.linear(hidden, arrays, f"{name}.2")

    def proto(
        self, outputs: Sequence[str], kinds: Sequence[int] = (), shape: Any = None
    ) -> GraphProto:
        results = [
            helper.make_tensor_value_info(name, kind, shape)
            for name, kind in zip(outputs, kinds or [FLOAT] * len(outputs), strict=True)
        ]
        return helper.make_graph(self._nodes, self._name(), self._inputs, results, self._constants)

    def serialise(self, outputs: Sequence[str]) -> bytes:
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        model = helper.make_model(self.proto(outputs), opset_imports=opsets, ir_version=_IR_VERSION)
        return model.SerializeToString()

    def compile(self, outputs: Sequence[str]) -> Session:
        return Session(self.serialise(outputs))

    def _name(self) -> str:
        return f"v{next(self._numbers)}"

    def _constant(self, value: Array) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), self._name()))
        return self._constants[-1].name
