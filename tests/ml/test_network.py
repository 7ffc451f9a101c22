import copy
import pickle

import numpy as np
import pytest
import srsly
import torch
from helpers import examples, initialised, network
from thinc.api import Adam

from spacy_stackparse import InputError
from spacy_stackparse.ml.encoder.lexicon import UNKNOWN, Lexicon
from spacy_stackparse.ml.network import network_of


def weights(module):
    return torch.cat([parameter.detach().flatten().clone() for parameter in module.parameters()])


def test_a_copy_has_its_own_optimizer_state(toy):
    shim = network_of(toy.get_pipe("stack_encoder").model)
    copies = [shim.copy(), copy.deepcopy(shim), pickle.loads(pickle.dumps(shim))]
    assert len({other.id for other in [shim, *copies]}) == 4


def test_an_idle_head_does_not_drift(treebank, file):
    nlp = initialised(treebank)
    optimizer = Adam(0.01)
    nlp.update(examples(nlp, treebank, limit=2), sgd=optimizer)
    upos, xpos, _ = network(nlp, "stack_tagger").heads
    before = weights(upos), weights(xpos)
    nlp.update(examples(nlp, file("a.tsv", "dog\tNN\n")), sgd=optimizer)
    assert weights(upos).equal(before[0]) and not weights(xpos).equal(before[1])


def test_training_dropout_reaches_the_network(treebank):
    nlp = initialised(treebank)
    batch = examples(nlp, treebank, limit=2)

    def losses(drop):
        return {nlp.update(batch, drop=drop, sgd=False)["stack_tagger"] for _ in range(2)}

    assert (len(losses(0.0)), len(losses(0.5))) == (1, 2)


def test_averages_are_swapped_in_and_out(treebank):
    nlp, optimizer = initialised(treebank), Adam(0.05, use_averages=True)
    for _ in range(3):
        nlp.update(examples(nlp, treebank, limit=2), sgd=optimizer)
    last = weights(network(nlp, "stack_parser"))
    with nlp.use_params(optimizer.averages):
        assert not weights(network(nlp, "stack_parser")).equal(last)
    assert weights(network(nlp, "stack_parser")).equal(last)


def test_no_parameter_is_a_scalar(toy):
    assert all(p.dim() for name in toy.pipe_names for p in network(toy, name).parameters())


def test_pickled_weights_are_refused_not_run(toy, tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    shim = network_of(toy.get_pipe("stack_parser").model)
    saved = srsly.msgpack_dumps({"config": {"network": shim.sizes}, "state": pickle.dumps(Trap())})
    with pytest.raises(InputError, match="damaged"):
        shim.from_bytes(saved)
    assert not (tmp_path / "ran").exists()


def test_bfloat16_trains_and_predicts_in_full_precision(treebank, monkeypatch):
    monkeypatch.setattr("spacy_stackparse.ml.pytorch.trainer._has_bfloat16", lambda: True)
    nlp = initialised(treebank, overrides={"system.bfloat16": True})
    batch, optimizer = examples(nlp, treebank, limit=2), Adam(0.01)
    losses = [nlp.update(batch, sgd=optimizer)["stack_parser"] for _ in range(10)]
    assert losses[-1] < losses[0] and nlp("The dog.").tensor.dtype == np.float32


def test_rare_words_share_the_unknown_and_styled_letters_are_plain(toy):
    lexicon = Lexicon.from_counts({"Dog": 1, "dog": 1, "yak": 1}, min_count=2)
    ids = lexicon.encode(["DOG", "𝐝𝐨𝐠", "yak", "gnu"], toy.vocab, 0).word_ids
    assert ids.tolist() == [1, 1, UNKNOWN, UNKNOWN]


def test_the_vocabulary_comes_from_the_whole_corpus(treebank, file):
    late = file("a.conllu", treebank.read_text() + treebank.read_text().replace("robot", "yak"))
    nlp = initialised(late)
    assert "yak" in nlp.get_pipe("stack_encoder").model.attrs["lexicon"]
    assert not network(nlp, "stack_encoder").inputs["word"].trained.weight.any()
