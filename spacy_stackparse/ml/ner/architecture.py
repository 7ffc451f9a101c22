"""`stackparse.EntityRecognizer.v1`: from words to scores for their BILUO tags."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy import registry
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ...errors import InputError
from ..attributes import Tables, commonest_values, table_sizes
from ..network import Array, Network, network_of, run
from ..upstream import encode
from ..words import Words, as_words, chunks
from .predictor import EntityRecognizer


@registry.architectures("stackparse.EntityRecognizer.v1")
def build_entity_recognizer(
    tok2vec: Model,
    bottleneck_width: int = 96,
    embed_width: int = 32,
    lstm_width: int = 128,
    vocabulary_size: int = 12_000,
    bfloat16: bool = False,
) -> Model[Words, Floats2d]:
    """A BiLSTM over a projection of `tok2vec` and small embeddings of the words' attributes."""
    if min(bottleneck_width, embed_width, lstm_width) < 1 or lstm_width % 2:
        raise InputError("The entity recognizer needs widths above 0, and an even lstm_width.")
    sizes = {
        "input_width": tok2vec.get_dim("nO"),
        "bottleneck_width": bottleneck_width,
        "embed_width": embed_width,
        "lstm_width": lstm_width,
    }
    return Model(
        "stack_ner",
        partial(_forward, Tables()),
        init=partial(_initialize, sizes, vocabulary_size),
        attrs={"dropout_rate": 0.0, "known_values": []},
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        shims=[Network(EntityRecognizer, bfloat16=bfloat16)],
    )


def _initialize(
    sizes: dict[str, int],
    vocabulary_size: int,
    model: Any,
    X: Callable[[], Iterable[Doc]],
    Y: int,
) -> None:
    """`X` gives all the training data, and `Y` is the number of tags."""
    model.layers[0].init(model.layers[0], X=X())
    known = model.attrs["known_values"] = commonest_values(X(), vocabulary_size)
    network_of(model).initialise(table_sizes=table_sizes(known), tags=Y, **sizes)


def _forward(tables: Tables, model: Any, words: Words, is_train: bool) -> tuple[Array, Callable]:
    words = as_words(words)
    encoded, backprop_encoder = encode(model.layers[0], words, is_train)
    if not len(words):
        return model.ops.alloc2f(0, 1), lambda _: backprop_encoder(None)
    features, parts = tables.features(words, model.attrs["known_values"]), []
    for span, lengths in chunks(words.lengths, is_train):
        (scores,), backprop = run(model, is_train, encoded[span], features[span], lengths)
        parts.append(scores)
    scores = parts[0] if len(parts) == 1 else model.ops.xp.concatenate(parts)
    return scores, lambda gradient: backprop_encoder(backprop([gradient]))
