"""Sequences of different lengths, laid end to end in the rows of one rectangle."""

from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]


class Grid:
    """Where each item of a flat batch lies in a `[rows, columns]` grid.

    Sequences in a row are `gap` empty slots apart. Unlike padding, this wastes next to nothing when
    lengths are mixed, and unlike a `PackedSequence` it can use the fused CPU kernels.
    """

    def __init__(self, lengths: Ints, gap: int = 0, column_step: int = 1) -> None:
        self.columns = -(-(int(lengths.max()) + gap) // column_step) * column_step
        first_slots = _fill_rows(lengths, self.columns, gap)
        self.rows = int(first_slots.max()) // self.columns + 1
        self.last = np.cumsum(lengths) - 1
        self.first = self.last + 1 - lengths
        self.owner = np.repeat(np.arange(len(lengths)), lengths)
        self.position = np.arange(len(self.owner)) - self.first[self.owner]
        self.slots = first_slots[self.owner] + self.position


def _fill_rows(lengths: Ints, columns: int, gap: int) -> Ints:
    """Each sequence's first slot, always placing the longest one that still fits the row."""
    waiting = np.argsort(lengths, kind="stable").tolist()
    waiting_lengths = lengths[waiting].tolist()
    first_slots = [0] * len(waiting)
    slot, row_end = 0, columns
    while waiting:
        best = bisect_right(waiting_lengths, row_end - slot) - 1
        if best < 0:
            slot, row_end = row_end, row_end + columns
            continue
        first_slots[waiting.pop(best)] = slot
        slot += waiting_lengths.pop(best) + gap
    return np.array(first_slots, dtype=np.int64)
