"""`stackparse.Splitter.v1`: from words to scores for "opens a sentence" and for word classes."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from spacy import registry
from spacy.attrs import IS_ASCII, IS_SPACE, LOWER, PREFIX, SHAPE, SPACY, SUFFIX
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..network import Array, Network, network_of, run
from ..spelling import normalise
from ..words import Ints, Words, as_words, chunks
from .predictor import Splitter

VOCABULARY_SIZE = 4000
# How many of each attribute's commonest values have an embedding of their own.
_TABLES = {LOWER: VOCABULARY_SIZE, SUFFIX: 1200, PREFIX: 300, SHAPE: 200}
_MIN_COUNT = 3
_SPACINGS = 2
# In words. Read as one sequence, a long text would take 3 kB a word and several times as long.
_LONG_TEXT, _WINDOW, _MARGIN = 1000, 300, 40
# By the hash of a form that isn't ASCII: the attributes of its plain spelling, if that differs.
_PLAIN_VALUES: dict[int, tuple[int, ...]] = {}
_MAX_REMEMBERED = 100_000


@registry.architectures("stackparse.Splitter.v1")
def build_splitter(embed_width: int = 48, width: int = 96) -> Model[Words, list[Floats2d]]:
    """A small BiLSTM over hashed word features, which finds the words that open a sentence."""
    return Model(
        "stack_splitter",
        partial(_forward, _Tables()),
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
    counts: list[Counter[int]] = [Counter() for _ in _TABLES]
    for doc in X:
        words = Words([doc])
        values = words.token_attributes([*_TABLES, IS_ASCII])[words.tokens]
        typeset, plain = _plain_values(words, np.flatnonzero(values[:, -1] == 0))
        values[typeset, :-1] = plain
        for counter, column in zip(counts, values.T, strict=False):
            counter.update(column.tolist())
    limits = [size * vocabulary_size // VOCABULARY_SIZE for size in _TABLES.values()]
    known = [
        # The leading 0 is the row of rare values.
        np.array(sorted({0, *(v for v, n in c.most_common(size) if n >= _MIN_COUNT)}), np.uint64)
        for c, size in zip(counts, limits, strict=True)
    ]
    model.attrs["known_values"] = known
    network_of(model).initialise(table_sizes=[*map(len, known), _SPACINGS], word_classes=Y, **sizes)


def _forward(
    tables: "_Tables", model: Any, words: Words, is_train: bool
) -> tuple[list[Array], Callable]:
    words = as_words(words)
    features = _features(words, partial(tables.rows, model.attrs["known_values"]))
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


class _Tables:
    """Looks a word's attributes up in all the tables at once."""

    _index: tuple[Any, Array, Ints] = None, None, np.empty(0, np.int64)

    def rows(self, known_values: list[Array], values: Array) -> Ints:
        """From `[words, tables]` values to their rows, with 0 for a rare one."""
        source, known, rows = self._index
        if source is not known_values:
            known = np.unique(np.concatenate([np.zeros(1, np.uint64), *known_values]))
            rows = np.zeros((len(known), len(_TABLES)), np.int64)
            for table, own in enumerate(known_values):
                rows[known.searchsorted(own), table] = np.arange(len(own))
            self._index = known_values, known, rows
        # No value lies before the first, which is 0.
        found = known.searchsorted(values, side="right") - 1
        return rows[found, np.arange(len(_TABLES))] * (known[found] == values)


def _windows(lengths: Ints) -> tuple[Ints, Ints, Array]:
    """Long texts as overlapping windows: their words, their lengths, and which aren't margin."""
    read, wanted = [], []
    for end, length in zip(np.cumsum(lengths).tolist(), lengths.tolist(), strict=True):
        start, step = end - length, _WINDOW if length > _LONG_TEXT else length
        for first in range(start, end, step):
            read.append(np.arange(max(start, first - _MARGIN), min(end, first + step + _MARGIN)))
            wanted.append((first <= read[-1]) & (read[-1] < first + step))
    return np.concatenate(read), np.array(list(map(len, read))), np.concatenate(wanted)


def _features(words: Words, rows_of: Callable[[Array], Ints]) -> Ints:
    # A line break counts as a space, so that hard wraps change nothing.
    spaced = words.as_laid_out(SPACY).copy()
    spaced[:-1] |= words.as_laid_out(IS_SPACE)[1:]
    spaced[words.doc_bounds[1:] - 1] = 1
    values = words.of_words(words.token_attributes([*_TABLES, IS_ASCII]))
    features = np.empty((len(words), len(_TABLES) + 1), np.int64)
    features[:, :-1], features[:, -1] = rows_of(values[:, :-1]), words.of_words(spaced)
    if len(not_ascii := (values[:, -1] == 0).nonzero()[0]):
        typeset, plain = _plain_values(words, not_ascii)
        # Where the plain spelling is unknown, the typeset one may not be.
        rows = rows_of(plain)
        features[typeset, :-1] = np.where(rows, rows, features[typeset, :-1])
    return features


def _plain_values(words: Words, candidates: Ints) -> tuple[list[int], Array]:
    """The words that aren't in their plain spelling, and the attributes of that spelling."""
    typeset, values = [], []
    for word, orth in zip(candidates.tolist(), words.orths[candidates].tolist(), strict=True):
        if (plain := _PLAIN_VALUES.get(orth)) is None:
            if len(_PLAIN_VALUES) > _MAX_REMEMBERED:
                _PLAIN_VALUES.clear()
            vocab = words.docs[words.doc_of_token[words.tokens[word]]].vocab
            lexeme = vocab[normalise(vocab.strings[orth])]
            attributes = lexeme.lower, lexeme.suffix, lexeme.prefix, lexeme.shape
            plain = _PLAIN_VALUES[orth] = () if lexeme.orth == orth else attributes
        if plain:
            typeset.append(word)
            values.append(plain)
    return typeset, np.array(values, np.uint64).reshape(-1, len(_TABLES))
