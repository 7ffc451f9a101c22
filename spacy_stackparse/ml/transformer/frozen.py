"""`stackparse.FrozenTransformer.v1`: a transformer that is only read, and so needs no PyTorch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy import registry
from thinc.api import Model

from ...errors import InputError
from ..network import BUILDING, Array, Network, network_of
from ..weights import Weights
from ..words import Ints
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
) -> Model:
    """A transformer of the BERT family in int8, which the pipeline names and doesn't hold.

    `name` is a folder, or a model on the Hugging Face hub. Each group of `layers`, counted from 1,
    is averaged, and the groups are projected to `width`. In training, `cache_mb` keeps the states.
    """
    if threads < 1 or layers is not None and not (layers and all(layers)):
        raise InputError("A transformer needs at least one thread, and a layer in each group.")
    return Model(
        "stack_frozen_transformer",
        partial(_forward, dropout),
        init=partial(_initialize, layers),
        dims={"nO": width},
        shims=[FrozenNetwork(name, revision, threads, StateCache(cache_mb))],
    )


class FrozenNetwork(Network):
    """Its own weights are the projection's. The transformer's are elsewhere, or in `files`."""

    def __init__(self, name: str, revision: str | None, threads: int, cache: StateCache) -> None:
        super().__init__(Projection)
        self.name, self.revision, self.threads, self.cache = name, revision, threads, cache
        self.files: dict[str, bytes] = {}
        self._fingerprint = ""
        self._folders: dict[str, str] = {}  # so that a relative name works from anywhere
        self._mix: Array = None
        self._reader: Reader | None = None

    def checkpoint(self) -> Checkpoint:
        folder, commit = locate(self.name, self.revision, self._folders.get(self.name))
        if Path(self.name).is_dir():
            self._folders = {self.name: str(folder.resolve())}
        self.revision = commit or self.revision
        return Checkpoint(folder, self.name)

    def adopt(self, mix: Array, fingerprint: str = "") -> Reader:
        """Open the transformer for these mixes of its layers."""
        self._mix, self._fingerprint, self._reader = mix, fingerprint, None
        self.cache.clear()
        return self.reader

    def set_projection(self, mean: Array, scale: Array, weight: Array | None, width: int) -> None:
        """Without a `weight`, it starts at random."""
        mixes, depth = self._mix.shape
        sizes = {"mixes": mixes, "depth": depth, "state_width": self.reader.width, "width": width}
        if weight is None:
            self.initialise(**sizes)
            weight = self.weights.arrays["projection.weight"]
        arrays = {"mix": self._mix, "mean": mean, "scale": scale, "projection.weight": weight}
        self.weights = Weights(sizes, arrays)

    def hold_files(self, whole: bool) -> None:
        """Whether the pipeline is saved with the transformer, or only with its name."""
        if whole and not self.files:
            paths = (self.checkpoint().folder / name for name in FILES)
            self.files = {path.name: path.read_bytes() for path in paths if path.exists()}
        elif self.files and not whole:
            self.files = {}
            self.adopt(self._mix, self._fingerprint)

    @property
    def reader(self) -> Reader:
        with BUILDING:
            if self._reader is None:
                depth = self._mix.shape[1]
                reader = Reader(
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

    def read(self, forms: list[str], lengths: list[int]) -> Array:
        self._stored()
        return self.reader.read(forms, lengths, self._mix, self.threads)

    def read_compact(self, forms: list[str], lengths: list[int]) -> Array:
        """A byte for each feature, which is enough once they are standardised."""
        mean, step = self._coding()
        return np.rint((self.read(forms, lengths) - mean) / step).clip(-127, 127).astype(np.int8)

    def expand(self, compact: Array) -> Array:
        mean, step = self._coding()
        return compact * step + mean

    def _coding(self) -> tuple[Array, Array]:
        arrays = self.weights.arrays
        return arrays["mean"], _DEVIATION / _STEPS_PER_DEVIATION / arrays["scale"]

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
        return self

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_reader": None}


def _initialize(
    layers: list[list[int]] | None, model: Any, X: tuple[list[str], Ints], Y: Any = None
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
    if network.cache.is_in_use(is_train):
        states = network.cache.states(forms, lengths, network.read_compact)
        states = network.expand(states)
    else:
        states = network.read(forms, lengths)
    states = model.ops.asarray(states, dtype="float32")
    if not is_train:
        return network.predictor(states)[0], lambda gradient: None
    (output,), backprop = network.trainer.begin_update(states, dropout=dropout)
    return output, lambda gradient: backprop([gradient])
