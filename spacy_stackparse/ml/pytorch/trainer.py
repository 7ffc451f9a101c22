"""Training a PyTorch module with thinc's arrays and optimizer."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from thinc.api import Optimizer, get_torch_default_device, torch2xp, xp2torch

from ..forking import is_worker
from ..memory import keep_few_kernels, release_free_pages
from ..weights import Arrays, Weights

Array = Any  # NumPy's or CuPy's, with the current thinc backend
Backprop = Callable[[Sequence[Array | None]], Array | None]

_UPDATES_PER_RELEASE = 10


class Trainer:
    """The module takes a tensor or None, any arguments and a dropout rate, and gives a list."""

    def __init__(self, module: torch.nn.Module, bfloat16: bool) -> None:
        self.module: Any = module.to(get_torch_default_device()).eval()
        self._bfloat16 = bfloat16
        self._updates = 0

    @classmethod
    def at_random(cls, module_class: type, sizes: Mapping[str, Any], bfloat16: bool) -> "Trainer":
        use_one_thread_in_workers()
        return cls(module_class(**sizes), bfloat16)

    @classmethod
    def from_weights(cls, module_class: type, weights: Weights, bfloat16: bool) -> "Trainer":
        # Loading must not use up the random numbers of a seeded program.
        with torch.random.fork_rng(devices=[]):
            trainer = cls.at_random(module_class, weights.sizes, bfloat16)
        trainer.load(weights.arrays)
        return trainer

    def load(self, arrays: Arrays, strict: bool = True) -> None:
        tensors = {name: torch.tensor(array) for name, array in arrays.items()}
        self.module.load_state_dict(tensors, strict=strict)

    def arrays(self) -> Arrays:
        """On a CPU these are views, which the next update changes."""
        return {name: value.cpu().numpy() for name, value in self.module.state_dict().items()}

    def begin_update(
        self, features: Array | None, *arguments: Any, dropout: float
    ) -> tuple[list[Array], Backprop]:
        keep_few_kernels()
        self._enter(training=True)
        device = get_torch_default_device()
        inputs = None if features is None else xp2torch(features, requires_grad=True, device=device)
        reduced = self._bfloat16 and device.type == "cpu" and _has_bfloat16()
        with torch.enable_grad():
            with torch.autocast("cpu", torch.bfloat16, enabled=reduced):
                outputs = self.module(inputs, *arguments, dropout)
            outputs = [output.float() for output in outputs]

        def backprop(gradients: Sequence[Array | None]) -> Array | None:
            # An output without a gradient leaves its weights without one, so they don't move.
            used = {i: gradient for i, gradient in enumerate(gradients) if gradient is not None}
            if used:
                with _without_denormals():
                    torch.autograd.backward(
                        [outputs[i] for i in used],
                        [xp2torch(gradient, device=device) for gradient in used.values()],
                    )
            return None if inputs is None or inputs.grad is None else torch2xp(inputs.grad)

        return [torch2xp(output) for output in outputs], backprop

    def finish_update(
        self, optimizer: Optimizer, owner: int, rate_scale: Callable[[str], float]
    ) -> bool:
        """Gives whether a weight moved. The optimizer keeps its moments by `owner` and name."""
        moving = [(n, p) for n, p in self.module.named_parameters() if p.grad is not None]
        for name, parameter in moving:
            weights: Array = torch2xp(parameter.data)
            gradient: Array = torch2xp(parameter.grad.contiguous())
            weights, _ = optimizer((owner, name), weights, gradient, lr_scale=rate_scale(name))
            parameter.data = xp2torch(weights, device=parameter.device)
            # A zero gradient, which is what thinc leaves, would let momentum move an idle layer.
            parameter.grad = None
        self._updates += 1
        if self._updates % _UPDATES_PER_RELEASE == 0:
            release_free_pages()
        return bool(moving)

    @contextmanager
    def using(self, arrays: Mapping[str, Array]) -> Iterator[None]:
        swapped = [
            (p, p.data, name) for name, p in self.module.named_parameters() if name in arrays
        ]
        for parameter, _, name in swapped:
            parameter.data = xp2torch(arrays[name], device=parameter.device)
        try:
            yield
        finally:
            for parameter, weights, _ in swapped:
                parameter.data = weights

    def predict(self, method: str, *arguments: Any) -> list[Array]:
        self._enter(training=False)
        with torch.no_grad():
            outputs = getattr(self.module, method)(*map(_floats_as_tensor, arguments))
        return [torch2xp(output.float()) for output in outputs]

    def _enter(self, training: bool) -> None:
        use_one_thread_in_workers()
        if self.module.training != training:
            self.module.train(training)


class TorchPredictor:
    """Stands in for a predictor, whose methods the module has too."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer = trainer

    def __call__(self, *arguments: Any) -> list[Array]:
        return self._trainer.predict("__call__", *arguments)

    def __getattr__(self, method: str) -> Callable[..., list[Array]]:
        return partial(self._trainer.predict, method)


def _floats_as_tensor(value: Any) -> Any:
    is_float = getattr(value, "dtype", None) == np.float32
    return xp2torch(value, device=get_torch_default_device()) if is_float else value


@cache
def _has_bfloat16() -> bool:
    """Without hardware support, bfloat16 is many times slower than float32."""
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


@contextmanager
def _without_denormals() -> Iterator[None]:
    """A confident softmax has gradients so small that Intel processors slow down on them."""
    was_flushing = sys.float_info.min / 2 == 0
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(was_flushing)


def use_one_thread_in_workers() -> None:
    """A forked process hangs if it uses the thread pool that its parent started."""
    if is_worker() and torch.get_num_threads() != 1:
        torch.set_num_threads(1)
