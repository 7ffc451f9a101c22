"""`stackparse adapt --trees`"""

import json
import re
import shutil

import pytest
import spacy
from helpers import ROOT, analysis, conllu, initialised, stackparse, toy_treebank
from pytest import approx
from typer.testing import CliRunner

from spacy_stackparse.cli import app

TEXT = "The old dog saw the cats near the farmer."
NEW = conllu("""
    1 The the DET DT Definite=Def|PronType=Art 2 det
    2 mice mouse NOUN NNS Number=Plur 3 nsubj
    3 saw see VERB VBD Tense=Past 0 root
    4 Tom Tom PROPN NNP Gender=Masc|Number=Sing 3 obj
    5-6 nearth _ _ _ _ _ _
    5 near near ADP IN _ 7 case
    6 the the DET DT Definite=Def|PronType=Art 7 det
    7 dog dog NOUN NN Animacy=Anim|Number=Sing 3 obl:place _ SpaceAfter=No
    8 . . PUNCT . _ 3 punct
""")


@pytest.fixture
def adapt(toy_model, file, tmp_path):
    """Gives the tuned pipeline, and what the command printed."""

    def run(trees, *options, model=toy_model):
        arguments = "adapt", model, tmp_path / "out", "--trees", file("a.conllu", trees), *options
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return spacy.load(tmp_path / "out"), result.stderr + result.stdout

    return run


def with_cells(treebank, **cells):
    """`cells` has a function of the row for each column to change."""
    names = "id form lemma upos xpos feats head deprel deps misc".split()

    def changed(line):
        row = dict(zip(names, line[0].split("\t"), strict=True))
        return "\t".join((row | {name: cell(row) for name, cell in cells.items()}).values())

    return re.sub(r"(?m)^\d+\t.*", changed, treebank)


def blank(row):
    return "_"


def test_it_gains_all_that_it_lacked(adapt, toy):
    nlp, said = adapt(NEW * 20 + toy_treebank(20).replace("near", "by"))
    for gain in "upos tags: PROPN", "tags: IN+DT NNP", "relations: obl:place", "ions: nearth":
        assert gain in said
    doc = nlp("The mice saw Tom nearth dog.")
    assert [word.form for word in doc[4]._.words] == ["near", "the"]
    assert (doc[1].lemma_, doc[3].pos_, doc[3].tag_) == ("mouse", "PROPN", "NNP")
    assert str(doc[3].morph) == "Gender=Masc|Number=Sing" and doc[5].dep_ == "obl:place"
    text = "The old cats liked the big bird."
    assert analysis(nlp(text)) == analysis(toy(text))
    assert "obl:place" in nlp.meta["labels"]["stack_parser"]


def test_a_convention_of_partial_trees_wins_over_rehearsal(adapt):
    def is_kept(row):
        return row["deprel"] in ("obl", "amod")

    partial = with_cells(
        toy_treebank(60, seed=5),
        **dict.fromkeys(["lemma", "upos", "xpos", "feats"], blank),
        head=lambda row: row["head"] if is_kept(row) else "_",
        deprel=lambda row: {"obl": "iobj", "amod": "compound"}.get(row["deprel"], "_"),
    )
    nlp, said = adapt(partial, "--epochs", 8)
    assert "with the model's own labels" in said
    relations = "det compound nsubj ROOT det obj case det iobj punct"
    assert [token.dep_ for token in nlp(TEXT)] == relations.split()


def test_foreign_empty_and_ignored_columns_teach_nothing(adapt, toy, file):
    tweets = with_cells(
        toy_treebank(40, seed=3),
        lemma=lambda row: "x",
        xpos=lambda row: "N_N" if row["upos"] == "NOUN" else "_",
        feats=blank,
    )
    devs = file("tweets.conllu", tweets), file("news.conllu", toy_treebank(20))
    nlp, said = adapt(
        tweets, "--ignore", "lemma", "--dev", devs[0], "--dev", devs[1], "--epochs", 3
    )
    assert re.search(r"Leaving out the XPOS column of \S+a.conllu.*N_N", said)
    assert analysis(nlp(TEXT)) == analysis(toy(TEXT))
    assert min(token._.tag_confidence for token in nlp(TEXT)) > 0.9
    first, second = said.split("\nOn ")[1:]
    assert "upos, all words" in first and "LAS" in first and "UFeats" not in first
    assert re.search(r"xpos, all words +100.00 +100.00", second) and "UFeats" in second


def test_a_named_xpos_is_a_new_tagset(adapt, toy):
    trees = with_cells(toy_treebank(60), xpos=lambda row: row["upos"].lower() + "!")
    doc = adapt(trees, "--tagset", "mine", "--epochs", 6)[0](TEXT)
    assert doc[2]._.tags["mine"] == "noun!" and analysis(doc) == analysis(toy(TEXT))


def test_without_a_dev_corpus_it_calibrates_on_held_out_sentences(adapt, toy_model):
    nlp, said = adapt(toy_treebank(420, seed=2), "--epochs", 2, "--rehearsal", 0)
    old = json.loads((toy_model / "stack_parser/cfg").read_text())["calibration"]
    assert "held out" in said and "own labels" not in said
    assert nlp.get_pipe("stack_parser").cfg["calibration"]["head"] != approx(old["head"])


@pytest.mark.parametrize(("sentences", "refits"), [(3, False), (80, True)])
def test_a_tiny_dev_corpus_leaves_the_confidences(adapt, toy_model, file, sentences, refits):
    dev = file("dev.conllu", toy_treebank(sentences, seed=3))
    nlp, said = adapt(toy_treebank(20), "--epochs", 1, "--rehearsal", 0, "--dev", dev)
    old = json.loads((toy_model / "stack_parser/cfg").read_text())["calibration"]
    assert (
        nlp.get_pipe("stack_parser").cfg["calibration"]["head"] != approx(old["head"])
    ) == refits
    assert ("Calibrated" in said) == refits


@pytest.mark.parametrize(
    ("right", "wrong"), [("nsubj", "nsbuj"), ("nsubj", "Nsubj"), ("NOUN", "NUON")]
)
@pytest.mark.parametrize("others", [0, 30])
def test_a_typo_stops_it_at_its_line(right, wrong, others, toy_model, file, tmp_path):
    trees = file("a.conllu", toy_treebank(others) + NEW.replace(right, wrong, 1))
    message = stackparse("adapt", toy_model, tmp_path / "out", "--trees", trees, fails=True)
    line = toy_treebank(others).count("\n") + 2
    assert f"a.conllu, line {line}: UD has no" in message and f"'{wrong}'" in message
    assert list(tmp_path.iterdir()) == [trees]


def test_a_relation_outside_ud_is_learned_when_asked_for_and_only_once(adapt, tmp_path):
    trees = NEW.replace("nsubj", "agent")
    said = adapt(trees, "--epochs", 1, "--learn", "deprel")[1]
    assert "agent" in said and "no longer be held to UD's rules" not in said
    adapt(trees, "--epochs", 1, model=(tmp_path / "out").rename(tmp_path / "first"))


def test_another_scheme_is_no_typo(adapt):
    scheme = {"obj": "dobj", "obl": "pobj", "case": "prep"}
    trees = with_cells(
        toy_treebank(20), deprel=lambda row: scheme.get(row["deprel"], row["deprel"])
    )
    assert "relations: dobj pobj prep" in adapt(trees, "--epochs", 1)[1]


def test_a_column_in_other_conventions_is_learned_only_when_asked_for(adapt, toy, tmp_path):
    trees = with_cells(
        toy_treebank(30),
        lemma=lambda row: row["lemma"] + "o",
        feats=lambda row: row["feats"].replace("Number", "Num").replace("Tense", "Time"),
    )
    nlp, said = adapt(trees, "--epochs", 1)
    assert re.search(r"Leaving out the LEMMA column of \S+a.conllu.*'the' has theo, not the", said)
    assert "Leaving out the FEATS" in said and analysis(nlp(TEXT)) == analysis(toy(TEXT))
    shutil.rmtree(tmp_path / "out")
    nlp, said = adapt(trees, "--epochs", 1, "--learn", "lemma,feats")
    assert "Leaving out" not in said and nlp(TEXT)[2].lemma_ == "dogo"


def test_a_few_corrected_lemmas_are_learned_however_often_they_occur(adapt):
    corrected = {"saw": "saw", "cats": "feline", "the": "a"}
    trees = with_cells(toy_treebank(30), lemma=lambda row: corrected.get(row["form"], "_"))
    nlp, said = adapt(trees, "--epochs", 1)
    assert "Leaving out" not in said
    assert [token.lemma_ for token in nlp(TEXT)[2:6]] == ["dog", "saw", "a", "feline"]


def test_text_is_labelled_after_the_trees_are_learned(adapt, file):
    text = file("raw.txt", "The cats saw the dog near the bird.\n\n" * 50)
    trees = toy_treebank(40).replace("\tobl\t", "\tobl:near\t")
    assert adapt(trees, "--text", text, "--epochs", 6)[0](TEXT)[8].dep_ == "obl:near"


def test_a_multilingual_pipeline_gains_features_and_a_language(adapt, treebank, file, tmp_path):
    overrides = {"components.stack_tagger.split_features": True, "system.language": "xx"}
    source = initialised(treebank, lang="xx", overrides=overrides)
    source.remove_pipe("lemmatizer")
    source.add_pipe("stack_suffix_lemmatizer", "lemmatizer")
    source.config["training"]["before_to_disk"] = None
    source.to_disk(tmp_path / "xx")
    nlp, said = adapt(NEW * 40, "--lang", "hu", model=tmp_path / "xx")
    assert "Animacy=Anim Gender=Masc" in said and "own labels" not in said
    doc = nlp("The mice saw Tom nearth dog.")
    assert (nlp.lang, doc[1].lemma_, str(doc[3].morph)) == (
        "hu",
        "mouse",
        "Gender=Masc|Number=Sing",
    )
    assert nlp.get_pipe_config("lemmatizer")["dictionary"] == "hu"
    again = "adapt", "en", tmp_path / "new", "--trees", treebank, "--lang", "hu"
    assert "--lang is for the pipeline xx" in stackparse(*again, fails=True)


@pytest.mark.parametrize("format", [1, 2])
def test_pipelines_of_every_format_can_be_tuned(adapt, format):
    nlp, _ = adapt(NEW * 5, "--epochs", 2, model=ROOT / f"tests/fixtures/format-{format}/pipeline")
    assert "obl:place" in nlp.get_pipe("stack_parser").labels
    assert nlp("The mice saw Tom.").has_annotation("DEP")


def test_german_keeps_its_fused_forms_and_stays_small_and_fast(adapt, tmp_path):
    trees = conllu("""
        1 Er er PRON PPER _ 2 nsubj
        2 geht gehen VERB VVFIN _ 0 root
        3-4 zum _ _ _ _ _ _
        3 zu zu ADP APPR _ 5 case
        4 dem der DET ART _ 5 det
        5 Arzt Arzt NOUN NN _ 2 obl:goal
    """)
    nlp, _ = adapt(trees * 10, "--epochs", 10, "--rehearsal", 0, model="de")
    doc = nlp("Er geht zum Arzt")
    assert [word.lemma for word in doc[2]._.words] == ["zu", "der"]
    assert (doc[2].tag_, doc[3].dep_, doc[3].morph.get("Case")) == ("APPRART", "obl:goal", ["Dat"])
    source = ROOT / "spacy_stackparse/bundled/de"
    sizes = [(folder / "stack_parser/model").stat().st_size for folder in (source, nlp.path)]
    assert sizes[1] < 1.05 * sizes[0]
    assert nlp.get_pipe("stack_parser").model.shims[0].fast


def test_a_corrected_upos_wins_over_its_stale_copy_in_xpos(adapt):
    copied = with_cells(toy_treebank(60), xpos=lambda row: row["upos"])
    corrected = with_cells(copied, upos=lambda row: row["upos"].replace("ADP", "SCONJ"))
    nlp, _ = adapt(corrected, "--rehearsal", 0, "--epochs", 10)
    assert nlp(TEXT)[6].pos_ == "SCONJ"
