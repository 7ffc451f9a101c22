"""The best legal sequence of BILUO tags for each sentence.

Tag 0 is O, and each label then has four: B, I, L and U.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..grid import Ints

POSITIONS = "BILU"
_B, _I = slice(1, None, 4), slice(2, None, 4)


def tag_names(labels: Sequence[str]) -> list[str]:
    return ["O", *(f"{position}-{label}" for label in labels for position in POSITIONS)]


def best_spans(scores: NDArray[np.float32], lengths: Ints) -> tuple[Ints, Ints, Ints]:
    """From `[words, tags]`: each entity's first word, its last word and its label."""
    tags = scores.argmax(axis=1)
    if not tags.any():
        return tags[:0], tags[:0], tags[:0]
    # In most sentences, each word's best tag already fits its neighbours'.
    ends = lengths.cumsum()
    opened, continued = _open_labels(tags)
    illegal = opened != np.append(continued[1:], -1)
    illegal[ends - 1] = opened[ends - 1] >= 0
    illegal[ends - lengths] |= continued[ends - lengths] >= 0
    if illegal.any():
        chosen = np.logical_or.reduceat(illegal, ends - lengths)
        words = chosen.repeat(lengths)
        tags[words] = _viterbi(scores[words], lengths[chosen])
        opened, continued = _open_labels(tags)
    (firsts,), (lasts,) = (((tags > 0) & (side < 0)).nonzero() for side in (continued, opened))
    return firsts, lasts, (tags[firsts] - 1) // 4


def _open_labels(tags: Ints) -> tuple[Ints, Ints]:
    """The label of the entity that goes on after each word, and before it, or -1."""
    labels, positions = np.divmod(tags - 1, 4)
    return np.where(positions < 2, labels, -1), np.where(positions % 3 > 0, labels, -1)


def _viterbi(scores: NDArray[np.float32], lengths: Ints) -> Ints:
    """All sentences advance together. Between two words, one label's entity is open, or none."""
    steps, rows = int(lengths.max()), np.arange(len(lengths))
    real = np.arange(steps) < lengths[:, None]
    # Only O can follow the end of a sentence. `totals` become those of the best paths to each tag.
    totals = np.full((*real.shape, scores.shape[1]), -np.inf, np.float32)
    totals[real] = scores - scores[:, :1]
    totals[..., 0] = 0
    opened, continued = _open_labels(np.arange(scores.shape[1]))
    closing = opened < 0
    # The last column, which -1 finds, is for no open entity.
    states = np.full((len(rows), scores.shape[1] // 4 + 1), -np.inf, np.float32)
    states[:, -1] = 0
    for step in range(steps):
        now = totals[:, step]
        now += states[:, continued]
        np.maximum(now[:, _B], now[:, _I], out=states[:, :-1])
        now[:, closing].max(axis=1, out=states[:, -1])
    tags, may_precede = np.zeros((len(rows), steps + 1), np.int64), continued[:, None] == opened
    penalties = np.where(may_precede, 0, -np.inf).astype(np.float32)
    for step in reversed(range(steps)):
        tags[:, step] = (totals[:, step] + penalties[tags[:, step + 1]]).argmax(axis=1)
    return tags[:, :-1][real]
