from itertools import cycle

import pytest
import spacy
from helpers import examples, initialised, tiny_config, toy_treebank
from spacy.training.initialize import init_nlp

from spacy_stackparse.training import streams


@pytest.fixture
def late(file):
    return file("late.conllu", toy_treebank(110) + toy_treebank(1).replace("nsubj", "late"))


def test_a_generated_config_takes_its_labels_from_a_whole_stream(late):
    streamed = {"training.max_epochs": -1, "corpora.train.sentences_per_doc": 1}
    assert "late" in initialised(late, overrides=streamed).get_pipe("stack_parser").labels


def test_an_endless_stream_is_read_only_so_far(late, monkeypatch):
    monkeypatch.setattr(streams, "_MAX_EXAMPLES", 120)

    @spacy.registry.readers("endless")
    def endless():
        return lambda nlp: cycle(examples(nlp, late, sentences_per_doc=1))

    config = tiny_config(late, overrides={"training.max_epochs": -1})
    config["corpora"]["train"] = {"@readers": "endless"}
    assert "late" in init_nlp(config).get_pipe("stack_parser").labels


def test_without_a_stream_the_corpus_is_not_even_looked_for(treebank):
    nlp = spacy.util.load_model_from_config(tiny_config(treebank), auto_fill=True)
    nlp.config["paths"]["train"] = None
    nlp.initialize(lambda: examples(nlp, treebank, limit=2))
    assert "nsubj" in nlp.get_pipe("stack_parser").labels
