"""Moving a word's states until the tagger predicts the tags that the word was given.

The other tagsets and the tree then agree with a correction.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]

# In log odds: the lead that given tags are to have, and the most that one step is to add to it.
_LEAD, _LARGEST_GAIN = 6.0, 4.0
_STEPS = 8
# As a share of the states' length. It bounds the harm of tags that contradict each other.
_LONGEST_STEP = 0.25
_LEAK = 0.1


class Classifier(NamedTuple):
    """Two layers, with the columns of all tagsets side by side. Weights are `[outputs, inputs]`."""

    hidden_weight: Floats
    hidden_bias: Floats
    weight: Floats
    bias: Floats

    def __call__(self, states: Floats) -> tuple[Floats, Floats]:
        """The scores, and the slope of each hidden unit."""
        hidden = states @ self.hidden_weight.T + self.hidden_bias
        slopes = np.where(hidden > 0, 1, _LEAK)
        return (hidden * slopes) @ self.weight.T + self.bias, slopes


def shortfalls(scores: Floats, winners: Ints) -> Floats:
    """By how much each column beats the one in `winners` that must beat it.

    A column that needn't lose to any has itself there, and gets `-inf`.
    """
    gaps = scores - np.take_along_axis(scores, winners, axis=1)
    return np.where(winners == np.arange(scores.shape[1]), -np.inf, gaps)


def steer(states: Floats, classifier: Classifier, winners: Ints) -> Floats:
    """`[words, width]`, by Newton's method. In double precision, the batch changes nothing."""
    moved, rows = states.astype(np.float64), np.arange(len(states))[:, None]
    longest = _LONGEST_STEP * np.linalg.norm(moved, axis=1, keepdims=True)
    for _ in range(_STEPS):
        scores, slopes = classifier(moved)
        gaps = shortfalls(scores, winners)
        behind = np.logaddexp.reduce(gaps, axis=1, keepdims=True)
        shares = np.exp(gaps - behind)
        d_scores = -shares
        np.add.at(d_scores, (rows, winners), shares)
        gradient = ((d_scores @ classifier.weight) * slopes) @ classifier.hidden_weight
        steepness = np.linalg.norm(gradient, axis=1, keepdims=True) + 1e-9
        gain = (behind + _LEAD).clip(0, _LARGEST_GAIN)
        moved += gradient / steepness * np.minimum(gain / steepness, longest)
    return moved
