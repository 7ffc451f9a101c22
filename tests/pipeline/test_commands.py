"""Commands whose first word could be a noun, and noun phrases that start alike."""

import pytest

import spacy_stackparse


@pytest.mark.parametrize("text", ["Save changes", "Call mom", "Order pizza", "Fix typo in README"])
def test_a_terse_english_command_has_a_verb_and_an_object(english, text):
    verb, noun, *_ = english(text)
    assert (verb.tag_, verb.morph.get("Mood"), verb.dep_) == ("VB", ["Imp"], "ROOT")
    assert (noun.dep_, noun.head) == ("obj", verb)


@pytest.mark.parametrize("text", ["Climate change", "Book review", "Price list", "Change is hard."])
def test_an_english_noun_stays_one(english, text):
    assert english(text)[0].pos_ == "NOUN"


def test_german():
    first_tags = {
        "Ruf mich morgen an": "VVIMP",
        "Kauf Milch": "VVIMP",
        "Kauf eines Hauses": "NN",
        "Schlaf ist wichtig.": "NN",
        "Komme gleich.": "VVFIN",
        "Freue mich schon!": "VVFIN",
    }
    docs = spacy_stackparse.load("de").pipe(first_tags)
    assert {doc.text: doc[0].tag_ for doc in docs} == first_tags
