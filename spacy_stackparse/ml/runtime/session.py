"""Running a graph in ONNX Runtime."""

from contextlib import suppress
from functools import cache, partial
from typing import Any

import onnxruntime

from ..sharing import shared


class Session:
    """A function from a graph's inputs, in the order of their making, to its outputs."""

    def __init__(self, model: bytes | str, threads: int = 1) -> None:
        """Like spaCy, it takes one core by default. That also makes it safe to fork."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        _register_shared_arena()
        options.add_session_config_entry("session.use_env_allocators", "1")
        make = partial(onnxruntime.InferenceSession, model, options, ["CPUExecutionProvider"])
        self._session = make() if isinstance(model, str) else shared(f"on {threads}", model, make)
        self._names = [value.name for value in self._session.get_inputs()]
        self._outputs = [value.name for value in self._session.get_outputs()]

    def __call__(self, *arrays: Any) -> list[Any]:
        return self._session.run(self._outputs, dict(zip(self._names, arrays, strict=True)))


@cache
def _register_shared_arena() -> None:
    """The graphs run in turn, so one pool of memory serves them all."""
    arena, cpu = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    # Older releases refuse if the application has registered its own, which serves as well.
    with suppress(RuntimeError):
        onnxruntime.create_and_register_allocator(
            onnxruntime.OrtMemoryInfo("Cpu", arena, 0, cpu), None
        )
