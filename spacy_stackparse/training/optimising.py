"""Making a trained pipeline fast and small."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.vocab import Vocab

from ..errors import InputError
from ..models.lexicon import Lexicon, casings, normalise, static_vectors
from ..models.shim import NetworkShim

# Among the commonest words, "Bush" and "bush" each keep a vector. Rarer ones share one.
_CASED_SHARE = 0.25


def models(nlp: Language) -> Iterator[Any]:
    """Every layer that holds one of this package's networks."""
    for _, component in nlp.components:
        model = getattr(component, "model", None)
        for layer in model.walk() if hasattr(model, "walk") else ():  # type: ignore[union-attr]
            if any(isinstance(shim, NetworkShim) for shim in layer.shims):
                yield layer


def use_fast_path(nlp: Language, enabled: bool = True) -> None:
    layers = list(models(nlp))
    if not layers:
        raise InputError("The pipeline has none of this package's components.")
    if enabled and any(layer.name == "stack_transformer" for layer in layers):
        raise InputError("The fast path is for pipelines without a transformer.")
    for layer in layers:
        layer.shims[0].cfg["fast"] = enabled


def shrink(nlp: Language, words: int) -> None:
    """Fold the commonest static vectors into the encoders, and save in half precision."""
    for _, component in nlp.components:
        for layer in component.model.walk() if hasattr(component, "model") else ():
            if layer.name == "static_vectors":
                raise InputError(f"Can't fold the vectors: '{component.name}' reads them too.")
    for layer in models(nlp):
        if layer.shims[0].cfg.get("network", {}).get("vector_width"):
            _fold(layer, nlp.vocab, words)
        layer.shims[0].cfg["half_precision"] = True
    nlp.vocab.vectors = Vocab().vectors
    nlp.config["paths"]["vectors"] = None


def _fold(encoder: Any, vocab: Vocab, size: int) -> None:
    if vocab.vectors.mode == "floret":
        raise InputError("Floret vectors have no word list, and can't be folded.")
    shim, old = encoder.shims[0], encoder.attrs["lexicon"]
    forms = _choose_forms(vocab, old, size)
    state = dict(shim.network.state_dict())
    vectors = static_vectors(forms, vocab, shim.cfg["network"]["vector_width"])
    table = vectors @ state.pop("inputs.word.projection.weight").cpu().numpy().T
    # The first row is for words without a vector.
    table = np.vstack([np.zeros_like(table[:1]), table])
    scales = np.maximum(np.abs(table).max(axis=1, keepdims=True), 1e-4) / 127
    state["inputs.word.folded"] = torch.from_numpy(np.rint(table / scales).astype(np.int8))
    state["inputs.word.folded_scales"] = torch.from_numpy(scales)
    shim.build(**shim.cfg["network"] | {"vector_width": 0, "folded_words": len(table)})
    shim.network.load_state_dict(state)
    encoder.attrs["lexicon"] = Lexicon(old.words, old.chars, forms)


def _choose_forms(vocab: Vocab, lexicon: Lexicon, size: int) -> list[str]:
    """Vector tables list common words first. A trained word keeps every vector it learned with."""
    rows = vocab.vectors.key2row
    listed = (
        vocab.strings[key] for key in sorted(rows, key=rows.__getitem__) if key in vocab.strings
    )
    forms = [form for form in listed if form == normalise(form) and not form.isspace()]
    available = set(forms)
    trained = (next((f for f in casings(word) if f in available), None) for word in lexicon.words)
    chosen = dict.fromkeys(filter(None, trained))
    for rank, form in enumerate(forms):
        if len(chosen) >= size:
            break
        if rank < _CASED_SHARE * size or not any(other in chosen for other in casings(form)):
            chosen[form] = None
    return list(chosen)
