"""From sentences of words to the windows of word pieces that a transformer reads."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from ..spelling import normalise

MAX_WINDOW = 512
# A longer word is read as its first and last pieces.
_MAX_WORD_PIECES = 16
_BATCH_PIECES = 512
# Of a packed row. Attention grows with its square.
_ROW_PIECES = 200
# Of the longest window in a batch. Padding costs as much as a piece.
_SHORTEST_SHARE = 0.75

# Each piece's id, and its word: -1 for a special token.
Window = list[tuple[int, int]]


@dataclass
class Pieces:
    """A batch of windows, as `[rows, pieces]`."""

    ids: NDArray[np.int64]
    word: NDArray[np.int64]  # -1 for special tokens and padding
    window: NDArray[np.int64]  # counted within the row; -1 for padding


@dataclass
class Piecer:
    split: Callable[[list[str]], list[list[int]]]  # gives each text's ids, without special tokens
    probe: list[int]  # any word's ids, with the special tokens
    is_special: list[int]  # for each of those
    positions: int

    def windows(self, forms: list[str], lengths: Sequence[int]) -> list[Window]:
        """In the order of the words. A word without pieces is in none."""
        distinct = list(dict.fromkeys(forms))
        # Byte-level tokenizers mark the start of a word by the space before it.
        split = self.split([" " + normalise(form) for form in distinct])
        half = min(_MAX_WORD_PIECES, self._room) // 2
        pieces_of = {
            form: ids if len(ids) <= 2 * half else ids[:half] + ids[-half:]
            for form, ids in zip(distinct, split, strict=True)
        }
        return self.windows_of([pieces_of[form] for form in forms], lengths)

    def windows_of(self, pieces: list[list[int]], lengths: Sequence[int]) -> list[Window]:
        """From each word's pieces."""
        opening = self.probe[: self.is_special.index(0)] if 0 in self.is_special else []
        closing = self.probe[len(opening) + self.is_special.count(0) :]
        windows = (
            [
                *((piece, -1) for piece in opening),
                *((piece, word) for word in words for piece in pieces[word]),
                *((piece, -1) for piece in closing),
            ]
            for start, end in pairwise(accumulate(lengths, initial=0))
            for words in _halves(range(start, end), pieces, self._room)
        )
        return list(filter(None, windows))

    @property
    def _room(self) -> int:
        return min(MAX_WINDOW, self.positions) - sum(self.is_special)


def packed_batch(windows: list[Window], pad_id: int) -> list[Pieces]:
    """One batch, whose rows have several windows each. Its products are few and large."""
    sizes = list(map(len, windows))
    rows: list[list[Window]] = [[] for _ in range(0, sum(sizes), max([_ROW_PIECES, *sizes]))]
    for window in sorted(windows, key=len, reverse=True):
        min(rows, key=lambda row: sum(map(len, row))).append(window)
    return [_pad(rows, pad_id)] if rows else []


def padded_batches(windows: list[Window], pad_id: int) -> list[Pieces]:
    """A row for each window. Those of like length go together."""
    windows, batches = sorted(windows, key=len), []
    while windows:
        longest = len(windows[-1])
        alike = sum(len(window) > _SHORTEST_SHARE * longest for window in windows)
        count = min(alike, max(1, _BATCH_PIECES // longest))
        batches.append(_pad([[window] for window in windows[-count:]], pad_id))
        del windows[-count:]
    return batches


def _halves(words: range, pieces: list[list[int]], room: int) -> Iterator[range]:
    if sum(len(pieces[word]) for word in words) <= room:
        yield words
    else:
        yield from _halves(words[: len(words) // 2], pieces, room)
        yield from _halves(words[len(words) // 2 :], pieces, room)


def _pad(rows: list[list[Window]], pad_id: int) -> Pieces:
    flat = [[(*piece, i) for i, window in enumerate(row) for piece in window] for row in rows]
    longest = max(map(len, flat))
    grid = np.array([row + [(pad_id, -1, -1)] * (longest - len(row)) for row in flat])
    return Pieces(*np.ascontiguousarray(grid.transpose(2, 0, 1)))
