import numpy as np
import pytest
from thinc.api import Adam

from spacy_stackparse.training.muon import create_muon


def step(optimizer, name, gradient):
    return -optimizer((0, name), np.zeros_like(gradient), gradient.copy())[0]


@pytest.mark.parametrize("shape", [(25, 4), (4, 25)])
def test_a_hidden_layer_moves_alike_in_strong_and_weak_directions(shape):
    gradient = np.zeros(shape, np.float32)
    np.fill_diagonal(gradient, [1, -0.3, 0.1, 0.03])
    update = step(create_muon(1.0, L2=0.0), "lstm.layers.0.weight_hh_l0", gradient)
    np.testing.assert_allclose(update, np.sign(gradient), atol=0.35)


@pytest.mark.parametrize("name", ["inputs.word.trained.weight", "heads.0.weight", "W"])
def test_tables_output_layers_and_spacys_own_are_left_to_adam(name):
    gradient = np.random.default_rng(0).normal(size=(5, 3)).astype(np.float32)
    adam = Adam(0.1, L2=0.01, beta2=0.95, grad_clip=5.0)
    np.testing.assert_array_equal(
        step(create_muon(0.1), name, gradient), step(adam, name, gradient)
    )
