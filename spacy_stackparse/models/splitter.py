"""`stackparse.Splitter.v1`: from words to scores for "opens a sentence" and for word classes."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from spacy import registry
from spacy.attrs import IS_SPACE, LOWER, PREFIX, SHAPE, SPACY, SUFFIX
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..runtime.splitter import Splitter
from .network import Array, Network, network_of, run
from .words import Ints, Words, as_words, chunks

# How many of each attribute's commonest values have an embedding of their own.
_TABLES = {LOWER: 4000, SUFFIX: 1200, PREFIX: 300, SHAPE: 200}
_MIN_COUNT = 3
_SPACINGS = 2
# In words. Read as one sequence, a long text would take 3 kB a word and several times as long.
_LONG_TEXT, _WINDOW, _MARGIN = 1000, 300, 40


@registry.architectures("stackparse.Splitter.v1")
def build_splitter(embed_width: int = 48, width: int = 96) -> Model[Words, list[Floats2d]]:
    """A small BiLSTM over hashed word features, which finds the words that open a sentence."""
    return Model(
        "stack_splitter",
        _forward,
        init=partial(_initialize, {"embed_width": embed_width, "width": width}),
        attrs={"dropout_rate": 0.0, "known_values": []},
        shims=[Network(Splitter)],
    )


def _initialize(sizes: dict[str, int], model: Any, X: Iterable[Doc], Y: int) -> None:
    """`Y` is the number of word classes."""
    counts: list[Counter[int]] = [Counter() for _ in _TABLES]
    for doc in X:
        for counter, column in zip(counts, doc.to_array(list(_TABLES)).T, strict=True):
            counter.update(column.tolist())
    known = [
        # The leading 0 is the row of rare values.
        np.array(sorted({0, *(v for v, n in c.most_common(size) if n >= _MIN_COUNT)}), np.uint64)
        for c, size in zip(counts, _TABLES.values(), strict=True)
    ]
    model.attrs["known_values"] = known
    network_of(model).initialise(table_sizes=[*map(len, known), _SPACINGS], word_classes=Y, **sizes)


def _forward(model: Any, words: Words, is_train: bool) -> tuple[list[Array], Callable]:
    words = as_words(words)
    features = _features(words, model.attrs["known_values"])
    lengths = np.bincount(words.doc_of_token[words.tokens])
    lengths, wanted = lengths[lengths > 0], None
    if not is_train and lengths.max() > _LONG_TEXT:
        read, lengths, wanted = _windows(lengths)
        features = features[read]
    outputs = []
    for span, doc_lengths in chunks(lengths, is_train):
        scores, backprop = run(model, is_train, None, features[span], doc_lengths)
        outputs.append(scores if wanted is None else [part[wanted[span]] for part in scores])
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


def _features(words: Words, known_values: list[Array]) -> Ints:
    *values, has_space, is_space = words.token_attributes([*_TABLES, SPACY, IS_SPACE]).T
    columns = []
    for column, known in zip(values, known_values, strict=False):
        rows = np.searchsorted(known, column).clip(max=len(known) - 1)
        columns.append(np.where(known[rows] == column, rows, 0))
    # A line break counts as a space, so that hard wraps change nothing.
    spaced = (has_space | np.roll(is_space, -1)).astype(np.int64)
    spaced[words.doc_bounds[1:] - 1] = 1
    return np.stack([*columns, spaced], axis=1)[words.tokens]
