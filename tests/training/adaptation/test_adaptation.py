import re

import pytest
import spacy
from helpers import analysis, stackparse, toy_tag_corpus, toy_treebank

from spacy_stackparse.training.adaptation.growing import add_relations, add_tags, add_words

TEXT = "The old dog saw the cats near the farmer."


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_growing_changes_no_prediction(toy):
    before = analysis(toy("The yak saw the gnu."))
    encoder = toy.get_pipe("stack_encoder")
    counts = {"yak": 2, "Yak": 1, "gnu": 2, "dog": 9}
    assert add_words(encoder.model, counts, min_count=3) == ["yak"]
    parser, nearest = toy.get_pipe("stack_parser"), {"obj:new": "obj"}
    assert add_relations(parser, ["obj:new", "obj"], nearest) == ["obj:new"]
    add_tags(toy, "stack_tagger", "xpos", ["NN", "NEW"], {"NEW": "NN"})
    assert "yak" in encoder.known_words and toy.get_pipe("stack_tagger").labels[-1] == "NEW"
    assert analysis(toy("The yak saw the gnu.")) == before


def test_text_extends_the_lexicon_and_leaves_the_model(toy, toy_model, treebank, file, tmp_path):
    before = contents(toy_model)
    raw = file("raw.txt", "The yak saw the dog. The cats helped the old yak.\n\n" * 30)
    table = stackparse("adapt", toy_model, tmp_path / "out", "--text", raw, "--dev", treebank)
    assert "known words" in table and "LAS" in table and contents(toy_model) == before
    adapted = spacy.load(tmp_path / "out")
    assert "yak" in adapted.get_pipe("stack_encoder").known_words
    assert analysis(adapted(TEXT)) == analysis(toy(TEXT))


def test_tagged_data_teaches_a_head_and_a_new_tagset(toy, toy_model, file, tmp_path):
    renamed = file("a.conllu", toy_treebank(100).replace("\tADJ\t", "\tX\t"))
    stackparse("adapt", toy_model, tmp_path / "own", "--tagged", renamed, "--epochs", 8)
    assert spacy.load(tmp_path / "own")(TEXT)[1].pos_ == "X"

    other = file("b.pos", toy_tag_corpus(100).replace("/n", "/thing"))
    command = "adapt", toy_model, tmp_path / "other", "--tagged", other, "--epochs", 8
    assert "--tagset NAME" in stackparse(*command, fails=True)
    assert "aren't among" in stackparse(*command, "--tagset", "UPOS", fails=True)
    table = stackparse(*command, "--tagset", "mine", "--dev", file("dev.conllu", toy_treebank(9)))
    assert re.search(r"xpos, all words +100.00 +100.00", table) and "mine" not in table
    doc = spacy.load(tmp_path / "other")(TEXT)
    assert doc[2]._.tags["mine"] == "thing" and analysis(doc) == analysis(toy(TEXT))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--trees, --tagged or --text"),
        (["--trees", "gone.conllu"], "No such file"),
        (["--trees", "x", "--ignore", "lemas"], "Unknown column 'lemas'"),
        (["--text", "gone.txt"], "No such file"),
        (["--text", "-", "--tagset", "typo"], "no tagset 'typo'"),
    ],
)
def test_mistakes_leave_no_output(options, message, toy_model, tmp_path):
    assert message in stackparse("adapt", toy_model, tmp_path / "out", *options, fails=True)
    assert not list(tmp_path.iterdir())
