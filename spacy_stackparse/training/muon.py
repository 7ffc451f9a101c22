"""`stackparse.Muon.v1`: orthogonalised updates for the hidden layers (Jordan et al. 2024)."""

import re
from collections.abc import Iterable
from typing import Any

from spacy import registry
from thinc.api import Optimizer, get_array_module

from ..ml.network import Array

# Tables and output layers, whose rows are used unevenly, are better left to Adam.
_HIDDEN = re.compile(r"(.*\.)?(weight_(ih|hh)_l0.*|(hidden|bottleneck|roles|arc)\.weight)")
_MOMENTUM = 0.95
# So an update is as large as Adam's, and one learning rate serves both (Liu et al. 2025).
_ADAM_SIZE = 0.2
# A quintic that pushes singular values towards 1.
_A, _B, _C, _ITERATIONS = 3.4445, -4.7750, 2.0315, 5


@registry.optimizers("stackparse.Muon.v1")
def create_muon(
    learn_rate: float | Iterable[float] = 0.001,
    L2: float = 0.01,
    grad_clip: float = 5.0,
    use_averages: bool = False,
) -> Optimizer:
    """Muon for the LSTMs and hidden layers of this package's networks, and Adam for the rest."""
    rate: Any = learn_rate
    return _Muon(rate, L2=L2, beta2=0.95, grad_clip=grad_clip, use_averages=use_averages)


class _Muon(Optimizer):
    def _adam(
        self, ops: Any, weights: Array, gradient: Array, lr_scale: float, key: Any, nr_upd: int
    ) -> tuple[Array, Array]:
        if weights.ndim != 2 or not _HIDDEN.fullmatch(key[1]):
            return super()._adam(ops, weights, gradient, lr_scale, key, nr_upd)
        momentum = self.mom1[key] = _MOMENTUM * self.mom1.get(key, 0) + gradient
        size = _ADAM_SIZE * max(weights.shape) ** 0.5 * self.learn_rate * lr_scale
        weights -= size * _orthogonal(gradient + _MOMENTUM * momentum)
        return weights, gradient


def _orthogonal(matrix: Array) -> Array:
    """Nearly: by Newton-Schulz iteration."""
    if matrix.shape[0] < matrix.shape[1]:
        return _orthogonal(matrix.T).T
    xp = get_array_module(matrix)
    matrix = matrix / (xp.linalg.norm(matrix) + 1e-12)
    for _ in range(_ITERATIONS):
        gram = matrix.T @ matrix
        matrix = _A * matrix + matrix @ (_B * gram + _C * (gram.T @ gram))
    return matrix
