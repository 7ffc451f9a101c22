"""From scores to the probability that a decision is right: logistic regression on log odds."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..errors import require

Floats = NDArray[np.floating]

_MAX_LOG_ODDS = 15.0
_LEAST_ODDS = math.exp(-_MAX_LOG_ODDS)
# Pulls the weights towards the plain softmax, which matters when there are few examples.
_PRIOR_STRENGTH = 1.0


def log_odds(scores: Floats, chosen: NDArray[np.int64]) -> Floats:
    """Of each row's chosen column under a softmax. Unlike a probability, it doesn't saturate."""
    rows = np.arange(len(scores))
    others = scores - scores[rows, chosen, None]
    np.exp(np.minimum(others, _MAX_LOG_ODDS, out=others), out=others)
    others[rows, chosen] = 0
    return np.maximum(-np.log(np.maximum(others.sum(axis=1), _LEAST_ODDS)), -_MAX_LOG_ODDS)


def probability(evidence: Floats, weights: Sequence[float] | None) -> Floats:
    """`weights` ends with the bias. Without any, the first column of evidence is believed."""
    logits = evidence[:, 0] if weights is None else evidence.dot(weights[:-1]) + weights[-1]
    return 1 / (1 + np.exp(np.minimum(-logits, 30)))


def fit(evidence: Floats, right: NDArray[np.bool_]) -> list[float]:
    require("scipy", "Calibration")
    from scipy.optimize import minimize
    from scipy.special import expit

    inputs = np.column_stack([evidence, np.ones(len(evidence))]).astype(np.float64)
    plain = np.eye(inputs.shape[1])[0]

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits, pull = inputs @ weights, weights - plain
        value = (np.logaddexp(0, logits) - right * logits).sum()
        gradient = inputs.T @ (expit(logits) - right)
        return value + _PRIOR_STRENGTH * pull @ pull / 2, gradient + _PRIOR_STRENGTH * pull

    return minimize(loss, plain, jac=True, method="L-BFGS-B").x.round(5).tolist()


def tree_evidence(
    arcs: Floats, labels: Floats, head_words: NDArray[np.int64], lengths: NDArray[np.int64]
) -> dict[str, Floats]:
    """What predicts a right head, relation and whole tree, from each word's two log odds."""
    starts = lengths.cumsum() - lengths
    doubt, label_doubt = np.logaddexp(0, -arcs), np.logaddexp(0, -labels)
    sentence_doubt = np.log(np.add.reduceat(doubt, starts) / lengths + 1e-3).repeat(lengths)
    # A word is often wrong where its neighbours in the tree or the sentence are in doubt.
    around = [arcs[head_words], sentence_doubt, doubt, label_doubt]
    right = -1e-6 - np.add.reduceat(doubt + label_doubt, starts)
    return {
        "head": np.array([arcs, labels, *around]).T,
        "dep": np.array([labels, arcs, *around]).T,
        "sentence": np.array([right - np.log(-np.expm1(right)), np.log(lengths)]).T,
    }
