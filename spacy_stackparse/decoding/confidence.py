"""From scores to the probability that a decision is right: logistic regression on log odds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..dependencies import require

Floats = NDArray[np.floating]

_MAX_LOG_ODDS = 15.0
# Pulls the weights towards the plain softmax, which matters when there are few examples.
_PRIOR_STRENGTH = 1.0


def log_odds(scores: Floats, chosen: NDArray[np.int64]) -> Floats:
    """Of each row's chosen column under a softmax. Unlike a probability, it doesn't saturate."""
    rows = np.arange(len(scores))
    others = scores - scores[rows, chosen][:, None]
    others[rows, chosen] = -np.inf
    np.exp(others.clip(-2 * _MAX_LOG_ODDS, _MAX_LOG_ODDS, out=others), out=others)
    return (-np.log(others.sum(axis=1))).clip(-_MAX_LOG_ODDS, _MAX_LOG_ODDS)


def probability(evidence: Floats, weights: Sequence[float] | None) -> Floats:
    """`weights` ends with the bias. Without any, the first column of evidence is believed."""
    logits = evidence[:, 0] if weights is None else (evidence * weights[:-1]).sum(1) + weights[-1]
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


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
    starts = np.cumsum(lengths) - lengths
    doubt = np.logaddexp(0, -arcs)
    sentence_doubt = np.repeat(np.add.reduceat(doubt, starts) / lengths, lengths)
    # A word is often wrong where its neighbours in the tree or the sentence are in doubt.
    around = [arcs[head_words], np.log(sentence_doubt + 1e-3), doubt, np.logaddexp(0, -labels)]
    surprise = np.add.reduceat(doubt + around[-1], starts) + 1e-6
    return {
        "head": np.column_stack([arcs, labels, *around]),
        "dep": np.column_stack([labels, arcs, *around]),
        "sentence": np.column_stack([-surprise - np.log(-np.expm1(-surprise)), np.log(lengths)]),
    }
