"""Making a trained pipeline small: folded vectors, and half precision."""

from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer
from spacy.util import load_model_from_config
from spacy.vocab import Vocab

from ...errors import InputError
from ...ml.encoder.lexicon import Lexicon, casings, static_vectors
from ...ml.network import network_of
from ...ml.spelling import normalise
from ...ml.weights import Weights
from ...pipeline.networks import layers_of, models

# Among the commonest words, "Bush" and "bush" each keep a vector. Rarer ones share one.
_CASED_SHARE = 0.25


def shrink(nlp: Language, words: int) -> Language:
    """A copy with the commonest static vectors folded into the encoders, in half precision."""
    for name, component in nlp.components:
        for layer in layers_of(component):
            if layer.name == "static_vectors":
                raise InputError(f"Can't fold the vectors: '{name}' reads them too.")
    for layer in models(nlp):
        if network_of(layer).sizes.get("vector_width"):
            _fold(layer, nlp.vocab, words)
        network_of(layer).half_precision = True
    nlp.config["paths"]["vectors"] = None
    # Components put back the strings that they need; the rest were the vectors' words.
    left_out = ["strings", "vectors"]
    small = load_model_from_config(nlp.config, meta=dict(nlp.meta))
    small.from_bytes(nlp.to_bytes(exclude=left_out), exclude=left_out)
    small.vocab.vectors.name = None
    # Edit trees are the exception: they are saved with the hashes of their strings.
    for trees in (c.trees for _, c in nlp.components if isinstance(c, EditTreeLemmatizer)):
        for tree in (trees[i] for i in range(len(trees))):
            for side in {"orig", "subst"} & tree.keys():
                small.vocab.strings.add(nlp.vocab.strings[tree[side]])
    return small


def _fold(encoder: Any, vocab: Vocab, size: int) -> None:
    if vocab.vectors.mode == "floret":
        raise InputError("Floret vectors have no word list, and can't be folded.")
    network, old = network_of(encoder), encoder.attrs["lexicon"]
    forms = _choose_forms(vocab, old, size)
    arrays = dict(network.weights.arrays)
    vectors = static_vectors(forms, vocab, network.sizes["vector_width"])
    table = vectors @ arrays.pop("inputs.word.projection.weight").T
    # The first row is for words without a vector.
    table = np.vstack([np.zeros_like(table[:1]), table])
    scales = np.maximum(np.abs(table).max(axis=1, keepdims=True), 1e-4) / 127
    arrays["inputs.word.folded"] = np.rint(table / scales).astype(np.int8)
    arrays["inputs.word.folded_scales"] = scales
    sizes = network.sizes | {"vector_width": 0, "folded_words": len(table)}
    network.weights = Weights(sizes, arrays)
    encoder.attrs["lexicon"] = Lexicon(old.words, old.chars, forms)


def _choose_forms(vocab: Vocab, lexicon: Lexicon, size: int) -> list[str]:
    """The trained words, and then the first of the table's keys, which come commonest first."""
    keys = ((key, row) for key, row in vocab.vectors.key2row.items() if key in vocab.strings)
    rows = {form: row for key, row in keys if (form := vocab.strings[key]) == normalise(form)}
    trained = (next((f for f in casings(word) if f in rows), None) for word in lexicon.words)
    chosen = dict.fromkeys(filter(None, trained))
    for rank, (form, row) in enumerate(rows.items()):
        if len(chosen) >= size:
            break
        stand_in = next((other for other in casings(form) if other in chosen), None)
        if stand_in is None:
            # Its lower case is found from every other casing.
            chosen[form.lower() if rows.get(form.lower()) == row else form] = None
        elif rows[stand_in] != row and rank < _CASED_SHARE * size:
            chosen[form] = None
    return list(chosen)
