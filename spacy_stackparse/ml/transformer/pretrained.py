"""Any transformer of the `transformers` library, loaded and saved by spacy-transformers."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from transformers import AutoConfig

from ...errors import InputError
from .pieces import MAX_WINDOW, Piecer, Pieces, padded_batches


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
        return padded_batches(piecer.windows(forms, lengths), tokenizer.pad_token_id or 0)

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
