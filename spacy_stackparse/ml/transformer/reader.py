"""From words to a converted transformer's states."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from tokenizers import Tokenizer

from ...errors import InputError
from ..runtime.graph import Array
from ..runtime.session import Session
from ..sharing import shared
from .pieces import Piecer, Window

# Enough to pay for fetching a layer's weights, and few enough to stay in the processor's cache.
_CHUNK_PIECES = 192
_OPEN: "WeakValueDictionary[str, Reader]" = WeakValueDictionary()


class Reader:
    def __init__(self, folder: Path) -> None:
        try:
            about = json.loads((folder / "about.json").read_bytes())
            self._table = np.load(folder / "pieces.npy", mmap_mode="r", allow_pickle=False)
            self.moments = np.load(folder / "moments.npy", allow_pickle=False)
            self._tokenizer = tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            graphs = (folder / f"{number}.onnx" for number in range(about["depth"] + 1))
            self._embed, *self.layers = (Session(str(graph)) for graph in graphs)
        except Exception as error:  # Two of these libraries raise nothing more specific.
            raise InputError(
                f"The converted transformer in {folder} is damaged. Remove that folder, and it is "
                f"made again. ({str(error).splitlines()[0]})"
            ) from None
        self.fingerprint: str = about["fingerprint"]
        self.width: int = self._table.shape[1]
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A word such as "[SEP]" in a user's text is text.
        tokenizer.encode_special_tokens = True
        probe = tokenizer.encode("a")
        self.piecer = Piecer(self._split, probe.ids, probe.special_tokens_mask, about["positions"])
        _OPEN[self.fingerprint] = self

    @classmethod
    def shared(cls, folder: Path) -> "Reader":
        """All the pipelines of a process read one copy."""
        return shared("transformer", bytes(folder), lambda: cls(folder))

    @staticmethod
    def already_open(fingerprint: str) -> "Reader | None":
        """So that a tokenizer shares the encoder's, wherever that found it."""
        return _OPEN.get(fingerprint)

    def vocabulary(self) -> list[str]:
        """The pieces, in the order of their ids."""
        pieces = map(self._tokenizer.id_to_token, range(self._tokenizer.get_vocab_size()))
        return [piece or "" for piece in pieces]

    def read_text(self, text: str, mix: Array) -> tuple[Array, Array]:
        """Where each piece of a raw text starts, and its states. It has at least one."""
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        starts = np.maximum.accumulate([start for start, _ in encoding.offsets] or [0])
        states = np.zeros((len(starts), len(mix) * self.width), dtype=np.float32)
        pieces = [[piece] for piece in encoding.ids]
        for windows in _chunks(self.piecer.windows_of(pieces, [len(pieces)])):
            self._fill(states, mix, self.layers, windows)
        return starts, states

    def read(
        self,
        forms: list[str],
        lengths: Sequence[int],
        mix: Array,
        threads: int,
        adapted: Sequence[Session] = (),
    ) -> Array:
        """`[words, mixes * width]`: each word's mean over its pieces, of each row of `mix`.

        A row has a weight for each layer. A word without pieces gets zeros. The `adapted` layers
        take the place of the highest.
        """
        states = np.zeros((len(forms), len(mix) * self.width), dtype=np.float32)
        chunks = list(_chunks(self.piecer.windows(forms, lengths)))
        layers = [*self.layers[: mix.shape[1] - len(adapted)], *adapted]
        fill = partial(self._fill, states, mix, layers)
        if threads > 1 and len(chunks) > 1:
            # ONNX Runtime releases the interpreter's lock. Its own threads wouldn't survive a fork.
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(fill, chunks))
        else:
            list(map(fill, chunks))
        return states

    def read_pieces(self, windows: list[Sequence[int]], mix: Array) -> Array:
        """`[pieces, mixes * width]` from ids."""
        return np.vstack([self._run(mix, self.layers, chunk) for chunk in _chunks(windows)])

    def _fill(
        self, states: Array, mix: Array, layers: list[Session], windows: list[Window]
    ) -> None:
        words = np.array([word for window in windows for _, word in window])
        real = words >= 0
        found, starts, counts = np.unique(words[real], return_index=True, return_counts=True)
        if len(found):
            ids = [[piece for piece, _ in window] for window in windows]
            sums = np.add.reduceat(self._run(mix, layers, ids)[real], starts)
            states[found] = sums / counts[:, None].astype(np.float32)

    def _run(self, mix: Array, layers: list[Session], windows: Sequence[Sequence[int]]) -> Array:
        ids, lengths = np.concatenate(windows), np.array([len(window) for window in windows])
        positions = np.arange(len(ids)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        (hidden,) = self._embed(self._table[ids].astype(np.float32), positions)
        mixed = np.zeros((len(mix), *hidden.shape), dtype=np.float32)
        for layer, weights in zip(layers[: mix.shape[1]], mix.T, strict=True):
            hidden = layer(hidden, lengths)[0]
            for row in np.flatnonzero(weights):
                mixed[row] += weights[row] * hidden
        return np.hstack(list(mixed))

    def _split(self, texts: list[str]) -> list[list[int]]:
        # One at a time, since a batch would start a pool of threads.
        return [self._tokenizer.encode(text, add_special_tokens=False).ids for text in texts]


def _chunks(windows: list) -> Iterator[list]:
    start = pieces = 0
    for end, window in enumerate(windows, 1):
        pieces += len(window)
        if pieces >= _CHUNK_PIECES or end == len(windows):
            yield windows[start:end]
            start, pieces = end, 0
