from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

import spacy_stackparse
from spacy_stackparse.pipeline import lemmatizing as module

ENGLISH = {
    "He denied it. They fought and scored.": "denied=deny fought=fight scored=score",
    "The thieves swore and shook the leaves.": "thieves=thief swore=swear shook=shake leaves=leaf",
    "She was singing while the wolves howled.": "was=be singing=sing wolves=wolf howled=howl",
    "He wound the rope and dressed the wounds.": "wound=wind wounds=wound",
    "They found a box, and founded a club.": "found=find founded=found",
    "We are meeting after the meetings.": "meeting=meet meetings=meeting",
    "She unfriended him for doomscrolling.": "unfriended=unfriend",
    "The criteria are strict.": "criteria=criterion",
    "It is our responsability.": "responsability=responsibility",
    "It was sooooo goooood.": "sooooo=so goooood=good",
    "See http://example.org/Cats/Toys now.": "http://example.org/Cats/Toys=http://example.org/Cats/Toys",
    "Try www.example.com/Dogs today.": "www.example.com/Dogs=www.example.com/Dogs",
    "Tiger Woods met Rose in Leeds.": "Woods=Woods Rose=Rose Leeds=Leeds",
    "AI is everywhere, even in my iPhone.": "AI=AI iPhone=iPhone",
    "We don’t know, and they’ve left.": "n’t=not ’ve=have left=leave",
    "The ﬂies are sleep\u200bing in cafe\u0301s.": "ﬂies=fly sleep\u200bing=sleep cafe\u0301s=café",
    "The 𝐜𝐚𝐭𝐬 need 2 m² each.": "𝐜𝐚𝐭𝐬=cat m²=m²",
}
GERMAN = {
    "Du bist müde, und er darf schlafen.": "bist=sein müde=müde darf=dürfen",
    "Die Mütter haben die Äpfel gefunden.": "Mütter=Mutter Äpfel=Apfel gefunden=finden",
    "Er rechnet damit, und das gefällt mir.": "rechnet=rechnen gefällt=gefallen",
    "Er ist abgefahren, ohne sich umzudrehen.": "abgefahren=abfahren umzudrehen=umdrehen",
    "Die Flüsse flossen aus der Quelle.": "Flüsse=Fluss flossen=fließen Quelle=Quelle",
    "Ich hab's gesehen.": "hab's=hab's",
    "Wir meinen, dass er nichts tut.": "meinen=meinen tut=tun",
    "Sie prüft die Drohnenverträge.": "Drohnenverträge=Drohnenvertrag",
    "Die bestellten Wa\u00adren liegen bei Frau Vogel.": "bestellten=bestellt Wa\u00adren=Ware",
}


@pytest.fixture(scope="module")
def german():
    return spacy_stackparse.load("de", exclude=["stack_parser"])


def tagged(nlp, form, pos, features):
    doc = Doc(nlp.vocab, words=[form], pos=[pos], morphs=[features])
    return nlp.get_pipe("stack_encoder")(doc)


def check(nlp, text, expected):
    doc, pairs = nlp(text), dict(pair.split("=") for pair in expected.split(" "))
    assert doc.text == text
    assert {token.text: token.lemma_ for token in doc if token.text in pairs} == pairs


@pytest.mark.parametrize(("text", "expected"), ENGLISH.items())
def test_english(english, text, expected):
    check(english, text, expected)


@pytest.mark.parametrize(("text", "expected"), GERMAN.items())
def test_german(german, text, expected):
    check(german, text, expected)


def test_without_tags():
    order = ["stack_splitter", "stack_encoder", "lemmatizer", "stack_tagger", "stack_parser"]
    nlp = spacy_stackparse.load("en", config={"nlp.pipeline": order}, exclude=["stack_parser"])
    expected = "Woods=Woods denied=deny fought=fight scored=score"
    check(nlp, "Tiger Woods denied it. They fought and scored.", expected)
    nlp.remove_pipe("stack_tagger")
    check(nlp, "Tiger Woods denied it. They fought and scored.", expected)


def test_the_cache_is_bounded_and_changes_no_lemma(english, monkeypatch):
    def lemmas(text):
        return [token.lemma_ for token in english(text)]

    lemmatizer, texts = english.get_pipe("lemmatizer"), [*ENGLISH, "a \n\n b", ""]
    warm = list(map(lemmas, texts))
    monkeypatch.setattr(module, "_CACHE_SIZE", 5)
    monkeypatch.setattr(lemmatizer, "_cache", {})
    assert list(map(lemmas, texts[::-1]))[::-1] == warm
    assert len(lemmatizer._cache) < 30
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lemmas, texts * 2)) == warm * 2


@pytest.mark.parametrize("first", [[], [("went", "go")]], ids=["best tree", "next tree"])
def test_the_cache_hides_no_guess_that_depends_on_the_context(english, monkeypatch, first):
    """The same word with the same tags, for which the network prefers one tree and then another."""
    lemmatizer, found = english.get_pipe("lemmatizer"), []
    monkeypatch.setattr(lemmatizer, "_cache", {})
    for example in ("walked", "walk"), ("baked", "bake"):
        scores = np.zeros((1, len(lemmatizer.labels)))
        for rank, pair in enumerate([*first, example]):
            scores[0, lemmatizer.labels.index(lemmatizer.trees.add(*pair))] = 9 - rank
        monkeypatch.setattr(lemmatizer, "_scores", lambda *_, s=scores: [s, np.zeros((1, 4))])
        found.append(lemmatizer(tagged(english, "glorped", "VERB", "Tense=Past"))[0].lemma_)
    assert found == ["glorp", "glorpe"]


def test_the_network_is_asked_only_about_unsettled_words(english, monkeypatch):
    lemmatizer, asked = english.get_pipe("lemmatizer"), []
    scores = lemmatizer._scores

    def recorded(docs, places):
        asked.extend(docs[row][i].text for row, i in places)
        return scores(docs, places)

    monkeypatch.setattr(lemmatizer, "_scores", recorded)
    texts = ["The cats were looking at Anna.", "She's left, and he glorped."]
    docs = list(english.pipe(texts))
    assert "glorped" in asked and not {token.text for token in docs[0]} & set(asked)
    assert [t.lemma_ for t in docs[1]] == [t.lemma_ for t in english(texts[1])]


@pytest.mark.parametrize(
    ("pos", "features", "expected"),
    [
        ("NOUN", "Number=Plur", "ms=ms ns=ns https=https ml=ml dui=dui TVs=TV ads=ad lbs=lb"),
        ("NOUN", "Number=Sing", "OG=OG dui=dui masse=masse km=km diss=diss"),
        ("PROPN", "Number=Sing", "OG=OG Og=Og ios=ios Halts=Halts"),
        ("VERB", "Number=Sing|Person=3", "Unveils=unveil Halts=halt Is=be"),
        ("PUNCT", "", "—=— …=… -=-"),
    ],
)
def test_a_word_becomes_no_other_word_and_a_verb_no_name(english, pos, features, expected):
    for form, lemma in (pair.split("=") for pair in expected.split()):
        doc = english.get_pipe("lemmatizer")(tagged(english, form, pos, features))
        assert doc[0].lemma_ == lemma


def test_a_lexicon_wins_and_is_saved(tmp_path):
    nlp = spacy_stackparse.load("en", exclude=["stack_parser"])
    text = "The Mice saw the saw, and US troops told us."
    nlp(text)
    lemmatizer = nlp.get_pipe("lemmatizer")
    lemmatizer.add_lexicon([("mice", "rodent"), ("saw", "VBD", "spot"), ("US", None, "USA")])
    expected = "the rodent spot the saw , and USA troops tell we .".split()
    assert [token.lemma_ for token in nlp(text)] == expected
    nlp.to_disk(tmp_path)
    again = spacy.load(tmp_path)
    assert [token.lemma_ for token in again(text)] == expected
    saved = lemmatizer.to_bytes()
    again.get_pipe("lemmatizer").add_lexicon({"told": "say"})
    assert again(text)[9].lemma_ == "say"
    again.get_pipe("lemmatizer").from_bytes(saved)
    assert [token.lemma_ for token in again(text)] == expected


def test_a_german_contraction_has_the_lemma_of_its_preposition():
    doc = spacy_stackparse.load("de")("Ich gehe zum Arzt im Haus am See.")
    assert [doc[i].lemma_ for i in (2, 4, 6)] == ["zu", "in", "an"]
