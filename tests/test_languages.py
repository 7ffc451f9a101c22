import os
import pickle
import warnings
from functools import partial
from types import SimpleNamespace

import pytest
import spacy
import srsly
from helpers import analysis, assert_valid_ud, assert_well_formed, asset, rows, stackparse
from spacy.tokens import Doc

import spacy_stackparse
from spacy_stackparse import InputError
from spacy_stackparse.batch.languages import noticing_other_language, with_languages
from spacy_stackparse.corpus.text import Text
from spacy_stackparse.errors import InputWarning
from spacy_stackparse.languages import LANGUAGES
from spacy_stackparse.loading import spacy_language
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.training.adaptation.contractions import add_contractions

FRENCH = "Les enfants sont allés au marché. Ils y ont acheté des pommes."


@pytest.fixture(scope="module")
def load():
    """The real pipeline, which needs its transformer."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("HF_HUB_OFFLINE", raising=False)
        patch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
        try:
            loaded = {name: spacy_stackparse.load(name) for name in ("fr", "xx")}
        except InputError as error:
            if "Can't get the transformer" not in str(error) or os.environ.get("CI"):
                raise
            pytest.skip("the Hugging Face hub can't be reached, and its cache lacks XLM-R")
    return lambda name: loaded.get(name) or spacy_stackparse.load(name)


def test_it_is_small_and_has_a_card():
    folder = spacy_stackparse.model_path("xx")
    assert sum(p.stat().st_size for p in folder.rglob("*") if p.is_file()) <= 25_000_000
    assert folder.with_suffix(".md").read_text("utf-8")
    config = spacy.util.load_config(folder / "config.cfg")
    assert config["components"]["stack_encoder"]["model"]["treebanks"] == ["xx", *LANGUAGES]


def test_the_network_is_told_the_language(load):
    settings = load("fr").config.interpolate()["components"]["stack_encoder"]["model"]
    assert settings["treebank"] == "fr"


def test_the_tokenizer_is_told_the_language(load):
    assert load("fr").make_doc("Where is it?")._.language == "fr"
    folder, others = spacy_stackparse.model_path("xx"), load("fr").pipe_names
    assert spacy.load(folder, exclude=others, config={"nlp.lang": "fr"}).tokenizer.language == "fr"
    assert spacy_stackparse.load("cy", exclude=others).tokenizer.language == "cy"


def test_short_sentences(load):
    docs = load("fr").pipe(["Elle dort", "Le chat dort.", "Ferme la porte."])
    assert [doc[:].root.text for doc in docs] == ["dort", "dort", "Ferme"]
    assert [token.pos_ for token in load("fr")("Il pleut")] == ["PRON", "VERB"]


def test_it_is_accurate_on_raw_text_whose_language_it_is_not_told(load, file):
    sentences = asset("de_gsd-ud-test.conllu").read_text("utf-8").split("\n\n")[::16]
    gold = file("gold.conllu", "\n\n".join(filter(None, sentences)) + "\n\n")
    scores = srsly.json_loads(stackparse("evaluate", gold, "-m", "xx", "--raw", "--json"))
    floors = {"words": 98, "upos": 92, "lemmas": 95, "las": 76}
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}


def test_a_language_has_spacys_class_where_there_is_one():
    classes = {code: spacy.util.get_lang_class(spacy_language(code)).lang for code in LANGUAGES}
    assert {c: lang for c, lang in classes.items() if c != lang} == {
        "be": "xx",
        "cy": "xx",
        "no": "nb",
    }


def test_a_language_has_no_folder_and_an_unknown_one_is_pointed_to_xx():
    with pytest.raises(InputError, match=r"load\('fr'\)"):
        spacy_stackparse.model_path("fr")
    assert "xx takes any language" in stackparse("parse", "--model", "hu", input="a", fails=True)


def test_french(load, tmp_path):
    nlp = load("fr")
    doc = nlp(FRENCH)
    assert_well_formed(doc)
    assert (nlp.lang, nlp.meta["lang"], doc[0].is_stop) == ("fr", "fr", True)
    assert not doc.has_annotation("TAG")
    first, _ = doc.sents
    assert [t.lemma_ for t in first] == ["le", "enfant", "être", "aller", "à", "marché", "."]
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


def test_the_command_writes_valid_trees_with_multiword_tokens(load, tmp_path):
    output = stackparse("parse", "--model", "fr", input=FRENCH)
    assert "5-6\tau\t" in output and rows(output)
    assert_valid_ud(output, tmp_path)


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


def test_each_languages_lemmatizer_gives_its_commonest_words_a_lemma_that_it_has_seen(load):
    lemmatizer = load("fr").get_pipe("lemmatizer")
    for language in LANGUAGES:
        counts = lemmatizer._unpack(language).counts
        commonest = sorted(counts, key=counts.get)[-20:]
        lemma_of = lemmatizer._ranker(language).lemma
        assert all((word, lemma_of(word)) in counts for word, _ in commonest), language


def test_one_common_word_does_not_make_a_text_a_known_language(load):
    doc = load("xx")("A kutya a kertben ugat, és a macska a házban alszik.")
    assert [token.lemma_ for token in doc] == [token.lower_ for token in doc]


def test_a_recognised_text_gets_the_analysis_of_its_language(load):
    def labels(doc):
        return [(t.text, t.lemma_, t.pos_, str(t.morph), t.head.i, t.dep_) for t in doc]

    for text in ("Je t'aime", FRENCH):
        guessed, told = load("xx")(text), load("fr")(text)
        assert labels(guessed) == labels(told)
        assert guessed._.language == told._.language == "fr"
    assert load("xx")(Doc(guessed.vocab, "Yo no lo sé".split()))._.language == "es"
    assert guessed[3:].as_doc(copy_user_data=True)._.language == "fr"


def test_languages_share_their_transformer(load):
    encoders = (load(name).get_pipe("stack_encoder").model for name in ("fr", "xx"))
    first, second = (network_of(encoder.layers[0]).reader for encoder in encoders)
    assert first is second
    first, second = (network_of(load(name).get_pipe("stack_parser").model) for name in ("fr", "xx"))
    assert first._stored() is second._stored()


def test_a_noun_has_no_mood(load):
    names = load("fr").get_pipe("stack_tagger").cfg["features_of_language"]
    assert "Mood" in names["es"]["VERB"] and "Mood" not in names["es"]["NOUN"]
    assert not any(token.morph for token in load("xx")("Tôi không biết anh ấy đang ở đâu."))


@pytest.fixture
def parse(load, monkeypatch):
    """The command, with the pipelines that are loaded already."""
    monkeypatch.setattr("spacy_stackparse.batch.pipeline_choice.load_model", load)
    return partial(stackparse, "parse")


@pytest.mark.parametrize(
    "format, mark",
    [
        ("conllu", "# language = fr\n"),
        ("jsonl", '"language": "fr"'),
        ("csv", "\nfr,1,"),
        ("vertical", '<s language="fr">'),
        ("html", ' lang="fr"'),
        ("tree", "[fr]"),
    ],
)
def test_the_output_names_the_language(parse, format, mark):
    assert mark in parse("--model", "xx", "--to", format, input=FRENCH)


def test_a_column_gives_each_record_its_language(parse, file):
    table = file("a.csv", f"text,language\nNo,it\nNo,pt-BR\n{FRENCH},\n")
    output = parse(table, "--lang-column", "language", "--to", "jsonl")
    records = map(srsly.json_loads, output.splitlines())
    assert [(r["language"], r.get("parsed_language")) for r in records] == [
        ("it", None),
        ("pt-BR", "pt"),
        ("", "fr"),
    ]
    assert "There are: language" in parse(table, "--lang-column", "tongue", fails=True)


def test_a_cell_that_names_no_language_leaves_it_to_the_guess(load):
    texts = [Text(FRENCH, "a.csv", 1, meta={"lang": code}) for code in ("xx", " ", "French", "fr")]
    with pytest.warns(InputWarning, match="'French' .* is ignored") as notices:
        told = [text.language for text in with_languages(load("xx"), texts, "lang")]
    assert told == [None, None, None, "fr"] and len(notices) == 1


def test_given_words_are_read_in_the_language_that_their_comment_names(parse, file):
    words = "".join(f"{i}\t{w}" + "\t_" * 8 + "\n" for i, w in enumerate(FRENCH.split()[:4], 1))
    path = file("a.conllu", f"# language = it\n{words}\n")
    as_named, as_french = (parse(path, "--model", name) for name in ("xx", "fr"))
    assert "# language = it\n" in as_named and "parsed_language" not in as_named
    assert "# language = it\n# parsed_language = fr\n" in as_french
    assert rows(as_named) != rows(as_french)
    again = parse(file("b.conllu", as_french), "--model", "xx")
    assert again == as_named


def test_text_in_another_language_gets_one_notice(english):
    texts = [Text(FRENCH, "a.txt", line) for line in range(200)]
    with pytest.warns(InputWarning, match="--model fr") as notices:
        assert list(noticing_other_language(english, texts)) == texts
    assert len(notices) == 1
    with pytest.raises(InputError, match="--model xx"):
        list(with_languages(english, texts, "language"))
    with warnings.catch_warnings(action="error"):
        list(noticing_other_language(english, [Text("gr8 pics, thx m8, cya 2moro", "a.txt", 1)]))


def test_a_contraction_that_it_splits_in_a_sentence_is_not_called_new(load):
    tokenizer = pickle.loads(pickle.dumps(load("fr").tokenizer))
    assert add_contractions(SimpleNamespace(tokenizer=tokenizer), [tokenizer(FRENCH)]) == []
