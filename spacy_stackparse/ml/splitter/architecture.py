"""`stackparse.Splitter.v1`: from words to scores for "opens a sentence" and for word classes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from spacy import registry
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..attributes import VOCABULARY_SIZE, Tables, commonest_values, table_sizes
from ..network import Array, Network, network_of, run
from ..words import Ints, Words, as_words, chunks
from .predictor import Splitter

# In words. Read as one sequence, a long text would take 3 kB a word and several times as long.
_LONG_TEXT, _WINDOW, _MARGIN = 1000, 300, 40


@registry.architectures("stackparse.Splitter.v1")
def build_splitter(embed_width: int = 48, width: int = 96) -> Model[Words, list[Floats2d]]:
    """A small BiLSTM over hashed word features, which finds the words that open a sentence."""
    return Model(
        "stack_splitter",
        partial(_forward, Tables()),
        init=partial(_initialize, {"embed_width": embed_width, "width": width}),
        attrs={"dropout_rate": 0.0, "known_values": []},
        shims=[Network(Splitter)],
    )


def _initialize(
    sizes: dict[str, int],
    model: Any,
    X: Iterable[Doc],
    Y: int,
    vocabulary_size: int = VOCABULARY_SIZE,
) -> None:
    """`Y` is the number of word classes. The other tables grow with the vocabulary."""
    known = model.attrs["known_values"] = commonest_values(X, vocabulary_size)
    network_of(model).initialise(table_sizes=table_sizes(known), word_classes=Y, **sizes)


def _forward(
    tables: Tables, model: Any, words: Words, is_train: bool
) -> tuple[list[Array], Callable]:
    words = as_words(words)
    features = tables.features(words, model.attrs["known_values"])
    lengths, wanted = np.bincount(words.of_words(words.doc_of_token)), None
    lengths = lengths[lengths.nonzero()]
    if not is_train and len(words) > _LONG_TEXT and lengths.max() > _LONG_TEXT:
        read, lengths, wanted = _windows(lengths)
        features = features[read]
    outputs = []
    for span, doc_lengths in chunks(lengths, is_train):
        scores, backprop = run(model, is_train, None, features[span], doc_lengths)
        outputs.append(scores if wanted is None else [part[wanted[span]] for part in scores])
    if len(outputs) == 1:
        return outputs[0], backprop
    return [model.ops.xp.concatenate(parts) for parts in zip(*outputs, strict=True)], backprop


def _windows(lengths: Ints) -> tuple[Ints, Ints, Array]:
    """Long texts as overlapping windows: their words, their lengths, and which aren't margin."""
    read, wanted = [], []
    for end, length in zip(np.cumsum(lengths).tolist(), lengths.tolist(), strict=True):
        start, step = end - length, _WINDOW if length > _LONG_TEXT else length
        for first in range(start, end, step):
            read.append(np.arange(max(start, first - _MARGIN), min(end, first + step + _MARGIN)))
            wanted.append((first <= read[-1]) & (read[-1] < first + step))
    return np.concatenate(read), np.array(list(map(len, read))), np.concatenate(wanted)
