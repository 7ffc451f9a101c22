"""The parser's and the tagger's constraints, and corrections, on whole pipelines."""

import random

import pytest
import spacy
from helpers import stackparse, tiny_config, train
from spacy.tokens import Doc
from spacy.training import Example

import spacy_stackparse
from spacy_stackparse.doc import read_tags
from spacy_stackparse.pipeline.tree_rules import rules_for
from spacy_stackparse.syntax.projective import is_projective

WORDS = "the old dog , which we saw , gave him a bone and he ( of course ) ate it today .".split()


@pytest.fixture(scope="module")
def loaded():
    return spacy_stackparse.load("en")


@pytest.fixture
def nlp(loaded):
    yield loaded
    parser, tagger = loaded.get_pipe("stack_parser"), loaded.get_pipe("stack_tagger")
    parser.ud_rules, parser.projective = True, False
    parser.keep_annotations = tagger.keep_annotations = False


def sentence(nlp, words):
    return Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))


def salad(nlp):
    rng = random.Random(0)
    return list(nlp.pipe(sentence(nlp, rng.sample(WORDS, 14)) for _ in range(60)))


def positions(doc):
    return [0 if token.head == token else token.head.i + 1 for token in doc]


def breaks_a_rule(doc):
    doubled = any(
        sum(child.dep_ in roles for child in token.children) > 1
        for token in doc
        for roles in (("obj",), ("nsubj", "nsubj:pass", "csubj"))
    )
    return doubled or any((t.dep_ == "punct") != (t.pos_ == "PUNCT") for t in doc if t.head != t)


def analysis(doc):
    return [(token.head.i, token.dep_) for token in doc]


def test_the_rules_change_only_what_breaks_them(nlp):
    valid = salad(nlp)
    nlp.get_pipe("stack_parser").ud_rules = False
    free = salad(nlp)
    assert any(map(breaks_a_rule, free)) and not any(map(breaks_a_rule, valid))
    assert sum(analysis(a) == analysis(b) for a, b in zip(valid, free, strict=True)) > 5
    moved = [
        a._.head_confidence
        for pair in zip(valid, free, strict=True)
        for a, b in zip(*pair, strict=True)
        if a.head.i != b.head.i
    ]
    assert 0 < sum(moved) / len(moved) < 0.5


def test_a_sentence_is_mended_alike_alone_and_in_a_batch(nlp):
    for doc in salad(nlp)[:20]:
        assert analysis(nlp(sentence(nlp, [token.text for token in doc]))) == analysis(doc)


def test_other_schemes_have_no_rules():
    assert rules_for(("ROOT", "dep", "nsubj", "dobj")) is None
    assert rules_for(("ROOT", "dep", "nsubj:pass", "obj")) is not None


def test_a_typo_in_the_treebank_does_not_switch_the_rules_off(nlp):
    labels = nlp.get_pipe("stack_parser").labels
    assert rules_for((*labels, "nsbuj")) is not None
    assert rules_for((*labels, "dobj", "nsubjpass", "neg")) is None


def test_projective_decoding(nlp):
    assert not all(is_projective(positions(doc)) for doc in salad(nlp))
    nlp.get_pipe("stack_parser").projective = True
    assert all(is_projective(positions(doc)) for doc in salad(nlp))


def test_given_annotation_wins_and_the_rest_fits_it(nlp):
    parser = nlp.get_pipe("stack_parser")
    parser.keep_annotations = parser.projective = True
    doc = nlp.make_doc("She gave him a book")
    doc[2].head, doc[2].dep_ = doc[1], "obj"
    doc = nlp(doc)
    assert [token.text for token in doc if token.dep_ == "obj" and token.head.i == 1] == ["him"]
    heads, labels = [2, 1, 1, 1], ["obj", "ROOT", "obj", "obj"]
    doc = nlp(Doc(nlp.vocab, "She gave him books".split(), heads=heads, deps=labels))
    assert analysis(doc) == list(zip(heads, labels, strict=True))


def test_features_fit_the_upos(toy):
    tagger = toy.get_pipe("stack_tagger")
    assert "Number=Plur" in tagger.cfg["features_of_upos"]["NOUN"]
    assert str(toy("the cats")[1].morph) == "Number=Plur"
    tagger.keep_annotations = True
    doc = toy.make_doc("the cats")
    doc[1].pos_ = "ADJ"
    assert "Number" not in str(toy(doc)[1].morph)
    tagger.keep_annotations = False
    tagger.cfg["features_of_upos"] = {"NOUN": [], "ADJ": ["Number=Plur"]}
    word = toy("the cats")[1]
    assert (word.pos_, str(word.morph)) != ("NOUN", "Number=Plur")


@pytest.mark.parametrize("language, tagset", [("en", "xpos"), ("de", "ibk")])
def test_a_correction_reaches_training_and_scoring(language, tagset, loaded):
    nlp = loaded if language == "en" else spacy_stackparse.load(language)
    gold = nlp("Berlin ist groß")
    gold[0].tag_, gold[0].pos_ = "FM", "X"
    gold[0].set_morph("Foreign=Yes")
    assert [read_tags(gold, name)[0] for name in (tagset, "upos", "feats")] == [
        "FM", "X", "Foreign=Yes"
    ]  # fmt: skip
    scores = nlp.get_pipe("stack_tagger").score([Example(nlp(gold.text), gold)])
    assert max(scores["tag_acc"], scores["pos_acc"], scores["morph_acc"]) < 0.7


def test_a_parser_writes_its_treebanks_root_label(file, tmp_path):
    rows = "1\tdogs\tdog\tN\tN\t_\t2\tSb\t_\t_\n2\tbark\tbark\tV\tV\t_\t0\tPred\t_\t_\n\n"
    model = train(tiny_config(file("a.conll", rows * 4), steps=2), tmp_path / "model")
    assert spacy.load(model)("dogs")[0].dep_ == "ROOT"
    assert "\t0\tPred\t" in stackparse("parse", file("a.txt", "dogs"), "--model", model)


def test_a_mended_arc_has_the_label_scores_of_its_new_head(nlp):
    parser, docs = nlp.get_pipe("stack_parser"), salad(nlp)
    mended = parser.predict(docs)
    parser.ud_rules = False
    assert (parser.predict(docs).output.heads != mended.output.heads).any()
    # The Docs hold the mended trees, which the parser must now take as they are.
    parser.keep_annotations = True
    kept = parser.predict(docs).output
    assert kept.heads.tolist() == mended.output.heads.tolist()
    assert kept.label_scores == pytest.approx(mended.output.label_scores, abs=1e-3)
