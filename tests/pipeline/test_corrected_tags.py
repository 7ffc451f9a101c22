import numpy as np
import pytest
import spacy
from helpers import conllu, rows, stackparse, tiny_config, train

import spacy_stackparse

KEEP = {f"components.stack_{name}.keep_annotations": True for name in ("tagger", "parser")}


@pytest.fixture(scope="module")
def keeping():
    return spacy_stackparse.load("en", config=KEEP)


def given(nlp, text, attribute="pos_", **tags):
    doc = nlp.make_doc(text)
    for token in doc:
        if token.text in tags:
            setattr(token, attribute, tags[token.text])
    return doc


def test_the_other_tags_and_the_tree_follow(file):
    path = file("a.conllu", conllu("1 Time _ VERB\n2 flies _ NOUN\n3 like\n4 an\n5 arrow"))
    time, flies, *_ = rows(stackparse("parse", "--keep-annotations", path))
    assert time[4].startswith("VB") and "VerbForm" in time[5] and time[7] == "root"
    assert flies[2:8] == ["fly", "NOUN", "NNS", "Number=Plur", "1", "obj"]
    assert "Tag[ark]=V" in time[9] and "Tag[ark]=N" in flies[9]


def test_a_name_loses_its_degree_and_keeps_its_capital(keeping, english):
    text = "Big cats sleep all day."
    assert english(text)[0].pos_ == "ADJ"
    big = keeping(given(keeping, text, Big="PROPN"))[0]
    assert (big.tag_, str(big.morph), big.lemma_) == ("NNP", "Number=Sing", "Big")


def test_any_tagset_steers(keeping, english):
    text = "We saw the leaves fall."
    assert english(text)[3].lemma_ == "leaf"
    leaves = keeping(given(keeping, text, "tag_", leaves="VBZ"))[3]
    assert (leaves.pos_, leaves.lemma_, leaves.morph.get("Person")) == ("VERB", "leave", ["3"])


def test_tags_that_it_would_predict_or_does_not_know_change_nothing(keeping):
    text = "The dog saw the cat."
    doc = keeping.get_pipe("stack_encoder")(given(keeping, text, "tag_", dog="NN", cat="unheard"))
    assert keeping.get_pipe("stack_tagger").predict([doc]).steered is None


def test_a_correction_leaves_the_encoders_tensor_and_nothing_of_its_own(keeping, english):
    text = "Time flies like an arrow."
    doc, plain = keeping(given(keeping, text, Time="VERB", flies="NOUN")), english(text)
    np.testing.assert_array_equal(doc.tensor, plain.tensor)
    assert doc[0].dep_ == "ROOT" != plain[0].dep_ and doc.user_data.keys() == plain.user_data.keys()


def test_a_correction_is_the_same_alone_as_in_a_batch(keeping):
    def docs():
        texts = ["Big cats sleep.", "", "The  old\nman the boats", " ", "Nothing to mend."]
        return [given(keeping, text, Big="PROPN", old="NOUN", man="VERB") for text in texts]

    for alone, in_batch in zip(map(keeping, docs()), keeping.pipe(docs()), strict=True):
        assert alone.to_json() == in_batch.to_json()
        np.testing.assert_allclose(alone.tensor, in_batch.tensor, atol=1e-6)


def test_tags_that_contradict_each_other_are_kept(keeping):
    doc = given(keeping, "The dog barked.", dog="VERB")
    doc[1].tag_ = "NN"
    doc = keeping(doc)
    assert (doc[1].pos_, doc[1].tag_) == ("VERB", "NN") and np.isfinite(doc.tensor).all()


@pytest.mark.parametrize(
    ("variant", "split"), [("stack-hidden", True), ("pipeline", False)], ids=["split", "unshared"]
)
def test_features_and_upos_steer_each_other_in_other_taggers(variant, split, treebank, tmp_path):
    overrides = {"components.stack_tagger.split_features": split}
    config = tiny_config(treebank, 130 if split else 60, variant=variant, overrides=overrides)
    nlp = spacy.load(train(config, tmp_path), config=KEEP)
    text = "The dog saw the cats."
    cats = nlp(given(nlp, text, cats="ADJ"))[4]
    assert nlp(text)[4].morph.get("Number") == ["Plur"]
    assert cats.tag_ == "JJ" and set(cats.morph) <= {"Degree=Pos"}
    doc = nlp.make_doc(text)
    doc[4].set_morph("Degree=Pos")
    assert nlp(doc)[4].pos_ == "ADJ"
