import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_stackparse.ml.parser.module import BiaffineParser
from spacy_stackparse.ml.pytorch.dropout import independent_dropout, sequence_dropout
from spacy_stackparse.ml.pytorch.lstm import BiLSTM
from spacy_stackparse.ml.pytorch.packing import Packing

CPU = torch.device("cpu")


@given(st.lists(st.integers(1, 12), min_size=1, max_size=8))
def test_packed_lstm_equals_each_sequence_alone(lengths):
    torch.manual_seed(0)
    lstm, items = BiLSTM(5, 6, depth=2), torch.randn(sum(lengths), 5)
    alone = [lstm.layers[1](lstm.layers[0](part)[0])[0] for part in items.split(lengths)]
    torch.testing.assert_close(lstm(items, Packing(np.array(lengths), CPU)), torch.cat(alone))


def test_a_sentence_has_one_dropout_mask():
    torch.manual_seed(0)
    dropped = sequence_dropout(torch.ones(6, 64), Packing(np.array([3, 3]), CPU), 0.5)
    assert dropped[0].equal(dropped[2]) and not dropped[2].equal(dropped[3])
    assert set(dropped.flatten().tolist()) == {0, 2}


def test_input_parts_are_dropped_whole_and_make_up_for_each_other():
    torch.manual_seed(0)
    word, char = independent_dropout([torch.ones(200, 3), torch.ones(200, 2)], 0.5)
    outcomes = {tuple(row) for row in torch.cat([word, char], dim=1).tolist()}
    assert outcomes == {(1,) * 5, (0,) * 5, (2, 2, 2, 0, 0), (0, 0, 0, 2, 2)}


def test_arc_scores_are_equation_4():
    torch.manual_seed(0)
    parser = BiaffineParser(
        input_width=4, state_width=0, reads_input=True, reads_states=False, tag_counts=[],
        tag_width=0, lstm_width=0, depth=0, arc_width=3, label_width=2, labels=2,
    )  # fmt: skip
    for parameter in parser.parameters():
        torch.nn.init.normal_(parameter)
    words = torch.randn(6, 4)
    arcs, *_ = parser.score_arcs(words, [], np.array([4, 2]))

    roles = torch.nn.functional.leaky_relu(parser.roles(torch.cat([parser.root, words[4:]])), 0.1)
    matrix = torch.cat([parser.arc.weight.T, parser.arc.bias[None]])
    expected = torch.cat([roles[:, :3], torch.ones(3, 1)], dim=1) @ matrix @ roles[:, 3:6].T
    expected.fill_diagonal_(-torch.inf)
    torch.testing.assert_close(arcs[4:, :3], expected[1:])
    assert arcs[4:, 3:].isneginf().all()
