import json
import shutil

import pytest
import spacy
from helpers import assert_valid_ud, assert_well_formed, asset, conllu, rows, stackparse
from spacy.tokens import Doc, DocBin

import spacy_stackparse
from spacy_stackparse import InputError

CLEAR, MUDDLED = "The dog saw the cat.", "Buffalo like flies back time off the of"


@pytest.fixture(scope="module")
def keeping():
    settings = {"keep_annotations": True}
    config = {"components": {"stack_tagger": settings, "stack_parser": settings}}
    return spacy_stackparse.load("en", config=config)


def confidences(doc):
    return [(t._.tag_confidence, t._.head_confidence, t._.dep_confidence) for t in doc]


def test_confidences_are_probabilities_that_tell_easy_from_hard(english):
    clear, muddled = english(CLEAR), english(MUDDLED)
    assert all(0.9 < value <= 1 for values in confidences(clear) for value in values)
    assert 0 <= min(token._.head_confidence for token in muddled) < 0.6
    assert next(clear.sents)._.confidence > 0.8 > next(muddled.sents)._.confidence
    assert clear[:2]._.confidence is None


def test_they_survive_a_docbin_and_can_be_turned_off(english):
    doc = english(MUDDLED)
    saved = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (loaded,) = DocBin().from_bytes(saved).get_docs(spacy.blank("en").vocab)
    assert confidences(loaded) == confidences(doc)
    quiet = spacy_stackparse.load("en", config={"components.stack_parser.confidence": False})
    assert quiet(CLEAR)[0]._.head_confidence is None


def test_they_are_calibrated_on_other_genres():
    scores = json.loads(stackparse("evaluate", asset("en_gum-ud-dev.conllu"), "-m", "en", "--json"))
    assert all(row["calibration_error"] <= 3 for row in scores["confidence"].values())


def test_parse_writes_them(english, tmp_path):
    text = stackparse("parse", "--confidence", input=CLEAR)
    assert f"HeadConf={english(CLEAR)[0]._.head_confidence:.4f}" in rows(text)[0][9]
    assert "# confidence = 0." in text and "Conf" not in stackparse("parse", input=CLEAR)
    assert_valid_ud(text, tmp_path)
    record = json.loads(stackparse("parse", "--confidence", "--to", "jsonl", input=CLEAR))
    assert record["tokens"][0]["dep_confidence"] > 0.9 and record["sents"][0]["confidence"] > 0.8


def test_calibrate_learns_that_a_genre_disagrees(toy_model, treebank, file, tmp_path):
    folder = shutil.copytree(toy_model, tmp_path / "model")
    gold = file("a.conllu", treebank.read_text().replace("\tDT\t", "\tJJ\t"))
    stackparse("calibrate", folder, gold)
    scores = json.loads(stackparse("evaluate", gold, "--model", folder, "--json"))
    tags = scores["confidence"]["tag"]
    assert tags["accuracy"] < 80 and tags["mean_confidence"] == pytest.approx(
        tags["accuracy"], abs=2
    )
    assert "--output" in stackparse("calibrate", "en", gold, fails=True)


def test_a_partial_analysis_is_completed(file, tmp_path):
    given = conllu("""
        1 I _ _ _ _ _ vocative
        2 saw _ NOUN
        3 men _ _ XX
        4 with
        5 telescopes scope _ _ Case=Odd 1 my:label
    """)
    text = stackparse("parse", "--keep-annotations", "--confidence", file("a.conllu", given))
    for old, new in zip(rows(given), rows(text), strict=True):
        assert all(cell in ("_", found) for cell, found in zip(old, new, strict=True))
        assert "_" not in new[2:5] + new[6:8]
    assert rows(text)[3][6:8] == ["5", "case"] and "HeadConf=1.0000" in rows(text)[4][9]
    assert [row[6] for row in rows(text)].count("0") == 1


def test_the_setting_works_on_docs_and_is_off_by_default(keeping, english):
    def partial(nlp):
        words, none = ["I", "saw", "men", "today"], [None] * 2
        heads, deps = [*none, 2, 2], [*none, "ROOT", "obj"]
        return nlp(Doc(nlp.vocab, words, heads=heads, deps=deps, tags=["XX", "", "", ""]))

    doc = partial(keeping)
    assert_well_formed(doc)
    assert [s.root.text for s in doc.sents] == ["men"]
    assert (doc[3].dep_, doc[0].tag_, doc[1].tag_) == ("obj", "XX", "VBD")
    assert partial(english)[0].tag_ == "PRP"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("1 a _ _ _ _ 0 root\n2 b _ _ _ _ _ root", "several roots: 'a' (1), 'b' (2)"),
        ("1 a _ _ _ _ 2 x\n2 b _ _ _ _ 1 x", "cycle: 'a' (1), 'b' (2)"),
        ("1 a _ _ _ _ 2 x\n2 b _ _ _ _ _ obj", "no root, since other relations are given to 'b'"),
    ],
)
def test_impossible_constraints_name_the_sentence_and_the_words(given, cause, file):
    path = file("a.conllu", conllu(f"# sent_id = s7\n{given}"))
    message = stackparse("parse", "--keep-annotations", path, fails=True)
    assert "a.conllu, line 2" in message and "sentence s7" in message and cause in message


def test_impossible_constraints_on_a_doc(keeping):
    doc = Doc(keeping.vocab, ["hen", "egg", "x"], heads=[1, 0, None], deps=["a", "b", None])
    with pytest.raises(InputError, match="'hen egg x'.*'hen' .1., 'egg' .2."):
        keeping(doc)


def test_review_picks_and_marks_the_doubtful(file, tmp_path):
    raw = file("a.txt", f"{CLEAR}\n\n{MUDDLED}\n\n{MUDDLED}\n\nShe is happy.It works.\n")
    stackparse("review", "en", raw, tmp_path / "out.conllu", "--top", 1)
    text = (tmp_path / "out.conllu").read_text()
    assert text.count("# text") == 1 and "Check=" in text and f"# text = {CLEAR}" not in text
    everything = stackparse("review", "en", raw, "-", "--top", 50)
    assert everything.count("Buffalo\t") == 1 + everything.count("\tBuffalo\tBuffalo\t")
    assert_valid_ud(everything, tmp_path)


@pytest.mark.parametrize("text", [" ", "\n\n"])
def test_whitespace_is_certain_alone_as_in_a_batch(english, text):
    in_batch, _ = english.pipe([text, CLEAR])
    assert confidences(english(text)) == confidences(in_batch) == [(1, 1, 1)]
