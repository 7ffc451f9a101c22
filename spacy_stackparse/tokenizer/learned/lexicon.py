"""Hashes of a text's stretches, and lists of words to look them up in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .characters import Array, codes_of

# In characters.
LONGEST_WORD = 16
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)
_MIXER = np.uint64(0xD6E8FEB86659FD93)


class Stretches:
    """A polynomial hash of any stretch of `codes`, in constant time."""

    def __init__(self, codes: Array) -> None:
        powers = np.cumprod(np.full(len(codes) + 1, _BASE, np.uint64))
        self._inverses = np.cumprod(np.full(len(codes) + 1, _INVERSE, np.uint64))
        self._sums = np.zeros(len(codes) + 1, np.uint64)
        np.cumsum(codes * powers[:-1], out=self._sums[1:])

    def __call__(self, starts: Array, ends: Array) -> Array:
        """What lies beyond the text is left out."""
        sums = self._sums.take(ends, mode="clip") - self._sums.take(starts, mode="clip")
        return sums * self._inverses.take(starts, mode="clip")


def mixed(hashes: Array) -> Array:
    return (hashes ^ (hashes >> np.uint64(29))) * _MIXER


def short(hashes: Array) -> Array:
    return (mixed(hashes) >> np.uint64(32)).astype(np.uint32)


@dataclass
class Lexicon:
    """`keys` are sorted hashes, and `values` are above 0."""

    keys: Array
    values: Array

    @classmethod
    def of(cls, words: Sequence[str], values: Sequence[int] | Array) -> "Lexicon":
        """Of a word that is listed twice, the first counts."""
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        ends = np.cumsum(lengths)
        hashes = short(Stretches(codes_of("".join(words)))(ends - lengths, ends))
        keys, first = np.unique(hashes, return_index=True)
        return cls(keys, np.asarray(values, np.uint8)[first])

    def to_steps(self) -> Array:
        """Without the values. The steps between hashes compress well if like bytes lie together."""
        return np.diff(self.keys, prepend=0).astype("<u4").view(np.uint8).reshape(-1, 4).T

    @classmethod
    def from_steps(cls, steps: Array) -> "Lexicon":
        keys = np.cumsum(steps.T.copy().view("<u4"), dtype=np.uint32)
        return cls(keys, np.ones(len(keys), np.uint8))

    def __call__(self, hashes: Array) -> Array:
        """0 for what isn't listed."""
        if not len(self.keys):
            return np.zeros(hashes.shape, np.uint8)
        keys = short(hashes)
        rows = self.keys.searchsorted(keys)
        return self.values.take(rows, mode="clip") * (self.keys.take(rows, mode="clip") == keys)

    def matches(self, stretches: Stretches, length: int) -> Array:
        """`[4, length + 1]`, for each place between characters: the longest word that ends there,
        the longest that starts there, and how far the longest across it reaches either way.
        """
        result = np.zeros((4, length + 1), np.int64)
        if not len(self.keys):
            return result
        starts = np.arange(length)[:, None]
        ends = starts + np.arange(1, LONGEST_WORD + 1)
        found = (self(stretches(starts, ends)) > 0) & (ends <= length)
        for size in (np.flatnonzero(found.any(axis=0)) + 1).tolist():
            first = np.flatnonzero(found[:, size - 1])
            result[0, first + size] = result[1, first] = size
            before = np.arange(1, size)
            places = first[:, None] + before
            result[2, places], result[3, places] = before, size - before
        return result
