"""Any transformer of the `transformers` library, loaded and saved by spacy-transformers."""

import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from torch import Tensor, nn
from transformers import AutoConfig

from ...errors import InputError
from ..pytorch.trainer import use_one_thread_in_workers
from .checkpoint import FAMILIES, first_position
from .pieces import MAX_WINDOW, Piecer, Pieces, packed_batch, padded_batches

# Stands in for the masks and the transformer's own dropout, which cached states lack.
_CACHED_DROPOUT = 0.15


class Pretrained:
    def __init__(self, objects: Any) -> None:
        self._objects = objects
        self.tokenizer, self.transformer = objects.tokenizer, objects.transformer.float()
        # Loading builds the model in the precision that its config names.
        self.transformer.config.dtype = torch.float32

    @classmethod
    def load(cls, name: str, depth: int | None) -> "Pretrained":
        try:
            config = AutoConfig.from_pretrained(name)
            if config.is_encoder_decoder:
                raise _refusal(name, config, "it has a decoder as well as an encoder")
            pretrained = cls(huggingface_from_pretrained(name, {}, _cut(name, config, depth)))
        except InputError:
            raise
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"Can't load the transformer '{name}': {cause}") from None
        # Without its files, a tokenizer is made up that knows only the special tokens.
        if len(pretrained.tokenizer) <= len(pretrained.tokenizer.all_special_ids):
            raise InputError(f"The transformer '{name}' has no tokenizer. Save that into it too.")
        if cause := pretrained._why_unusable():
            raise _refusal(name, config, cause)
        return pretrained

    @classmethod
    def from_bytes(cls, saved: bytes) -> "Pretrained":
        return cls(HFShim(HFObjects(None, None, None)).from_bytes(saved)._hfmodel)

    def to_bytes(self) -> bytes:
        return HFShim(self._objects).to_bytes()

    def files(self) -> dict[str, bytes]:
        """The checkpoint, with its weights in safetensors."""
        with tempfile.TemporaryDirectory() as folder:
            self.transformer.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
            return {path.name: path.read_bytes() for path in Path(folder).iterdir()}

    def batches(self, forms: list[str], lengths: Sequence[int]) -> list[Pieces]:
        tokenizer = self.tokenizer
        probe = tokenizer("a", return_special_tokens_mask=True)
        # RoBERTa reserves two of its positions, and XLNet, which has no limit, gives -1.
        limit = getattr(self.transformer.config, "max_position_embeddings", -1)
        piecer = Piecer(
            lambda texts: tokenizer(texts, add_special_tokens=False, verbose=False)["input_ids"],
            probe["input_ids"],
            probe["special_tokens_mask"],
            min(tokenizer.model_max_length, limit - 2 if limit > 0 else MAX_WINDOW),
        )
        lay_out = packed_batch if _can_be_packed(self.transformer.config) else padded_batches
        return lay_out(piecer.windows(forms, lengths), tokenizer.pad_token_id or 0)

    def _why_unusable(self) -> str:
        """Tried on one sentence, so that a family's oddity shows before training."""
        config, device = self.transformer.config, self.transformer.device
        (batch,) = self.batches(["a", "the", "."], [3])
        ids = torch.as_tensor(batch.ids, device=device)
        try:
            with torch.no_grad():
                states = self.transformer(
                    input_ids=ids, attention_mask=torch.ones_like(ids), output_hidden_states=True
                ).hidden_states[1:]
            expected = [(*ids.shape, config.hidden_size)] * config.num_hidden_layers
        except (AttributeError, IndexError, RuntimeError, TypeError, ValueError) as error:
            return "it can't read word pieces alone: " + str(error).partition("\n")[0].rstrip(".")
        fits = [tuple(layer.shape) for layer in states] == expected
        return "" if fits else "its layers don't each give one state for every word piece"


class WordTransformer(nn.Module):
    """Word representations from a transformer (Zhang et al., section 4.1), or from its states."""

    def __init__(
        self,
        transformer: Any,
        *,
        width: int,
        layer_dropout: float,
        mask_rate: float,
        mask_id: int | None,
    ) -> None:
        super().__init__()
        self.transformer = transformer
        self.layer_weights = nn.Parameter(torch.zeros(transformer.config.num_hidden_layers))
        self.projection = nn.Linear(transformer.config.hidden_size, width, bias=False)
        self.layer_dropout, self.mask_rate, self.mask_id = layer_dropout, mask_rate, mask_id

    def forward(
        self, _: None, source: list[Pieces] | NDArray[np.float16], words: int, dropout: float = 0.0
    ) -> list[Tensor]:
        """`[words, width]`: a mix of all the layers, from pieces or from what `read` gave."""
        weights = self._mix()
        if not isinstance(source, list):
            layers = torch.as_tensor(source, device=weights.device).unbind(1)
            mixed = torch.stack(
                [w * layer.float() for w, layer in zip(weights, layers, strict=True)]
            )
            return [self.projection(F.dropout(mixed.sum(0), _CACHED_DROPOUT, self.training))]
        mix = partial(torch.tensordot, weights, dims=1)
        return [self.projection(self._pool(source, words, mix, masked=self.training))]

    @torch.no_grad()
    def read(self, batches: list[Pieces], words: int) -> NDArray[np.float16]:
        """`[words, layers, hidden]` in half precision, free of masks and dropout."""
        use_one_thread_in_workers()
        self.transformer.eval()
        pooled = self._pool(batches, words, lambda s: s.transpose(0, 1).flatten(1), masked=False)
        self.transformer.train(self.training)
        return pooled.view(words, len(self.layer_weights), -1).half().cpu().numpy()

    def _pool(
        self, batches: list[Pieces], words: int, combine: Callable[[Tensor], Tensor], masked: bool
    ) -> Tensor:
        """Each word's mean of what `combine` makes of `[layers, pieces, hidden]`."""
        device = self.layer_weights.device
        nothing = torch.zeros(
            len(self.layer_weights), 0, self.projection.in_features, device=device
        )
        sums = torch.zeros(words, combine(nothing).shape[1], device=device)
        counts = torch.zeros(words, device=device)
        for batch in batches:
            ids, word = (torch.as_tensor(a, device=device) for a in (batch.ids, batch.word))
            real = word >= 0
            if masked and self.mask_id is not None:
                hidden = torch.rand(ids.shape, device=device) < self.mask_rate
                ids = ids.masked_fill(hidden & real, self.mask_id)
            window = torch.as_tensor(batch.window, device=device)
            layout = self._layout(window)
            layers = self.transformer(input_ids=ids, output_hidden_states=True, **layout)
            layers = layers.hidden_states[1:]
            combined = combine(torch.stack([layer[real] for layer in layers]))
            sums.index_add_(0, word[real], combined.float())
            counts += torch.bincount(word[real], minlength=words)
        return sums / counts.clamp(min=1)[:, None]

    def _layout(self, window: Tensor) -> dict[str, Tensor]:
        """The arguments with which a piece sees only its own window."""
        if not _can_be_packed(config := self.transformer.config):
            return {"attention_mask": (window >= 0).long()}
        together = window[:, :, None] == window[:, None, :]
        first = first_position(config.model_type, config.pad_token_id)
        return {
            "attention_mask": torch.where(together, 0.0, -torch.inf)[:, None],
            "position_ids": first + together.tril(-1).sum(dim=2) * (window >= 0),
            "token_type_ids": torch.zeros_like(window),
        }

    def _mix(self) -> Tensor:
        weights: Tensor = self.layer_weights
        if self.training:
            dropped = torch.rand_like(weights) < self.layer_dropout
            weights = weights.masked_fill(dropped & ~dropped.all(), -torch.inf)
        return weights.softmax(0)


def _can_be_packed(config: Any) -> bool:
    """Whether it is known to take a mask for each pair of pieces, and their positions."""
    return config.model_type in FAMILIES and not getattr(config, "is_decoder", False)


def _cut(name: str, config: Any, depth: int | None) -> dict[str, Any]:
    """The settings that keep only the lowest layers."""
    if depth is None:
        return {}
    if not 0 < depth <= (layers := config.num_hidden_layers):
        raise InputError(f"The depth of the transformer '{name}' must be from 1 to {layers}.")
    kinds = getattr(config, "layer_types", None)
    return {"num_hidden_layers": depth} | ({"layer_types": kinds[:depth]} if kinds else {})


def _refusal(name: str, config: Any, cause: str) -> InputError:
    return InputError(
        f"The transformer '{name}' is of the family {config.model_type}, which can't be used: "
        f"{cause}. Choose an encoder such as BERT, RoBERTa, XLM-R or ModernBERT."
    )
