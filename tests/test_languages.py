import os
import pickle

import pytest
import spacy
from helpers import analysis, assert_valid_ud, assert_well_formed, rows, stackparse

import spacy_stackparse
from spacy_stackparse import InputError
from spacy_stackparse.languages import LANGUAGES
from spacy_stackparse.loading import bundled_names, load_model, spacy_language

FRENCH = "Les enfants sont allés au marché. Ils y ont acheté des pommes."
needs_weights = pytest.mark.skipif("xx" not in bundled_names(), reason="xx hasn't been built")


@pytest.fixture(scope="module")
def load():
    """The real pipeline, which needs its transformer."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("HF_HUB_OFFLINE", raising=False)
        patch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
        try:
            loaded = {"fr": spacy_stackparse.load("fr")}
        except InputError as error:
            if "Can't get the transformer" not in str(error) or os.environ.get("CI"):
                raise
            pytest.skip("the Hugging Face hub can't be reached, and its cache lacks XLM-R")
    return lambda name: loaded.get(name) or spacy_stackparse.load(name)


@needs_weights
def test_it_is_small_and_has_a_card():
    folder = spacy_stackparse.model_path("xx")
    assert sum(p.stat().st_size for p in folder.rglob("*") if p.is_file()) <= 20_000_000
    assert folder.with_suffix(".md").read_text("utf-8")
    config = spacy.util.load_config(folder / "config.cfg")
    assert config["components"]["stack_encoder"]["model"]["treebanks"] == ["xx", *LANGUAGES]


def test_a_language_has_spacys_class_where_there_is_one():
    classes = {code: spacy.util.get_lang_class(spacy_language(code)).lang for code in LANGUAGES}
    assert {c: lang for c, lang in classes.items() if c != lang} == {
        "be": "xx",
        "cy": "xx",
        "no": "nb",
    }


@needs_weights
def test_a_language_has_no_folder_and_an_unknown_one_is_pointed_to_xx():
    with pytest.raises(InputError, match=r"load\('fr'\)"):
        spacy_stackparse.model_path("fr")
    assert "xx takes any language" in stackparse("parse", "--model", "hu", input="a", fails=True)


@pytest.mark.parametrize("name", ["fr", "xx"])
def test_without_the_weights_it_says_how_to_build_them(name, monkeypatch):
    monkeypatch.setattr("spacy_stackparse.loading.bundled_names", lambda: ["de", "en"])
    for function in (spacy_stackparse.load, spacy_stackparse.model_path, load_model):
        with pytest.raises(
            InputError, match=rf"'{name}' is bundled.*languages.md.*ones: de, en\.$"
        ):
            function(name)


def test_a_users_folder_wins_over_a_new_name(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    toy.to_disk("nl")
    assert load_model("nl").lang == "en"


@needs_weights
def test_french(load, tmp_path):
    nlp = load("fr")
    doc = nlp(FRENCH)
    assert_well_formed(doc)
    assert (nlp.lang, nlp.meta["lang"], doc[0].is_stop) == ("fr", "fr", True)
    first, _ = doc.sents
    assert [t.lemma_ for t in first] == ["le", "enfant", "être", "aller", "à", "le", "marché", "."]
    assert (first.root.text, doc[1].dep_, doc[1].morph.get("Number")) == (
        "allés",
        "nsubj",
        ["Plur"],
    )
    assert "Les enfants" in [chunk.text for chunk in doc.noun_chunks]
    assert 0.8 < doc[1]._.head_confidence <= 1
    assert [analysis(d) for d in nlp.pipe(["Oui.", FRENCH])][1] == analysis(doc)
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy.lang == "fr" and analysis(copy(FRENCH)) == analysis(doc)


@needs_weights
def test_the_command_writes_valid_trees_with_multiword_tokens(load, tmp_path):
    output = stackparse("parse", "--model", "fr", input=FRENCH)
    assert "5-6\tau\t" in output and rows(output)
    assert_valid_ud(output, tmp_path)


@needs_weights
@pytest.mark.parametrize(
    "name, text, words, root",
    [
        ("ja", "私は毎朝パンを食べます。", "私 は 毎朝 パン を 食べ ます 。", "食べ"),
        ("nb", "Hunden spiste maten.", "Hunden spiste maten .", "spiste"),
        ("xx", "A kutya megette az almát.", "A kutya megette az almát .", "megette"),
    ],
)
def test_other_languages_seen_or_not(load, name, text, words, root):
    doc = load(name)(text)
    assert " ".join(token.text for token in doc) == words and doc[:].root.text == root
