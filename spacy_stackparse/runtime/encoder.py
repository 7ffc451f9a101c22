"""`nn.encoder.Encoder` as a predictor."""

import threading
from collections.abc import Callable

import numpy as np

from ..forms import Forms
from ..grid import Grid, Ints
from ..weights import Weights
from .graph import Array
from .lstm import compile_bilstm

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
        self._char_lstm, self._lstm = (
            compile_bilstm(arrays, name, int8) if sizes[width] else None
            for name, width in (("inputs.char.lstm", "char_width"), ("lstm", "state_width"))
        )
        self._treebanks = arrays.get("treebanks.weight")
        width = sizes["word_width"] + sizes["char_width"]
        self._table = np.empty((_CACHED_FORMS, width), "float32")
        self._rows: dict[int, int] = {}
        self._lock = threading.Lock()
        self._remembers = int8

    def embed(self, keys: list[int], describe: Callable[[Ints], Forms]) -> Array:
        """A row for each distinct form. `describe` is asked for those that are new, by index."""
        if not self._remembers:
            return self._embed(describe(np.arange(len(keys))))
        with self._lock:
            if len(self._rows) + len(keys) > len(self._table):
                self._rows.clear()
                shape = max(_CACHED_FORMS, len(keys)), self._table.shape[1]
                self._table = np.empty(shape, "float32")
            rows = np.array([self._rows.get(key, -1) for key in keys])
            if len(new := np.flatnonzero(rows < 0)):
                rows[new] = len(self._rows) + np.arange(len(new))
                self._table[rows[new]] = self._embed(describe(new))
                self._rows.update(zip([keys[i] for i in new], rows[new].tolist(), strict=True))
            return self._table[rows]

    def encode(
        self, embedded: Array, context: Array | None, lengths: Ints, treebank_of_word: Ints | None
    ) -> Array:
        """`[e ; h]` for each word."""
        inputs = embedded if context is None else np.concatenate([embedded, context], axis=1)
        if self._treebanks is not None:
            inputs = inputs + self._treebanks[treebank_of_word]
        if self._lstm is None:
            return inputs
        return np.concatenate([inputs, self._lstm(inputs, Grid(lengths))], axis=1)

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
        if self._char_lstm is not None:
            grid = Grid(forms.char_counts)
            states = self._char_lstm(tables["char.embedding.weight"][forms.char_ids], grid)
            forward, backward = np.hsplit(states, 2)
            parts += [forward[grid.last], backward[grid.first]]
        return np.concatenate(parts, axis=1)
