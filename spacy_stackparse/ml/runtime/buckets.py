"""Sequences sorted into a few padded rectangles, which ONNX Runtime's fused LSTM takes."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid import Ints

# What a rectangle costs besides its slots, counted in slots: once, and for each of its steps.
_CALL_COST, _STEP_COST = 12, 0.5
_MAX_SLOTS = 500


class Bucket(NamedTuple):
    """A rectangle of `[steps, rows]` slots, with a sequence in each row."""

    items: Ints  # each one's place in the whole batch
    step: Ints  # [items]
    row: Ints  # [items]
    lengths: NDArray[np.int32]  # [rows]
    item_of_slot: Ints  # [steps, rows]: padding repeats the batch's first item


def buckets(lengths: Ints) -> list[Bucket]:
    if len(lengths) == 1:
        return [_single(int(lengths[0]))]
    order = np.argsort(-lengths, kind="stable")
    ordered, firsts = lengths[order], (np.cumsum(lengths) - lengths)[order]
    found, start = [], 0
    while start < len(order):
        end = start + _row_count(ordered[start:])
        found.append(_bucket(firsts[start:end], ordered[start:end]))
        start = end
    return found


def _row_count(descending: Ints) -> int:
    """Rows are added until their padding would cost more than another rectangle."""
    steps = int(descending[0])
    padding = np.cumsum(steps - descending[: max(1, _MAX_SLOTS // steps)])
    return int(np.searchsorted(padding, _CALL_COST + _STEP_COST * steps, side="right"))


@lru_cache(maxsize=256)
def _single(length: int) -> Bucket:
    return _bucket(np.zeros(1, np.int64), np.array([length]))


def _bucket(firsts: Ints, lengths: Ints) -> Bucket:
    steps = np.arange(lengths[0])[:, None]
    is_item = steps < lengths
    item_of_slot = (firsts + steps) * is_item
    step, row = is_item.nonzero()
    return Bucket(item_of_slot[is_item], step, row, lengths.astype(np.int32), item_of_slot)
