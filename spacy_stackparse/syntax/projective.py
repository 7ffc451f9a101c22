"""The best tree without crossing arcs (Eisner 1996). Heads count from 1, and the root is 0."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def is_projective(heads: Sequence[int]) -> bool:
    """Whether no two arcs cross. The root's arc comes from before the first word."""
    spans = [(head, -word) if head < word else (word, -head) for word, head in enumerate(heads, 1)]
    open_ends: list[int] = []
    for start, negated_end in sorted(spans):
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        if open_ends and open_ends[-1] < -negated_end:
            return False
        open_ends.append(-negated_end)
    return True


def projective_tree(scores: NDArray[np.floating]) -> list[int] | None:
    """For one sentence's `[n, n + 1]` scores. None if every such tree has a forbidden arc."""
    n, arcs = len(scores), scores[:, 1:]
    # Spans by [first word, width], headed by their first word ("right") or their last ("left").
    # An open one has the arc between its ends, and a closed one takes no more at its far end.
    closed_right, closed_left, open_right = np.zeros((3, n, n))
    # And by [last word, width].
    right_by_end, left_by_end, open_left_by_end = np.zeros((3, n, n))
    for width in range(1, n):
        count = n - width
        halves = (closed_right[:count, :width] + left_by_end[width:, :width][:, ::-1]).max(1)
        open_right[:count, width] = halves + arcs.diagonal(-width)
        open_left_by_end[width:, width] = halves + arcs.diagonal(width)
        rightwards = open_right[:count, 1 : width + 1] + right_by_end[width:, :width][:, ::-1]
        leftwards = closed_left[:count, :width] + open_left_by_end[width:, width:0:-1]
        closed_right[:count, width] = right_by_end[width:, width] = rightwards.max(1)
        closed_left[:count, width] = left_by_end[width:, width] = leftwards.max(1)

    totals = closed_left[0] + right_by_end[n - 1, ::-1] + scores[:, 0]
    root = int(totals.argmax())
    if not np.isfinite(totals[root]):
        return None
    heads = [0] * n
    pending = [(root, 0), (root, n - 1)]  # closed spans, from the head to the far end
    while pending:
        head, end = pending.pop()
        width = abs(end - head)
        if not width:
            continue
        if head < end:
            parts = open_right[head, 1 : width + 1] + right_by_end[end, :width][::-1]
            child = head + 1 + int(parts.argmax())
        else:
            parts = closed_left[end, :width] + open_left_by_end[head, width:0:-1]
            child = end + int(parts.argmax())
        heads[child] = head + 1
        first, last = sorted((head, child))
        parts = closed_right[first, : last - first] + left_by_end[last, : last - first][::-1]
        middle = first + int(parts.argmax())
        pending += [(child, end), (first, middle), (last, middle + 1)]
    return heads
