"""`stackparse.Transformer.v1`: a pretrained transformer as one more input of the encoder.

spacy-transformers loads and saves it. Its own forward pass is not used, because that can neither
mask pieces nor backpropagate through any layer but the last.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import srsly
from spacy import registry
from thinc.api import Model
from torch import Tensor

from ..errors import InputError
from ..nn.transformer import Pieces, WordTransformer
from .shim import Array, NetworkShim
from .state_cache import StateCache
from .words import Ints

_MAX_WINDOW = 512
# A longer word is read as its first and last pieces.
_MAX_WORD_PIECES = 16
_BATCH_PIECES = 512
# Of the longest window in a batch. Padding costs as much as a piece.
_SHORTEST_SHARE = 0.75


def require_transformers() -> None:
    if find_spec("spacy_transformers") is None:
        raise InputError(
            "A transformer needs the package spacy-transformers. Install the extra: "
            'pip install ".[transformers]" in the spacy_stackparse folder.'
        )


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
) -> Model:
    """`depth` keeps only the lowest layers. `cache_mb` is memory for a frozen one's states."""
    require_transformers()
    if cache_mb and (lr_scale or mask_rate):
        raise InputError("A transformer with a cache_mb needs lr_scale = 0 and mask_rate = 0.")
    settings = {"width": width, "layer_dropout": layer_dropout, "mask_rate": mask_rate}
    shim = _TransformerShim(settings, bfloat16, lr_scale, StateCache(cache_mb))
    init = partial(_load, name, depth)
    return Model("stack_transformer", _forward, init=init, dims={"nO": width}, shims=[shim])


class _TransformerShim(NetworkShim):
    def __init__(
        self, settings: dict[str, Any], bfloat16: bool, lr_scale: float, cache: StateCache
    ) -> None:
        super().__init__(WordTransformer, bfloat16=bfloat16)
        self._settings, self._lr_scale = settings, lr_scale
        self.cache = cache
        self.pretrained: Any = None

    def attach(self, pretrained: Any) -> None:
        self.pretrained = pretrained
        self.cache.clear()
        mask_id = pretrained.tokenizer.mask_token_id
        transformer = pretrained.transformer.float().requires_grad_(self._lr_scale > 0)
        self.set_network(WordTransformer(transformer, mask_id=mask_id, **self._settings))

    def learn_rate_scale(self, parameter: str) -> float:
        return self._lr_scale if parameter.startswith("transformer.") else 1.0

    def to_bytes(self) -> bytes:
        from spacy_transformers.layers.hf_shim import HFShim

        if self.pretrained is None:
            return srsly.msgpack_dumps({})
        own = self.weights_to_bytes(skip="transformer.")
        return srsly.msgpack_dumps({"pretrained": HFShim(self.pretrained).to_bytes(), "own": own})

    def from_bytes(self, bytes_data: bytes) -> "_TransformerShim":
        from spacy_transformers.data_classes import HFObjects
        from spacy_transformers.layers.hf_shim import HFShim

        if saved := srsly.msgpack_loads(bytes_data):
            self.attach(
                HFShim(HFObjects(None, None, None)).from_bytes(saved["pretrained"])._hfmodel
            )
            self.weights_from_bytes(saved["own"], strict=False)
        return self


def _load(name: str, depth: int | None, model: Any, X: Any = None, Y: Any = None) -> None:
    from spacy_transformers.layers.transformer_model import huggingface_from_pretrained

    try:
        pretrained = huggingface_from_pretrained(name, {}, {})
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"Can't load the transformer '{name}': {cause}") from None
    # Without its files, a tokenizer is made up that knows only the special tokens.
    if len(pretrained.tokenizer) <= len(pretrained.tokenizer.all_special_ids):
        raise InputError(f"The transformer '{name}' has no tokenizer. Save that into it too.")
    if depth is not None:
        layers = pretrained.transformer.config.num_hidden_layers
        if not 0 < depth <= layers:
            raise InputError(f"The depth of the transformer '{name}' must be from 1 to {layers}.")
        pretrained = huggingface_from_pretrained(name, {}, {"num_hidden_layers": depth})
    model.shims[0].attach(pretrained)


def _forward(
    model: Any, sentences: tuple[list[str], Ints], is_train: bool
) -> tuple[Array, Callable]:
    forms, lengths = sentences
    shim = model.shims[0]
    config = shim.network.transformer.config
    batches = partial(piece_batches, shim.pretrained.tokenizer, config)

    def read(forms: list[str], lengths: list[int]) -> Tensor:
        return shim.network.read(batches(forms, lengths), len(forms))

    if shim.cache.is_in_use(is_train):
        source = shim.cache.states(forms, lengths.tolist(), read)
    else:
        source = batches(forms, lengths.tolist())
    (output,), backprop = shim.run(None, source, len(forms), is_train=is_train, dropout=0.0)
    return output, lambda gradient: backprop([gradient])


def piece_batches(
    tokenizer: Any, config: Any, forms: list[str], lengths: Sequence[int]
) -> list[Pieces]:
    """Windows of like length. A word without pieces is in none, and gets zeros."""
    probe = tokenizer("a", return_special_tokens_mask=True)
    special = probe["special_tokens_mask"]
    opening = probe["input_ids"][: special.index(0)] if 0 in special else []
    closing = probe["input_ids"][len(opening) + special.count(0) :]
    # RoBERTa reserves two of its positions.
    positions = getattr(config, "max_position_embeddings", _MAX_WINDOW + 2) - 2
    room = min(_MAX_WINDOW, tokenizer.model_max_length, positions) - len(opening + closing)

    distinct = list(dict.fromkeys(forms))
    # Byte-level tokenizers mark the start of a word by the space before it.
    split = tokenizer([" " + form for form in distinct], add_special_tokens=False, verbose=False)
    half = min(_MAX_WORD_PIECES, room) // 2
    pieces_of = {
        form: ids if len(ids) <= 2 * half else ids[:half] + ids[-half:]
        for form, ids in zip(distinct, split["input_ids"], strict=True)
    }
    pieces = [pieces_of[form] for form in forms]
    windows = [
        [
            *((piece, -1) for piece in opening),
            *((piece, word) for word in words for piece in pieces[word]),
            *((piece, -1) for piece in closing),
        ]
        for start, end in pairwise(accumulate(lengths, initial=0))
        for words in _windows(range(start, end), pieces, room)
    ]
    windows = sorted(filter(None, windows), key=len)
    batches = []
    while windows:
        longest = len(windows[-1])
        alike = sum(len(window) > _SHORTEST_SHARE * longest for window in windows)
        count = min(alike, max(1, _BATCH_PIECES // longest))
        batches.append(_pad(windows[-count:], tokenizer.pad_token_id or 0))
        del windows[-count:]
    return batches


def _windows(words: range, pieces: list[list[int]], room: int) -> Iterator[range]:
    if sum(len(pieces[word]) for word in words) <= room:
        yield words
    else:
        yield from _windows(words[: len(words) // 2], pieces, room)
        yield from _windows(words[len(words) // 2 :], pieces, room)


def _pad(windows: list[list[tuple[int, int]]], pad_id: int) -> Pieces:
    longest = len(windows[-1])
    grid = np.array([window + [(pad_id, -1)] * (longest - len(window)) for window in windows])
    attended = np.arange(longest) < np.array([len(window) for window in windows])[:, None]
    return Pieces(np.ascontiguousarray(grid[..., 0]), attended, grid[..., 1])
