"""`stackparse.Transformer.v1`: a transformer in PyTorch as one more input of the encoder.

spacy-transformers loads and saves it. Its own forward pass is not used, because that can neither
mask pieces nor backpropagate through any layer but the last.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import srsly
from spacy import registry
from thinc.api import Model, Optimizer

from ...errors import InputError, require_transformers
from ..network import Array, Network, network_of, run
from ..weights import Weights, arrays_from_bytes, arrays_to_bytes
from ..words import Ints
from .state_cache import StateCache

_PRETRAINED = "transformer."


@registry.architectures("stackparse.Transformer.v1")
def build_transformer(
    name: str,
    width: int = 256,
    layer_dropout: float = 0.1,
    mask_rate: float = 0.2,
    lr_scale: float = 0.02,
    bfloat16: bool = False,
    depth: int | None = None,
    cache_mb: int = 0,
    frozen_share: float = 0.0,
    total_steps: int = 0,
) -> Model:
    """A learned mix of a transformer's layers, which is tuned at `lr_scale` times the rate.

    `depth` keeps only the lowest layers. For the first `frozen_share` of `total_steps`, it is
    neither tuned nor masked. `cache_mb` is memory for its states while that is so.
    """
    require_transformers()
    if not 0 <= frozen_share < 1 or frozen_share and total_steps < 1:
        raise InputError(
            "A transformer's frozen_share must be below 1, and needs training.max_steps. "
            "To tune it from the start, set frozen_share = 0 and lr_scale = 0.02."
        )
    settings = {"width": width, "layer_dropout": layer_dropout, "mask_rate": mask_rate}
    cache, frozen_steps = StateCache(cache_mb), int(frozen_share * total_steps)
    network = TransformerNetwork(name, settings, bfloat16, lr_scale, cache, frozen_steps)
    return Model(
        "stack_transformer",
        _forward,
        init=partial(_initialize, name, depth),
        dims={"nO": width},
        attrs={"dropout_rate": 0.0},
        shims=[network],
    )


class TransformerNetwork(Network):
    """It has no predictor of its own, so its trainer is always there."""

    def __init__(
        self,
        name: str,
        settings: dict[str, Any],
        bfloat16: bool,
        lr_scale: float,
        cache: StateCache,
        frozen_steps: int,
    ) -> None:
        super().__init__(None, bfloat16=bfloat16)
        self.name, self._settings, self.lr_scale = name, settings, lr_scale
        self.cache, self._frozen_steps, self._steps = cache, frozen_steps, 0
        self.pretrained: Any = None

    @property
    def is_fixed(self) -> bool:
        """Whether it gives a sentence the same states each time."""
        changes = self.lr_scale or self._settings["mask_rate"]
        return self._steps < self._frozen_steps or not changes

    def attach(self, pretrained: Any, steps: int = 0) -> None:
        from ..pytorch.trainer import Trainer
        from .pretrained import WordTransformer

        self.pretrained, self._steps = pretrained, steps
        self.cache.clear()
        mask_id = pretrained.tokenizer.mask_token_id
        module = WordTransformer(pretrained.transformer, mask_id=mask_id, **self._settings)
        self.weights = Weights(self._settings, {})
        self._trainer = Trainer(module, self._bfloat16)
        self._follow_schedule()

    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(optimizer)
        self._steps += 1
        self._follow_schedule()

    def _follow_schedule(self) -> None:
        module = self.trainer.module
        module.transformer.requires_grad_(self.lr_scale > 0 and not self.is_fixed)
        module.mask_rate = 0.0 if self.is_fixed else self._settings["mask_rate"]
        if not self.is_fixed:
            self.cache.clear()

    def to_bytes(self) -> bytes:
        if self.pretrained is None:
            return srsly.msgpack_dumps({})
        own = {k: v for k, v in self.weights.arrays.items() if not k.startswith(_PRETRAINED)}
        saved = {"pretrained": self.pretrained.to_bytes(), "own": arrays_to_bytes(own)}
        return srsly.msgpack_dumps(saved | {"steps": self._steps})

    def from_bytes(self, bytes_data: bytes) -> "TransformerNetwork":
        from .pretrained import Pretrained

        if saved := srsly.msgpack_loads(bytes_data):
            self.attach(Pretrained.from_bytes(saved["pretrained"]), saved.get("steps", 0))
            self.trainer.load(arrays_from_bytes(saved["own"]), strict=False)
        return self

    def _rate_scale(self, parameter: str) -> float:
        return self.lr_scale if parameter.startswith(_PRETRAINED) else 1.0


def _initialize(name: str, depth: int | None, model: Any, X: Any = None, Y: Any = None) -> None:
    from .pretrained import Pretrained

    network: Any = network_of(model)
    network.attach(Pretrained.load(name, depth))


def _forward(
    model: Any, sentences: tuple[list[str], Ints], is_train: bool
) -> tuple[Array, Callable]:
    forms, lengths = sentences
    network: Any = network_of(model)
    module = network.trainer.module

    def read(forms: list[str], lengths: list[int]) -> Array:
        return module.read(network.pretrained.batches(forms, lengths), len(forms))

    if network.is_fixed and network.cache.is_in_use(is_train):
        source = network.cache.word_states(forms, lengths.tolist(), read)
    else:
        source = network.pretrained.batches(forms, lengths.tolist())
    (output,), backprop = run(model, is_train, None, source, len(forms))
    return output, lambda gradient: backprop([gradient])
