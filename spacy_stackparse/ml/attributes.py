"""Words as rows of small embedding tables: their lower case, affixes, shape and spacing."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from spacy.attrs import IS_ASCII, IS_SPACE, LOWER, PREFIX, SHAPE, SPACY, SUFFIX
from spacy.strings import get_string_id
from spacy.tokens import Doc

from .network import Array
from .spelling import normalise
from .words import Ints, Words

VOCABULARY_SIZE = 4000
# How many of each attribute's commonest values have an embedding of their own.
_TABLES = {LOWER: VOCABULARY_SIZE, SUFFIX: 1200, PREFIX: 300, SHAPE: 200}
_MIN_COUNT = 3
_SPACINGS = 2
# By the hash of a form that isn't ASCII: the attributes of its plain spelling, if that differs.
_PLAIN_VALUES: dict[int, tuple[int, ...]] = {}
_MAX_REMEMBERED = 100_000


def commonest_values(docs: Iterable[Doc], vocabulary_size: int) -> list[Array]:
    """The values that get a row of their own. The other tables grow with the vocabulary."""
    counts: list[Counter[int]] = [Counter() for _ in _TABLES]
    for doc in docs:
        words = Words([doc])
        values = words.token_attributes([*_TABLES, IS_ASCII])[words.tokens]
        typeset, plain = _plain_values(words, np.flatnonzero(values[:, -1] == 0))
        values[typeset, :-1] = plain
        for counter, column in zip(counts, values.T, strict=False):
            counter.update(column.tolist())
    limits = [size * vocabulary_size // VOCABULARY_SIZE for size in _TABLES.values()]
    return [
        # The leading 0 is the row of rare values.
        np.array(sorted({0, *(v for v, n in c.most_common(size) if n >= _MIN_COUNT)}), np.uint64)
        for c, size in zip(counts, limits, strict=True)
    ]


def table_sizes(known_values: list[Array]) -> list[int]:
    return [*map(len, known_values), _SPACINGS]


class Tables:
    """Looks a word's attributes up in all the tables at once."""

    _index: tuple[Any, Array, Ints] = None, None, np.empty(0, np.int64)

    def features(self, words: Words, known_values: list[Array]) -> Ints:
        """`[words, tables]`: each word's row in each table, of which the last is for spacing."""
        return _features(words, partial(self._rows, known_values))

    def _rows(self, known_values: list[Array], values: Array) -> Ints:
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
            plain = () if lexeme.orth == orth else attributes
            if "가" <= (last := lexeme.text[-1]) <= "힣":
                # Three Korean syllables are a whole word, and the last is its ending.
                plain = lexeme.lower, get_string_id(f" {last}"), lexeme.prefix, lexeme.shape
            _PLAIN_VALUES[orth] = plain
        if plain:
            typeset.append(word)
            values.append(plain)
    return typeset, np.array(values, np.uint64).reshape(-1, len(_TABLES))
