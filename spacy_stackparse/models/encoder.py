"""`stackparse.Encoder.v1`: from Docs to `[e ; h]` for each token."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from spacy import registry
from spacy.attrs import ORTH
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..errors import InputError
from ..nn.encoder import Encoder, Forms
from .lexicon import Lexicon
from .shim import Array, NetworkShim
from .words import MAX_SENTENCE_LENGTH, Words, chunks


@registry.architectures("stackparse.Encoder.v1")
def build_encoder(
    width: int = 416,
    word_width: int = 96,
    char_width: int = 64,
    char_embed_width: int = 32,
    state_width: int = 256,
    depth: int = 1,
    min_count: int = 2,
    max_length: int = MAX_SENTENCE_LENGTH,
    bfloat16: bool = False,
    transformer: Model | None = None,
) -> Model[list[Doc], list[Floats2d]]:
    context_width = transformer.get_dim("nO") if transformer else 0
    input_width = word_width + char_width + context_width
    if not input_width or char_width % 2 or state_width % 2 or depth < 1:
        raise InputError(
            "The encoder needs an input, an even char_width and state_width, and a depth above 0."
        )
    if width != input_width + state_width:
        raise InputError(
            f"The encoder's width is the sum of its parts: set it to {input_width + state_width}."
        )
    sizes = {
        "word_width": word_width,
        "char_embed_width": char_embed_width,
        "char_width": char_width,
        "context_width": context_width,
        "state_width": state_width,
        "depth": depth,
    }
    return Model(
        "stack_encoder",
        partial(_forward, max_length),
        init=partial(_initialize, sizes, min_count),
        dims={"nO": width},
        attrs={"lexicon": Lexicon(), "dropout_rate": 0.0},
        layers=[transformer] if transformer else [],
        shims=[NetworkShim(Encoder, bfloat16=bfloat16)],
    )


def _initialize(
    sizes: dict[str, int], min_count: int, model: Any, X: Iterable[Doc] | None = None, Y: Any = None
) -> None:
    """The vocabulary comes from `X`, which should be all the training data."""
    counts: Counter[str] = Counter()
    vector_width = 0
    for doc in X or ():
        counts.update(doc.vocab.strings[orth] for orth in doc.to_array(ORTH).tolist())
        vector_width = max(vector_width, doc.vocab.vectors_length)
    lexicon = model.attrs["lexicon"] = Lexicon.from_counts(counts, min_count)
    model.shims[0].build(
        words=len(lexicon.words) + 1,
        chars=len(lexicon.chars) + 1,
        vector_width=vector_width if sizes["word_width"] else 0,
        folded_words=0,
        **sizes,
    )
    for transformer in model.layers:
        transformer.initialize()


def _forward(
    max_length: int, model: Any, docs: list[Doc], is_train: bool
) -> tuple[list[Array], Callable]:
    words = Words(docs, max_length)
    encoded = model.ops.alloc2f(len(words), model.get_dim("nO"))
    backprop_words = None
    if len(words):
        for span, lengths in chunks(words.lengths, is_train):
            encoded[span], backprop_words = _encode(model, words, span, lengths, is_train)

    def backprop(gradients: list[Array]) -> list[Doc]:
        if backprop_words:
            backprop_words(words.gather(model.ops, gradients))
        return []

    per_doc = words.scatter(model.ops, encoded)
    # As views, one Doc would keep the whole batch's array alive.
    return (per_doc if len(per_doc) == 1 else [array.copy() for array in per_doc]), backprop


def _encode(
    model: Any, words: Words, span: slice, lengths: Array, is_train: bool
) -> tuple[Array, Callable[[Array], None]]:
    shim, orths = model.shims[0], words.orths[span]

    def texts(chosen: Array) -> list[str]:
        # The Docs of a batch needn't share a string store.
        owners = words.doc_of_token[words.tokens[span][chosen]].tolist()
        pairs = zip(owners, orths[chosen].tolist(), strict=True)
        return [words.docs[doc].vocab.strings[orth] for doc, orth in pairs]

    def describe(chosen: Array) -> Forms:
        vector_width = shim.cfg.get("network", {}).get("vector_width", 0)
        return model.attrs["lexicon"].encode(texts(chosen), words.docs[0].vocab, vector_width)

    if not is_train and (fast := shim.fast_network):
        return fast(orths, describe, lengths), lambda gradient: None

    context, backprop_context = None, None
    for transformer in model.layers:
        context, backprop_context = transformer((texts(slice(None)), lengths), is_train)
    _, first_seen, form_of_word = np.unique(orths, return_index=True, return_inverse=True)
    forms = describe(first_seen)
    (encoded,), backprop_network = shim.run(
        context,
        forms,
        form_of_word,
        lengths,
        is_train=is_train,
        dropout=model.attrs["dropout_rate"],
    )

    def backprop(gradient: Array) -> None:
        d_context = backprop_network([gradient])
        if backprop_context:
            backprop_context(d_context)

    return encoded, backprop
