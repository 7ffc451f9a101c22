"""`stackparse.FrozenTransformer.v1`: a transformer that is only read, or has adapters.

Either way it predicts without PyTorch.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy import registry
from thinc.api import Model

from ...errors import InputError
from ..network import Array, Network, network_of
from ..runtime.session import Session
from ..weights import Weights
from ..words import Ints
from .bert_graph import PRODUCTS, layer_graph
from .checkpoint import FILES, Checkpoint
from .conversion import converted, converted_from_memory
from .hub import locate
from .predictor import Projection
from .reader import Reader
from .state_cache import StateCache

# The deviation that each feature is scaled to: about that of the encoder's other inputs.
_DEVIATION = 0.35
# In the cache of states, where a byte so spans six deviations either way.
_STEPS_PER_DEVIATION = 20
# The highest quarter of the layers adds little to syntax.
_USUAL_SHARE_OF_LAYERS = 0.75


@registry.architectures("stackparse.FrozenTransformer.v1")
def build_frozen_transformer(
    name: str,
    revision: str | None = None,
    layers: list[list[int]] | None = None,
    width: int = 384,
    dropout: float = 0.15,
    cache_mb: int = 4000,
    threads: int = 1,
    adapted_layers: int = 0,
    rank: int = 32,
    lr_scale: float = 0.4,
) -> Model:
    """A transformer of the BERT family in int8, which the pipeline names and doesn't hold.

    `name` is a folder, or a model on the Hugging Face hub. Each group of `layers`, counted from 1,
    is averaged, and the groups are projected to `width`. In training, `cache_mb` keeps the states.
    The highest `adapted_layers` get adapters of that `rank`, tuned at `lr_scale` times the rate.
    """
    if threads < 1 or layers is not None and not (layers and all(layers)):
        raise InputError("A transformer needs at least one thread, and a layer in each group.")
    if adapted_layers < 0 or rank < 1:
        raise InputError("A transformer's adapted_layers can't be below 0, nor its rank below 1.")
    return Model(
        "stack_frozen_transformer",
        partial(_forward, dropout),
        init=partial(_initialize, layers, adapted_layers, rank),
        dims={"nO": width},
        shims=[FrozenNetwork(name, revision, threads, lr_scale, StateCache(cache_mb))],
    )


class FrozenNetwork(Network):
    """It owns the projection and any adapters. The transformer is elsewhere, or in `files`."""

    def __init__(
        self, name: str, revision: str | None, threads: int, lr_scale: float, cache: StateCache
    ) -> None:
        super().__init__(Projection)
        self.name, self.revision, self.threads, self.cache = name, revision, threads, cache
        self.lr_scale = lr_scale
        self.files: dict[str, bytes] = {}
        self._fingerprint = ""
        self._folders: dict[str, str] = {}  # so that a relative name works from anywhere
        self._mix: Array = None
        self._reader: Reader | None = None
        self._frozen_layers: list[Any] = []  # beneath the adapters, in training

    def checkpoint(self) -> Checkpoint:
        if self.files:
            return Checkpoint.unpack(self.files, self.name)
        folder, commit = locate(self.name, self.revision, self._folders.get(self.name))
        if Path(self.name).is_dir():
            self._folders = {self.name: str(folder.resolve())}
        self.revision = commit or self.revision
        return Checkpoint(folder, self.name)

    @property
    def reader(self) -> Reader:
        """It takes no lock, which a download would hold for minutes. The caches have their own."""
        if self._reader is None:
            depth = self._mix.shape[1]
            reader = Reader.shared(
                converted_from_memory(self.files, self.name, depth)
                if self.files
                else converted(self.checkpoint(), depth)
            )
            if self._fingerprint not in ("", reader.fingerprint):
                raise InputError(
                    f"The transformer found for '{self.name}' has other weights than the one "
                    "that the pipeline was trained on."
                )
            self._reader, self._fingerprint = reader, reader.fingerprint
        return self._reader

    def adopt(self, mix: Array, fingerprint: str = "") -> Reader:
        """Open the transformer for these mixes of its layers."""
        self._mix, self._fingerprint = mix, fingerprint
        self._reader, self._frozen_layers = None, []
        self.cache.clear()
        return self.reader

    def hold_files(self, whole: bool) -> None:
        """Whether the pipeline is saved with the transformer, or only with its name."""
        if whole and not self.files:
            folder = self.checkpoint().folder
            paths = (folder / name for name in FILES)
            self.files = {path.name: path.read_bytes() for path in paths if path.exists()}
        elif self.files and not whole:
            self.files = {}
            self.adopt(self._mix, self._fingerprint)

    def set_projection(self, mean: Array, scale: Array, weight: Array | None, width: int) -> None:
        """Without a `weight`, it starts at random."""
        mixes, depth = self._mix.shape
        sizes = {"mixes": mixes, "depth": depth, "state_width": self.reader.width, "width": width}
        if weight is None:
            self.initialise(**sizes)
            weight = self.weights.arrays["projection.weight"]
        arrays = {"mix": self._mix, "mean": mean, "scale": scale, "projection.weight": weight}
        self.weights = Weights(sizes, arrays)

    def add_adapters(self, layers: int, rank: int) -> None:
        """They change nothing until they are trained."""
        if layers >= (depth := self._mix.shape[1]):
            raise InputError(
                f"Of the {depth} layers of '{self.name}' that are read, the lowest stays frozen: "
                f"adapted_layers must be below {depth}."
            )
        old, inner_width = self.weights, self.checkpoint().config["intermediate_size"]
        self.initialise(**old.sizes, adapters=[inner_width, layers, rank])
        self.weights = Weights(self.sizes, {**self.weights.arrays, **old.arrays})
        self.cache.clear()

    @property
    def _adapted(self) -> range:
        """The indices of the layers that have adapters."""
        sizes = self.sizes
        return range(sizes["depth"] - sizes.get("adapters", (0, 0))[1], sizes["depth"])

    @property
    def predictor(self) -> tuple[Projection, list[Session]]:
        """With the adapted layers. It is in ONNX Runtime even between the updates of training."""
        if self._predictor is None:
            self._predictor = Projection(self.weights), list(self._merged(self.weights))
        return self._predictor

    def _merged(self, weights: Weights) -> Iterator[Session]:
        """In memory, so that all sets of adapters share one conversion, and leave none behind."""
        for number, (arrays, config, moments) in enumerate(self._upper_layers()):
            for i, name in enumerate(PRODUCTS):
                up, down = (weights.arrays[f"adapters.{number}.{i}.{to}"] for to in ("up", "down"))
                arrays[f"{name}.weight"] += up @ down
            yield Session(layer_graph(arrays, config, moments))

    def _upper_layers(self) -> Iterator[tuple[dict[str, Array], dict[str, Any], Array]]:
        if self._adapted:
            checkpoint = self.checkpoint()
            for index in self._adapted:
                yield checkpoint.layer(index), checkpoint.config, self.reader.moments[index]

    def read(self, forms: list[str], lengths: list[int], is_train: bool) -> Array:
        """Each word's mixes. Without adapters they never change, and training keeps them."""
        if self._adapted or not self.cache.is_in_use(is_train):
            adapted = self.predictor[1] if self._adapted else []
            return self.reader.read(forms, lengths, self._mix, self.threads, adapted)
        arrays = self.weights.arrays
        mean, step = arrays["mean"], _DEVIATION / _STEPS_PER_DEVIATION / arrays["scale"]

        def read_bytes(forms: list[str], lengths: list[int]) -> Array:
            states = self.reader.read(forms, lengths, self._mix, self.threads)
            return np.rint((states - mean) / step).clip(-127, 127).astype(np.int8)

        return self.cache.word_states(forms, lengths, read_bytes) * step + mean

    def read_for_training(self, forms: list[str], lengths: list[int]) -> tuple[Array, Any]:
        """The arguments of `module.Projection`."""
        if not (adapted := self._adapted):
            return self.read(forms, lengths, True), None
        from .module import FrozenLayer, Upper, lower_mix

        if not self._frozen_layers:
            self._frozen_layers = [FrozenLayer(*layer) for layer in self._upper_layers()]
        reader = self.reader
        mix, windows = lower_mix(self._mix, adapted.start), reader.piecer.windows(forms, lengths)
        states = self.cache.states(
            ([piece for piece, _ in window] for window in windows),
            lambda new: reader.read_pieces(new, mix).astype(np.float16),
        )
        return states, Upper(self._frozen_layers, windows, len(forms))

    def _rate_scale(self, parameter: str) -> float:
        return self.lr_scale if parameter.startswith("adapters.") else 1.0

    def to_bytes(self) -> bytes:
        link = {"revision": self.revision, "fingerprint": self._fingerprint, "files": self.files}
        return srsly.msgpack_dumps({"own": super().to_bytes(), "folders": self._folders, **link})

    def from_bytes(self, bytes_data: bytes) -> "FrozenNetwork":
        saved = srsly.msgpack_loads(bytes_data)
        super().from_bytes(saved["own"])
        self.revision, self.files = saved["revision"], saved["files"]
        self._folders = saved.get("folders", {})
        if self.is_initialised:
            # At once, so that a missing transformer stops the loading and not a request.
            self.adopt(self.weights.arrays["mix"], saved["fingerprint"])
            _ = self.predictor
        return self

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_reader": None, "_frozen_layers": []}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if self._fingerprint:
            # At once: a tokenizer that shares it runs first, and can't find it alone.
            self._reader = Reader.already_open(self._fingerprint) or self.reader


def _initialize(
    layers: list[list[int]] | None,
    adapted_layers: int,
    rank: int,
    model: Any,
    X: tuple[list[str], Ints],
    Y: Any = None,
) -> None:
    """`X` is a sample of sentences, on which the states are standardised."""
    network: Any = network_of(model)
    checkpoint = network.checkpoint()
    layers = layers or _usual_layers(checkpoint.layers)
    numbers = [number for group in layers for number in group]
    if not 0 < min(numbers) <= max(numbers) <= checkpoint.layers:
        raise InputError(f"The transformer '{network.name}' has layers 1 to {checkpoint.layers}.")
    mix = np.zeros((len(layers), max(numbers)), dtype=np.float32)
    for row, group in zip(mix, layers, strict=True):
        row[np.array(group) - 1] = 1 / len(group)
    states = network.adopt(mix).read(X[0], X[1].tolist(), mix, network.threads)
    deviations = states.std(axis=0)
    # The floor is for a sample of one word, or a feature that never varies.
    scale = _DEVIATION / np.maximum(deviations, max(0.1 * float(deviations.mean()), 1e-2))
    network.set_projection(states.mean(axis=0), scale, None, model.get_dim("nO"))
    if adapted_layers:
        network.add_adapters(adapted_layers, rank)


def _usual_layers(count: int) -> list[list[int]]:
    """For 12 layers, 2 to 5 and 6 to 9."""
    highest = max(1, round(_USUAL_SHARE_OF_LAYERS * count))
    halves = np.array_split(np.arange(min(2, highest), highest + 1), 2)
    return [half.tolist() for half in halves if len(half)]


def _forward(
    dropout: float, model: Any, sentences: tuple[list[str], Ints], is_train: bool
) -> tuple[Array, Callable]:
    network: Any = network_of(model)
    forms, lengths = sentences[0], sentences[1].tolist()
    if not is_train:
        states = network.read(forms, lengths, False)
        return model.ops.asarray(network.predictor[0](states)), lambda gradient: None
    states, upper = network.read_for_training(forms, lengths)
    states = model.ops.asarray(states, dtype="float32")
    (output,), backprop = network.trainer.begin_update(states, upper, dropout=dropout)
    return output, lambda gradient: backprop([gradient])
