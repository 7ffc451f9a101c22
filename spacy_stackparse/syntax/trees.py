"""The best tree with exactly one root, for each sentence of a flat batch.

Heads are positions in the word's own sentence: 1 is its first word and 0 the root.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .projective import is_projective, projective_tree
from .spanning import spanning_tree

Ints = NDArray[np.int64]

# In place of a given head: any will do, or any but the root.
ANY_HEAD, ANY_WORD = -1, -2

# In repetitive text, distant heads tie to within rounding noise, which varies with the batch.
_NEARER_HEAD_BONUS = 1e-4


def decode(scores: NDArray[np.float32], lengths: Ints, projective: bool = False) -> Ints:
    """Each word's head, from `[words, longest + 1]` scores with `-inf` for forbidden arcs.

    With `projective`, arcs cross only in a sentence whose forbidden arcs leave no other way.
    """
    starts, width = lengths.cumsum() - lengths, scores.shape[1]
    own, before = np.arange(len(scores)), starts.repeat(lengths) - 1
    costs = _distance_costs(width.bit_length())[own - before, :width]
    costs[:, 0] = 0
    scores = np.subtract(scores, costs, out=costs)
    heads = scores.argmax(axis=1)

    is_root = heads == 0
    ancestors = np.where(is_root, own, before + heads)
    for _ in range(width.bit_length()):
        ancestors = ancestors[ancestors]
    # A word that reaches no root counts as two.
    roots = np.add.reduceat(np.where(is_root[ancestors], is_root, 2), starts)
    for sentence in (roots != 1).nonzero()[0].tolist():
        start, length = starts[sentence], lengths[sentence]
        heads[start : start + length] = spanning_tree(scores[start : start + length, : length + 1])
    # Eisner's algorithm is cubic, and the best of all trees is seldom not projective.
    for start, length in zip(starts.tolist(), lengths.tolist(), strict=True) if projective else ():
        words = slice(start, start + length)
        if not is_projective(heads[words].tolist()):
            heads[words] = projective_tree(scores[words, : length + 1]) or heads[words]
    return heads


@lru_cache(maxsize=16)
def _distance_costs(bits: int) -> NDArray[np.float32]:
    """`[position, head]`, as a view of one row that slides."""
    size = 1 << bits
    costs = np.float32(_NEARER_HEAD_BONUS) * np.abs(np.arange(1 - size, size, dtype=np.float32))
    return np.lib.stride_tricks.sliding_window_view(costs, size)[::-1]


def never_reach_a_root(parents: Ints) -> NDArray[np.bool_]:
    """Which items lie on or below a cycle. `parents` are indices, and a root is its own."""
    ancestors = parents
    for _ in range(len(parents).bit_length()):
        further = ancestors[ancestors]
        if np.array_equal(further, ancestors):
            break
        ancestors = further
    return parents[ancestors] != ancestors


def join(heads: Ints, given: Ints) -> Ints:
    """One tree for a sentence that was parsed in pieces, whose `heads` have a root each.

    It has all the `given` heads, which must fit a tree, and each other head that makes no cycle.
    The words that are left over hang from the root.
    """
    may_be_root = given == 0 if (given == 0).any() else given == ANY_HEAD
    root = int(np.argmax(may_be_root * (1 + (heads == 0)))) + 1
    joined = np.full(len(heads), root)
    joined[root - 1] = 0
    above = list(range(len(heads) + 1))  # for each word, a word nearer to the top of its subtree

    def top(word: int) -> int:
        while above[word] != word:
            above[word] = above[above[word]]
            word = above[word]
        return word

    for candidates in (given, np.where(given > 0, 0, heads)):
        for word, head in enumerate(candidates.tolist(), 1):
            if head > 0 and word != root and top(head) != word:
                above[word], joined[word - 1] = head, head
    return joined


def restrict(scores: NDArray[np.float32], given: Ints) -> NDArray[np.float32]:
    """Forbid the arcs that contradict each word's given head, ANY_WORD or ANY_HEAD."""
    allowed = (given[:, None] < 0) | (np.arange(scores.shape[1]) == given[:, None])
    allowed[given == ANY_WORD, 0] = False
    return np.where(allowed, scores, np.float32(-np.inf))


def why_no_tree(given: Ints, forms: Sequence[str]) -> str:
    """What keeps one sentence's given heads from being part of a tree; empty if nothing does."""

    def listed(chosen: NDArray[np.bool_]) -> str:
        return ", ".join(f"'{forms[i]}' ({i + 1})" for i in np.flatnonzero(chosen)[:10])

    if (given == 0).sum() > 1:
        return f"it has several roots: {listed(given == 0)}"
    own = np.arange(len(given))
    looping = never_reach_a_root(np.where(given > 0, given - 1, own)) | (given == own + 1)
    if looping.any():
        return f"the heads of {listed(looping)} lead into a cycle"
    if not ((given == 0) | (given == ANY_HEAD)).any():
        return f"it can have no root, since other relations are given to {listed(given < 0)}"
    return ""
