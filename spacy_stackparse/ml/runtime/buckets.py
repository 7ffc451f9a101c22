"""Sequences sorted into a few padded rectangles, which ONNX Runtime's fused LSTM takes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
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
    bounds = pairwise([*_first_rows(ordered.tolist()), len(order)])
    return [_bucket(firsts[start:end], ordered[start:end]) for start, end in bounds]


def _first_rows(descending: list[int]) -> Iterator[int]:
    """Rows are added to a rectangle until their padding would cost more than another one."""
    steps = slots = padding = 0
    for row, length in enumerate(descending):
        slots, padding = slots + steps, padding + steps - length
        if not row or slots > _MAX_SLOTS or padding > _CALL_COST + _STEP_COST * steps:
            steps, slots, padding = length, length, 0
            yield row


@lru_cache(maxsize=256)
def _single(length: int) -> Bucket:
    return _bucket(np.zeros(1, np.int64), np.array([length]))


def _bucket(firsts: Ints, lengths: Ints) -> Bucket:
    steps = np.arange(lengths[0])[:, None]
    is_item = steps < lengths
    item_of_slot = (firsts + steps) * is_item
    step, row = is_item.nonzero()
    return Bucket(item_of_slot[is_item], step, row, lengths.astype(np.int32), item_of_slot)
