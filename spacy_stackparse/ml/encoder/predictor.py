"""`module.Encoder` as a predictor."""

import threading
from collections.abc import Callable, Iterable

import numpy as np

from ..grid import Ints
from ..runtime.fused_lstm import compile_fused_bilstm
from ..runtime.graph import Array
from ..runtime.looped_lstm import compile_bilstm
from ..weights import Weights
from .forms import VECTOR_NORM, Forms

_CACHED_FORMS = 30_000


class Encoder:
    """On the fast path, it computes the representation of a form once, and remembers it."""

    def __init__(self, weights: Weights, int8: bool) -> None:
        arrays, sizes = weights.arrays, weights.sizes
        self._tables = {
            name.removeprefix("inputs."): value
            for name, value in arrays.items()
            if name.startswith("inputs.") and ".lstm." not in name
        }
        self._treebanks = arrays.get("treebanks.weight")
        self._char_width, self._state_width = sizes["char_width"], sizes["state_width"]
        if self._char_width:
            bounds = _column_bounds(self._tables["char.embedding.weight"])
            self._char_lstm = compile_fused_bilstm(arrays, "inputs.char.lstm", int8, bounds)
        if self._state_width and sizes["context_width"]:
            self._lstm = compile_bilstm(arrays, "lstm", int8)
        elif self._state_width:
            self._lstm = compile_fused_bilstm(arrays, "lstm", int8, self._input_bounds())
        width = sizes["word_width"] + sizes["char_width"]
        self._table = np.empty((_CACHED_FORMS, width), "float32")
        self._rows: dict[int, int] = {}
        self._lock = threading.Lock()
        self._remembers = int8

    def embed(self, keys: list[int], describe: Callable[[Ints], Forms]) -> Array:
        """A row for each word. `describe` is asked for one word of each new form, by index."""
        with self._lock:
            if not self._remembers or len(self._rows) > _CACHED_FORMS:
                self._rows.clear()
            rows = list(map(self._rows.get, keys))
            if None in rows:
                new = {keys[i]: i for i, row in enumerate(rows) if row is None}
                self._remember(new, self._embed(describe(np.array(list(new.values())))))
                rows = list(map(self._rows.get, keys))
            return self._table.take(np.array(rows), axis=0)

    def _remember(self, keys: Iterable[int], embedded: Array) -> None:
        start, end = len(self._rows), len(self._rows) + len(embedded)
        if end > len(self._table):
            self._table = np.concatenate([self._table[:start], embedded])
        self._table[start:end] = embedded
        self._rows.update(zip(keys, range(start, end), strict=True))

    def encode(
        self, embedded: Array, context: Array | None, lengths: Ints, treebank_of_word: Ints | None
    ) -> Array:
        """`[e ; h]` for each word."""
        inputs = embedded if context is None else np.concatenate([embedded, context], axis=1)
        if self._treebanks is not None:
            inputs = inputs + self._treebanks[treebank_of_word]
        if not self._state_width:
            return inputs
        width = inputs.shape[1]
        encoded = np.empty((len(inputs), width + self._state_width), np.float32)
        encoded[:, :width] = inputs
        self._lstm(inputs, lengths, encoded[:, width:])
        return encoded

    def _input_bounds(self) -> Array:
        """The most that each column of `e` can be. A transformer's part would have no bound."""
        tables, word = self._tables, np.zeros(0)
        if "word.trained.weight" in tables:
            word = _column_bounds(tables["word.trained.weight"])
            word += _column_bounds(tables["word.folded"] * tables["word.folded_scales"])
            if "word.projection.weight" in tables:
                word += VECTOR_NORM * np.linalg.norm(tables["word.projection.weight"], axis=1)
        bounds = np.concatenate([word, np.ones(self._char_width)])
        return bounds if self._treebanks is None else bounds + _column_bounds(self._treebanks)

    def _embed(self, forms: Forms) -> Array:
        tables, parts = self._tables, [np.zeros((len(forms.word_ids), 0), "float32")]
        if "word.trained.weight" in tables:
            embedded = tables["word.trained.weight"][forms.word_ids]
            if forms.vectors is not None:
                # In double precision, the rounded result doesn't depend on the batch.
                embedded += forms.vectors.astype(np.float64) @ tables["word.projection.weight"].T
            if (rows := forms.folded_ids) is not None:
                embedded += tables["word.folded"][rows] * tables["word.folded_scales"][rows]
            parts.append(embedded)
        if width := self._char_width:
            counts, ends = forms.char_counts, forms.char_counts.cumsum()
            states = np.empty((len(forms.char_ids), width), np.float32)
            self._char_lstm(tables["char.embedding.weight"][forms.char_ids], counts, states)
            parts += [states[ends - 1, : width // 2], states[ends - counts, width // 2 :]]
        return np.concatenate(parts, axis=1)


def _column_bounds(table: Array) -> Array:
    return np.maximum(table.max(axis=0, initial=0), -table.min(axis=0, initial=0))
