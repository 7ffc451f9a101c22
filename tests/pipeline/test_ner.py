import numpy as np
import pytest
import spacy
from helpers import examples, network
from spacy.tokens import Span
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_stackparse import InputError
from spacy_stackparse.doc.entities import biluo_tags
from spacy_stackparse.training.optimization.fast_path import use_fast_path

KINDS = {"dog": "PET", "cat": "PET", "farmer": "PERSON", "teacher": "PERSON"}
TEXT = "The big dog saw the farmer near the robot."
FOUND = [("big dog", "PET"), ("farmer", "PERSON")]


def with_entities(nlp, treebank, kinds=KINDS):
    """The nouns of those kinds, each with its adjective."""
    found = examples(nlp, treebank, sentences_per_doc=3)
    for doc in (example.reference for example in found):
        nouns = (token for token in doc if token.lemma_ in kinds)
        doc.ents = [
            Span(doc, noun.i - (noun.nbor(-1).pos_ == "ADJ"), noun.i + 1, kinds[noun.lemma_])
            for noun in nouns
        ]
    return found


def learn(nlp, data, steps):
    optimizer, others = Adam(0.03), [name for name in nlp.pipe_names if name != "stack_ner"]
    for step in range(steps):
        nlp.update(data[step % 4 :: 4], sgd=optimizer, exclude=others)


def entities(doc):
    return [(entity.text, entity.label_) for entity in doc.ents]


@pytest.fixture(scope="module")
def folder(toy_model, treebank, tmp_path_factory):
    fix_random_seed(0)
    nlp = spacy.load(toy_model)
    listener = {"width": nlp.get_pipe("stack_encoder").model.get_dim("nO")}
    model = {"tok2vec": listener, "bottleneck_width": 16, "embed_width": 16, "lstm_width": 32}
    data = with_entities(nlp, treebank)
    nlp.add_pipe("stack_ner", config={"model": model}).initialize(lambda: data, nlp=nlp)
    learn(nlp, data, 40)
    nlp.to_disk(path := tmp_path_factory.mktemp("ner"))
    return path


@pytest.fixture
def nlp(folder):
    return spacy.load(folder)


def test_it_learns_entities_and_is_scored_as_spacys(nlp, treebank):
    doc = nlp(TEXT)
    assert entities(doc) == FOUND and "".join(token.ent_iob_ for token in doc) == "OBIOOBOOOO"
    assert nlp.pipe_labels["stack_ner"] == ["PERSON", "PET"]
    assert nlp.evaluate(with_entities(nlp, treebank))["ents_f"] == 1


def test_the_predictors_agree_with_the_module_and_ignore_the_batch(nlp):
    ner, texts = nlp.get_pipe("stack_ner"), [TEXT, "The cat liked the old teachers.", "Dog"]
    docs = list(nlp.pipe(texts))
    exact = ner.predict(docs).scores
    network(nlp, "stack_ner")
    assert np.allclose(ner.predict(docs).scores, exact, atol=2e-3)
    use_fast_path(nlp)
    fast = ner.predict(docs).scores
    assert np.allclose(fast, exact, atol=0.5)
    assert np.array_equal(np.concatenate([ner.predict([doc]).scores for doc in docs]), fast)


def test_whitespace_is_only_ever_inside_an_entity(nlp):
    docs = list(nlp.pipe(["The \t big  dog \t saw the farmer \t .", "", " \n "]))
    assert list(map(entities, docs)) == [[("big  dog", "PET"), ("farmer", "PERSON")], [], []]
    assert not nlp("").ents and nlp(" ").has_annotation("ENT_IOB")
    docs[0].ents = [Span(docs[0], 1, 6, "PET")]
    assert biluo_tags(docs[0])[:7] == ["O", "", "B-PET", "", "L-PET", "", "O"]


def test_no_entity_crosses_a_sentence_boundary(nlp):
    doc = nlp.make_doc(TEXT)
    doc[2].is_sent_start = True
    assert all(len(list(entity.sents)) == 1 for entity in nlp(doc).ents) and doc.ents


def test_entities_that_are_set_are_kept(nlp):
    ruler = nlp.add_pipe("entity_ruler", before="stack_ner")
    ruler.add_patterns([{"label": "ACT", "pattern": "dog saw", "id": "watching"}])
    doc = nlp(TEXT)
    assert entities(doc)[-2:] == [("dog saw", "ACT"), ("farmer", "PERSON")]
    assert doc.ents[-2].id_ == "watching"


def test_spacys_ner_adds_its_own_entities_afterwards(nlp):
    other = spacy.blank("en")
    other.add_pipe("ner", config={"model": {"tok2vec": {"depth": 1, "width": 32}}})
    data = [Example.from_dict(other.make_doc(TEXT), {"entities": [(36, 41, "MACHINE")]})]
    other.initialize(lambda: data)
    optimizer = Adam(0.01)
    for _ in range(20):
        other.update(data, sgd=optimizer)
    nlp.add_pipe("ner", source=other)
    assert entities(nlp(TEXT)) == [*FOUND, ("robot", "MACHINE")]


def test_words_without_gold_teach_nothing(nlp):
    ner, doc = nlp.get_pipe("stack_ner"), nlp(TEXT)
    reference = nlp.make_doc(TEXT)
    reference.set_ents([reference.char_span(36, 41, "PET")], default="missing")
    _, gradient = ner.get_loss([Example(doc, reference)], ner.predict([doc]))
    assert np.flatnonzero(gradient.any(axis=1)).tolist() == [8]
    assert ner.get_loss([Example(doc, nlp.make_doc(TEXT))], ner.predict([doc])) == (0, None)


def test_a_trained_one_takes_new_labels(nlp, treebank):
    assert nlp.get_pipe("stack_ner").add_label("PLACE") and entities(nlp(TEXT)) == FOUND
    learn(nlp, with_entities(nlp, treebank, KINDS | {"robot": "MACHINE"}), 25)
    assert entities(nlp(TEXT)) == [*FOUND, ("robot", "MACHINE")]


def test_data_without_entities_is_refused(toy, treebank):
    with pytest.raises(InputError, match="has no entities"):
        toy.add_pipe("stack_ner").initialize(lambda: examples(toy, treebank))
