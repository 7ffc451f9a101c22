from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

import spacy_stackparse
from spacy_stackparse.pipeline import lemmatizer as module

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
    "Wir meinen, dass er nichts tut.": "meinen=meinen tut=tun",
    "Sie prüft die Drohnenverträge.": "Drohnenverträge=Drohnenvertrag",
    "Die bestellten Wa\u00adren liegen bei Frau Vogel.": "bestellten=bestellt Wa\u00adren=Ware",
}


@pytest.fixture(scope="module")
def german():
    return spacy_stackparse.load("de", exclude=["stack_parser"])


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
