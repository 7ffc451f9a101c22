"""Building small ONNX graphs whose matrix products are in integers.

Each row of activations is quantised by its own range, and integer sums are exact. So a word's
result doesn't depend on its batch, as it would with ONNX Runtime's own dynamic quantisation.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any

import numpy as np
import onnxruntime
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

Array = Any
Weights = Mapping[str, Array]

FLOAT, BYTE, INDEX = TensorProto.FLOAT, TensorProto.UINT8, TensorProto.INT64
# Seven bits: on processors without VNNI, products with eight-bit weights can overflow.
_WEIGHT_RANGE = 63
_ACTIVATION_RANGE = 127
_ZERO_POINT = np.uint8(128)
_OPSETS = {"": 17, "com.microsoft": 1}
_IR_VERSION = 8


@cache
def _register_shared_arena() -> None:
    """The graphs run in turn, so one pool of memory serves them all."""
    arena, cpu = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    # Older releases refuse if the application has registered its own, which serves as well.
    with suppress(RuntimeError):
        onnxruntime.create_and_register_allocator(
            onnxruntime.OrtMemoryInfo("Cpu", arena, 0, cpu), None
        )


class Graph:
    """Values are referred to by name. A NumPy value among a node's inputs becomes a constant."""

    def __init__(self, parent: "Graph | None" = None) -> None:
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

    def quantise(self, values: str) -> tuple[str, str]:
        """Bytes, and each row's range."""
        ranges = self.op("ReduceMax", self.op("Abs", values), axes=[-1])
        ranges = self.op("Max", ranges, np.float32(1e-6))
        return self.quantise_unit(self.op("Mul", values, self.op("Reciprocal", ranges))), ranges

    def quantise_unit(self, values: str) -> str:
        """For values between -1 and 1, such as an LSTM's states."""
        return self.op("QuantizeLinear", values, np.float32(1 / _ACTIVATION_RANGE), _ZERO_POINT)

    def product(self, quantised: str, weight: Array, bias: Array | None = None) -> str:
        """`weight` is `[outputs, inputs]`, as in PyTorch. The rows' ranges are not applied."""
        scales = np.maximum(np.abs(weight).max(axis=1), 1e-8) / _WEIGHT_RANGE
        integers = np.ascontiguousarray(np.rint(weight / scales[:, None]).astype(np.int8).T)
        rest = [] if bias is None else ["", bias]
        unit = np.float32(1 / _ACTIVATION_RANGE)
        inputs = quantised, integers, unit, scales.astype(np.float32), _ZERO_POINT, *rest
        return self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft")

    def linear(self, rows: tuple[str, str], weights: Weights, name: str) -> str:
        scaled = self.op("Mul", self.product(rows[0], weights[f"{name}.weight"]), rows[1])
        return self.op("Add", scaled, weights[f"{name}.bias"])

    def hidden(self, rows: tuple[str, str], weights: Weights, name: str) -> str:
        return self.op("LeakyRelu", self.linear(rows, weights, name), alpha=0.1)

    def mlp(self, rows: tuple[str, str], weights: Weights, name: str) -> str:
        hidden = self.quantise(self.hidden(rows, weights, f"{name}.0"))
        return self.linear(hidden, weights, f"{name}.2")

    def proto(
        self, outputs: Sequence[str], kinds: Sequence[int] = (), shape: Any = None
    ) -> GraphProto:
        results = [
            helper.make_tensor_value_info(name, kind, shape)
            for name, kind in zip(outputs, kinds or [FLOAT] * len(outputs), strict=True)
        ]
        return helper.make_graph(self._nodes, self._name(), self._inputs, results, self._constants)

    def compile(self, outputs: Sequence[str]) -> Callable[..., list[Array]]:
        """A function from the inputs, in the order of their making, to the outputs."""
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        model = helper.make_model(self.proto(outputs), opset_imports=opsets, ir_version=_IR_VERSION)
        options = onnxruntime.SessionOptions()
        # Like spaCy, one core a process. That also makes a session safe to fork.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        _register_shared_arena()
        options.add_session_config_entry("session.use_env_allocators", "1")
        session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )
        names = [value.name for value in self._inputs]
        return lambda *arrays: session.run(None, dict(zip(names, arrays, strict=True)))

    def _name(self) -> str:
        return f"v{next(self._numbers)}"

    def _constant(self, value: Array) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), self._name()))
        return self._constants[-1].name
