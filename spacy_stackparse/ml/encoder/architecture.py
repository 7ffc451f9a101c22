"""`stackparse.Encoder.v1` and `.v2`: from Docs to `[e ; h]` for each token."""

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

from ...errors import InputError
from ..guessing import language_of
from ..network import Array, Network, network_of, run
from ..upstream import hand_over
from ..words import MAX_SENTENCE_LENGTH, Words, chunks
from .forms import Forms
from .lexicon import Lexicon
from .predictor import Encoder

_SAMPLE_WORDS = 5000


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
    """Each word's representation, and the states of the tagger's BiLSTM over those.

    The representation joins a word embedding, a BiLSTM over the characters and a `transformer`.
    `width` is the sum of theirs and `state_width`. Words seen under `min_count` times share one
    embedding. `max_length` is where sentences are cut, and must equal the parser's.
    """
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
        shims=[Network(Encoder, bfloat16=bfloat16)],
    )


@registry.architectures("stackparse.Encoder.v2")
def build_encoder_for_treebanks(
    treebanks: list[str],
    treebank: str | None = None,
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
    """`stackparse.Encoder.v1`, which is also told which of `treebanks` a Doc is from.

    A Doc that doesn't say, as in prediction, follows the conventions of `treebank`, or the first.
    If that is "xx" and the others are named after languages, its language is guessed.
    """
    if not treebanks or treebank not in (None, *treebanks):
        raise InputError(
            f"The encoder has no treebank '{treebank}'. It has: {', '.join(treebanks)}."
        )
    sizes = width, word_width, char_width, char_embed_width, state_width, depth
    model = build_encoder(*sizes, min_count, max_length, bfloat16, transformer)
    # Not among the model's attributes, which loading would put back as they were saved.
    network_of(model).cfg.update(treebanks=treebanks, treebank=treebank or treebanks[0])
    return model


def _initialize(
    sizes: dict[str, int], min_count: int, model: Any, X: Iterable[Doc] | None = None, Y: Any = None
) -> None:
    """The vocabulary comes from `X`, which should be all the training data."""
    counts: Counter[str] = Counter()
    vector_width = sampled = 0
    sample: list[Doc] = []
    for doc in X or ():
        if model.layers and sampled < _SAMPLE_WORDS:
            sampled += len(doc)
            sample.append(doc)
        counts.update(doc.vocab.strings[orth] for orth in doc.to_array(ORTH).tolist())
        vector_width = max(vector_width, doc.vocab.vectors_length)
    lexicon = model.attrs["lexicon"] = Lexicon.from_counts(counts, min_count)
    treebanks = network_of(model).cfg.get("treebanks")
    network_of(model).initialise(
        words=len(lexicon.words) + 1,
        chars=len(lexicon.chars) + 1,
        vector_width=vector_width if sizes["word_width"] else 0,
        folded_words=0,
        **sizes,
        **({"treebanks": len(treebanks)} if treebanks else {}),
    )
    for transformer in model.layers:
        words = Words(sample)
        transformer.init(transformer, X=(words.texts(slice(None)), words.lengths))


def _forward(
    max_length: int, model: Any, docs: list[Doc], is_train: bool
) -> tuple[list[Array], Callable]:
    words = Words(docs, max_length)
    spans = list(chunks(words.lengths, is_train)) if len(words) else []
    if len(spans) == 1:
        encoded, backprop_words = _encode(model, words, *spans[0], is_train)
    else:
        encoded, backprop_words = model.ops.alloc2f(len(words), model.get_dim("nO")), None
        for span, lengths in spans:
            encoded[span], _ = _encode(model, words, span, lengths, is_train)

    def backprop(gradients: list[Array]) -> list[Doc]:
        if backprop_words:
            backprop_words(words.gather(model.ops, gradients))
        return []

    return hand_over(model.ops, words, encoded), backprop


def _encode(
    model: Any, words: Words, span: slice, lengths: Array, is_train: bool
) -> tuple[Array, Callable[[Array], None] | None]:
    network = network_of(model)

    def describe(chosen: Array) -> Forms:
        texts, vocab = words.texts(span.start + chosen), words.docs[0].vocab
        return model.attrs["lexicon"].encode(texts, vocab, network.sizes["vector_width"])

    treebanks = _treebank_of_word(network, words, span)
    context, backprop_context = None, None
    for transformer in model.layers:
        context, backprop_context = transformer((words.texts(span), lengths), is_train)
    if not is_train and isinstance(predictor := network.predictor, Encoder):
        embedded = predictor.embed(words.orths[span].tolist(), describe)
        return predictor.encode(embedded, context, lengths, treebanks), None
    _, first, form_of_word = np.unique(words.orths[span], return_index=True, return_inverse=True)
    forms = describe(first)
    (encoded,), backprop_network = run(
        model, is_train, context, forms, form_of_word, lengths, treebanks
    )

    def backprop(gradient: Array) -> None:
        d_context = backprop_network([gradient])
        if backprop_context:
            backprop_context(d_context)

    return encoded, backprop


def _treebank_of_word(network: Network, words: Words, span: slice) -> Array | None:
    if not (known := network.cfg.get("treebanks")):
        return None
    names = [language_of(doc, network.cfg["treebank"], known) for doc in words.docs]
    for name in set(names).difference(known):
        raise InputError(f"The encoder has no treebank '{name}'. It has: {', '.join(known)}.")
    return np.array([known.index(name) for name in names])[words.doc_of_token[words.tokens[span]]]
