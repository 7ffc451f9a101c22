import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_stackparse.ml.parser import bottleneck_predictor as bottleneck_parser
from spacy_stackparse.ml.parser.module import BottleneckParser
from spacy_stackparse.ml.pytorch.lstm import BiLSTM
from spacy_stackparse.ml.pytorch.packing import Packing
from spacy_stackparse.ml.runtime.buckets import buckets
from spacy_stackparse.ml.runtime.fused_lstm import compile_fused_bilstm
from spacy_stackparse.ml.weights import Weights

LENGTHS = np.array([3, 1, 60, 7, 7, 2, 25, 1, 4, 5])


def at_random(module, deviation):
    torch.manual_seed(0)
    for parameter in module.parameters():
        torch.nn.init.normal_(parameter, std=deviation)
    return {name: value.numpy() for name, value in module.state_dict().items()}


@given(st.lists(st.integers(1, 1500), min_size=1, max_size=60))
def test_buckets_hold_each_item_once_and_little_padding(lengths):
    found = buckets(np.array(lengths))
    assert sorted(np.concatenate([bucket.items for bucket in found])) == list(range(sum(lengths)))
    for bucket in found:
        assert bucket.item_of_slot.size - len(bucket.items) <= 12 + bucket.lengths[0] / 2


@pytest.mark.parametrize(("int8", "tolerance"), [(False, 1e-5), (True, 0.06)])
def test_states_are_pytorchs(int8, tolerance):
    lstm, bounds = BiLSTM(3, 10, depth=2), np.array([0.1, 1, 3])
    arrays = {f"lstm.{name}": array for name, array in at_random(lstm, 0.4).items()}
    items = (np.random.default_rng(0).uniform(-1, 1, (LENGTHS.sum(), 3)) * bounds).astype("f")
    states = np.empty((len(items), 10), np.float32)
    compile_fused_bilstm(arrays, "lstm", int8, bounds)(items, LENGTHS, states)
    expected = lstm(torch.from_numpy(items), Packing(LENGTHS, torch.device("cpu")))
    np.testing.assert_allclose(states, expected.detach(), atol=tolerance)


@pytest.mark.parametrize("deviation", [0.2, 5], ids=["mild", "saturated"])
def test_a_sentence_has_the_same_scores_alone_as_in_a_batch(deviation):
    sizes = {"encoded_width": 9, "tag_counts": [4], "bottleneck_width": 12, "lstm_width": 14}
    sizes |= {"depth": 2, "arc_width": 6, "label_width": 5, "labels": 3}
    weights = Weights(sizes, at_random(BottleneckParser(**sizes), deviation))
    parser, generator = bottleneck_parser.BottleneckParser(weights, True), np.random.default_rng(0)
    encoded = generator.normal(size=(LENGTHS.sum(), 9)).astype("f")
    tags = generator.integers(4, size=len(encoded))
    arcs, dependents, _ = parser.score_arcs(encoded, [tags], LENGTHS)
    for end, length in zip(LENGTHS.cumsum(), LENGTHS, strict=True):
        own = slice(end - length, end)
        alone = parser.score_arcs(encoded[own], [tags[own]], np.array([length]))
        np.testing.assert_array_equal(alone[1], dependents[own])
        np.testing.assert_allclose(alone[0], arcs[own, : length + 1], rtol=1e-5, atol=1e-5)
        assert np.isneginf(arcs[own, length + 1 :]).all()
