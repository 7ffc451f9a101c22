"""A network as thinc holds it: its weights, and a predictor and a trainer made from them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
import srsly
from thinc.api import Model, Optimizer, Shim, get_current_ops

from ..errors import InputError, require
from . import forking  # noqa: F401  (It must be imported before any fork.)
from .memory import release_free_pages
from .sharing import shared
from .weights import Weights, arrays_from_bytes, arrays_to_bytes

if TYPE_CHECKING:
    from .pytorch.trainer import Trainer

Array = Any  # NumPy's or CuPy's, with the current thinc backend

# One for all networks, since a lock can't be copied or pickled with its owner.
BUILDING = threading.RLock()


class Network(Shim):
    """The weights are the truth until a trainer is made from them, and then the trainer's are.

    `predictor` is a class. Its PyTorch module has the same name, in the `module.py` beside it.
    """

    def __init__(self, predictor: Any, *, bfloat16: bool = False) -> None:
        super().__init__(None)
        self.fast = False  # whether it predicts with int8 weights
        self.half_precision = False  # whether it is saved so, until it is trained further
        self.rate_scale = 1.0  # of the optimizer's learning rate
        self._predictor_class, self._bfloat16 = predictor, bfloat16
        self._weights: Weights | None = None
        self._trainer: Trainer | None = None
        self._predictor: Any = None

    @property
    def is_initialised(self) -> bool:
        return self._weights is not None

    @property
    def sizes(self) -> dict[str, Any]:
        return dict(self._stored().sizes)

    @property
    def weights(self) -> Weights:
        """In single precision."""
        if self._trainer is not None:
            return Weights(self.sizes, self._trainer.arrays())
        return self._stored().in_precision(np.float32)

    @weights.setter
    def weights(self, weights: Weights) -> None:
        self._weights, self._trainer, self._predictor = weights, None, None
        self._renew_id()

    def initialise(self, **sizes: Any) -> None:
        trainer = _trainer_class().at_random(self._module_class(), sizes, self._bfloat16)
        self.weights, self._trainer = Weights(sizes, {}), trainer
        self.half_precision = False

    def set_fast(self, fast: bool) -> None:
        self.fast, self._predictor = fast, None

    @property
    def predictor(self) -> Any:
        """In ONNX Runtime, but in PyTorch on a GPU and between the updates of a training run."""
        if get_current_ops().device_type != "cpu" or (self._trainer and not self.fast):
            from .pytorch.trainer import TorchPredictor

            return TorchPredictor(self.trainer)
        if self._predictor is None:
            with BUILDING:
                if self._predictor is None:
                    self._predictor = self._predictor_class(self.weights, int8=self.fast)
                    # Building it took several times what it keeps.
                    release_free_pages()
        return self._predictor

    @property
    def trainer(self) -> "Trainer":
        with BUILDING:
            if self._trainer is None:
                weights = self.weights
                self._trainer = _trainer_class().from_weights(
                    self._module_class(), weights, self._bfloat16
                )
                self._weights = Weights(weights.sizes, {})
            return self._trainer

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._trainer and self._trainer.finish_update(optimizer, self.id, self._rate_scale):
            self.half_precision, self._predictor = False, None

    @contextmanager
    def use_params(self, params: dict[tuple[int, str], Array]) -> Iterator[None]:
        """Swap in the optimizer's averages, which thinc's own shim never finds."""
        own = {name: array for (owner, name), array in params.items() if owner == self.id}
        if not own:
            yield
            return
        self._predictor = None
        try:
            with self.trainer.using(own):
                yield
        finally:
            self._predictor = None

    def to_bytes(self) -> bytes:
        if not self.is_initialised:
            return srsly.msgpack_dumps({"config": {}, "state": arrays_to_bytes({})})
        weights = self.weights.in_precision(np.float16) if self.half_precision else self.weights
        config = {"network": self.sizes, "fast": self.fast, "half_precision": self.half_precision}
        return srsly.msgpack_dumps({"config": config, "state": arrays_to_bytes(weights.arrays)})

    def from_bytes(self, bytes_data: bytes) -> "Network":
        saved = srsly.msgpack_loads(bytes_data)
        config, arrays = saved["config"], arrays_from_bytes(saved["state"])
        if "network" in config:
            own = Weights(config["network"], arrays)
            # In half precision they are read only through copies.
            is_fixed = config.get("half_precision")
            self.weights = shared("weights", bytes_data, lambda: own) if is_fixed else own
        self.fast, self.half_precision = (
            bool(config.get("fast")),
            bool(config.get("half_precision")),
        )
        return self

    def to_device(self, device_type: str, device_id: int) -> None:
        if self._trainer is not None:
            self._trainer.module.to("cpu" if device_type == "cpu" else f"cuda:{device_id}")

    def _module_class(self) -> type:
        folder = self._predictor_class.__module__.rpartition(".")[0]
        return getattr(import_module(f"{folder}.module"), self._predictor_class.__name__)

    def _rate_scale(self, parameter: str) -> float:
        return self.rate_scale

    def _stored(self) -> Weights:
        if self._weights is None:
            raise InputError("A component is untrained: call nlp.initialize() or load a model.")
        return self._weights

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_predictor": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._renew_id()

    def _renew_id(self) -> None:
        """The optimizer keeps its moments by id, so copies and rebuilt networks need their own."""
        with Shim.global_id_lock:
            Shim.global_id += 1
            self.id = Shim.global_id


def network_of(model: Model) -> Network:
    """The network of one of this package's architectures, without those of its sublayers."""
    (network,) = model.shims
    assert isinstance(network, Network)
    return network


def run(model: Model, is_train: bool, *arguments: Any) -> tuple[list[Array], Callable]:
    """A network's outputs and, in training, a callback for their gradients."""
    network = network_of(model)
    if is_train:
        return network.trainer.begin_update(*arguments, dropout=model.attrs["dropout_rate"])
    return network.predictor(*arguments), lambda gradients: None


def _trainer_class() -> type["Trainer"]:
    require("torch", "Training")
    from .pytorch.trainer import Trainer

    return Trainer
