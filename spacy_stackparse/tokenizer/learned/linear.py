"""Logistic regression on hashed features, each once for all languages and once for its own."""

import zlib
from dataclasses import dataclass

import numpy as np

from ...languages import ANY
from .characters import Array

_BITS = 22
_MASK = 2**_BITS - 1
# What one step of a stored weight is worth.
_STEP = 1 / 16
_EPOCHS, _LEAST_UPDATES, _BATCH = 8, 400, 256
_RATE = 0.1
_DROPOUT, _LANGUAGE_DROPOUT = 0.25, 0.2
# Gaps with a smaller error teach nothing, and would fill the table.
_LEAST_ERROR = 0.02
_LEAST_WEIGHT = 0.14


def salt_of(language: str) -> int:
    """0 where there are no weights of its own."""
    return 0 if language == ANY else zlib.crc32(language.encode()) & _MASK


@dataclass
class Linear:
    """`weights` has a row for each hash: what it adds to the log odds of the two kinds of cut."""

    weights: Array

    @classmethod
    def learn(cls, features: Array, salts: Array, priors: Array, labels: Array) -> "Linear":
        """By AdaGrad. `priors` are scores that the weights only have to correct."""
        random = np.random.default_rng(0)
        weights, squares = np.zeros((2, _MASK + 1, 3), np.float32)
        batches = -(-len(labels) // _BATCH)
        for _ in range(max(_EPOCHS, _LEAST_UPDATES // batches) if batches else 0):
            for batch in np.array_split(random.permutation(len(labels)), batches):
                rows = _rows(features[batch], salts[batch, None])
                kept = random.random(rows.shape, np.float32) > _DROPOUT
                is_told = (salts[batch] > 0) & (random.random(len(batch)) > _LANGUAGE_DROPOUT)
                kept[~is_told, features.shape[1] :] = False
                scores = kept[:, None].astype(np.float32) @ weights.take(rows, axis=0)
                errors = softmax(scores[:, 0] + priors[batch])
                errors[np.arange(len(batch)), labels[batch]] -= 1
                gaps, columns = np.nonzero(kept & (errors.min(axis=1) < -_LEAST_ERROR)[:, None])
                moved, places = np.unique(rows[gaps, columns], return_inverse=True)
                gradient = np.stack([np.bincount(places, e, len(moved)) for e in errors[gaps].T], 1)
                squares[moved] += gradient**2
                weights[moved] -= _RATE * gradient / np.sqrt(squares[moved] + 0.1)
        odds = (weights[:, 1:] - weights[:, :1]) * (1 - _DROPOUT)
        odds[np.abs(odds) < _LEAST_WEIGHT] = 0
        return cls(np.rint(odds / _STEP).clip(-127, 127).astype(np.int8))

    def __call__(self, features: Array, salt: int) -> Array:
        """`[gaps, 3]` scores."""
        rows = _rows(features, salt) if salt else features & _MASK
        found = self.weights.take(rows, axis=0, mode="clip")
        scores = np.zeros((len(rows), 3), np.float32)
        for label, column in enumerate(found.transpose(2, 0, 1), 1):
            scores[:, label] = column.sum(axis=1) * _STEP
        return scores


def softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _rows(features: Array, salts: Array) -> Array:
    shared = features & _MASK
    return np.concatenate([shared, shared ^ salts], axis=1)
