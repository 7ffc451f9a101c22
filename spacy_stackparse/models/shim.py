"""The bridge between thinc and a PyTorch module whose sizes depend on the training data."""

import multiprocessing
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import safetensors.numpy
import safetensors.torch
import srsly
import torch
from thinc.api import (
    Optimizer,
    PyTorchShim,
    Shim,
    get_current_ops,
    get_torch_default_device,
    torch2xp,
    xp2torch,
)

from ..errors import InputError
from .memory import keep_few_kernels, release_free_pages

Array = Any  # NumPy's or CuPy's, with the current thinc backend
Backprop = Callable[[Sequence[Array | None]], Array | None]

_UPDATES_PER_RELEASE = 10


class NetworkShim(PyTorchShim):
    """Builds its module from `cfg["network"]`, at initialisation or when it is loaded.

    The module takes a float tensor or None, then any arguments, then a dropout rate, and returns
    a list of tensors. With `cfg["fast"]`, prediction goes through the class of the same name in
    `runtime.networks`, and the PyTorch module isn't built until training needs it.
    """

    def __init__(self, build: Callable[..., torch.nn.Module], *, bfloat16: bool) -> None:
        super().__init__(None)
        self._build = build
        self._bfloat16 = bfloat16
        self._saved_weights: bytes | None = None  # until the module is built
        self._saved_in_half: bool | None = None
        self._fast: Any = None
        self._updates = 0

    @property
    def network(self) -> Any:
        if (saved := self._saved_weights) is not None:
            _use_one_thread_in_workers()
            # Loading must not use up the random numbers of a seeded program.
            with torch.random.fork_rng(devices=[]):
                self.build(**self.cfg["network"])
            self.weights_from_bytes(saved)
        if self._model is None:
            raise InputError("A component is untrained: call nlp.initialize() or load a model.")
        return self._model

    @property
    def fast_network(self) -> Any:
        """None unless the fast path is on. On a GPU it never is."""
        if not self.cfg.get("fast") or get_current_ops().device_type != "cpu":
            return None
        if self._fast is None:
            from ..runtime import networks

            saved = safetensors.numpy.load(self.weights_to_bytes())
            weights = {
                k: v.astype("float32") if v.dtype.kind == "f" else v for k, v in saved.items()
            }
            self._fast = getattr(networks, self._build.__name__)(weights, **self.cfg["network"])
        return self._fast

    def build(self, **arguments: Any) -> None:
        self.cfg["network"] = arguments
        self.set_network(self._build(**arguments))

    def set_network(self, network: torch.nn.Module) -> None:
        self._model = network.to(get_torch_default_device()).eval()
        self._saved_weights = self._fast = None
        self._renew_id()

    def learn_rate_scale(self, parameter: str) -> float:
        return 1.0

    def run(
        self, features: Array | None, *arguments: Any, is_train: bool, dropout: float
    ) -> tuple[list[Array], Backprop]:
        if not is_train and (fast := self.fast_network):
            return fast(features, *arguments), lambda gradients: None
        _use_one_thread_in_workers()
        if is_train:
            keep_few_kernels()
        network = self.network
        if network.training != is_train:
            network.train(is_train)
        inputs = None
        if features is not None:
            inputs = xp2torch(features, requires_grad=is_train, device=self.device)
        reduced = is_train and self._bfloat16 and self.device.type == "cpu" and _has_bfloat16()
        with torch.set_grad_enabled(is_train):
            with torch.autocast("cpu", torch.bfloat16, enabled=reduced):
                outputs = network(inputs, *arguments, dropout if is_train else 0.0)
            outputs = [output.float() for output in outputs]

        def backprop(gradients: Sequence[Array | None]) -> Array | None:
            # An output without a gradient leaves its weights without one, so they don't move.
            used = {i: gradient for i, gradient in enumerate(gradients) if gradient is not None}
            if used:
                with _without_denormals():
                    torch.autograd.backward(
                        [outputs[i] for i in used],
                        [xp2torch(gradient, device=self.device) for gradient in used.values()],
                    )
            return None if inputs is None or inputs.grad is None else torch2xp(inputs.grad)

        return [torch2xp(output) for output in outputs], backprop

    def finish_update(self, optimizer: Optimizer) -> None:
        for name, parameter in self._parameters():
            if parameter.grad is None:
                continue
            weights: Array = torch2xp(parameter.data)
            gradient: Array = torch2xp(parameter.grad.contiguous())
            scale = self.learn_rate_scale(name)
            weights, _ = optimizer((self.id, name), weights, gradient, lr_scale=scale)
            parameter.data = xp2torch(weights, device=parameter.device)
            # A zero gradient, which is what thinc leaves, would let momentum move an idle head.
            parameter.grad = None
            self.cfg.pop("half_precision", None)
            self._fast = None
        self._updates += 1
        if self._updates % _UPDATES_PER_RELEASE == 0:
            release_free_pages()

    @contextmanager
    def use_params(self, params: dict[tuple[int, str], Array]) -> Iterator[None]:
        """Swap in the optimizer's averages, which thinc's own shim never finds."""
        swapped = [(p, p.data, name) for name, p in self._parameters() if (self.id, name) in params]
        for parameter, _, name in swapped:
            parameter.data = xp2torch(params[self.id, name], device=parameter.device)
            self._fast = None
        try:
            yield
        finally:
            for parameter, weights, _ in swapped:
                parameter.data = weights
                self._fast = None

    def weights_to_bytes(self, skip: str | None = None) -> bytes:
        """As safetensors, which unlike PyTorch's own format can't hold code."""
        half = self.cfg.get("half_precision")
        if self._saved_weights is not None and half == self._saved_in_half:
            return self._saved_weights
        state = self.network.state_dict() if self._model is not None or self._saved_weights else {}
        weights = {
            name: (value.half() if half and value.is_floating_point() else value).contiguous()
            for name, value in state.items()
            if not (skip and name.startswith(skip))
        }
        return safetensors.torch.save(weights)

    def weights_from_bytes(self, saved: bytes, strict: bool = True) -> None:
        self.network.load_state_dict(safetensors.torch.load(saved), strict=strict)

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"config": self.cfg, "state": self.weights_to_bytes()})

    def from_bytes(self, bytes_data: bytes) -> "NetworkShim":
        saved = srsly.msgpack_loads(bytes_data)
        self.cfg, self._model, self._fast = saved["config"], None, None
        self._saved_weights = saved["state"] if "network" in self.cfg else None
        try:
            safetensors.deserialize(saved["state"])
        except safetensors.SafetensorError as error:
            raise InputError(f"A component's weights are damaged: {error}") from None
        self._saved_in_half = self.cfg.get("half_precision")
        return self

    def to_device(self, device_type: str, device_id: int) -> None:
        if "network" in self.cfg or self._model is not None:
            self.network.to("cpu" if device_type == "cpu" else f"cuda:{device_id}")

    def _parameters(self) -> Iterable[tuple[str, Any]]:
        return () if self._model is None else self._model.named_parameters()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_fast": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._renew_id()

    def _renew_id(self) -> None:
        """The optimizer keeps its moments by id, so copies and rebuilt modules need their own."""
        with Shim.global_id_lock:
            Shim.global_id += 1
            self.id = Shim.global_id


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


def _use_one_thread_in_workers() -> None:
    """A forked process hangs if it uses the thread pool that its parent started."""
    if multiprocessing.parent_process() is not None and torch.get_num_threads() != 1:
        torch.set_num_threads(1)
