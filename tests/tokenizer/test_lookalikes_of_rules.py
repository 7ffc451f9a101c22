"""Texts that resemble what a rule is for, and what the rules must still catch beside them."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_stackparse
from spacy_stackparse import InputError


@pytest.fixture(scope="module")
def pipelines(english):
    return {"en": english, "de": spacy_stackparse.load("de")}


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "It was hot and we sat. |20 minutes passed."),
        ("en", "He said no. |20 minutes later he left."),
        ("en", "Download the app. |2 million people use it."),
        ("en", "It took the no. 1 spot, as art. 5 of the rules allows."),
        ("en", "It costs 20€. |We paid."),
        ("de", "Das kostet 9,99€. |Wir zahlen."),
        ("en", "It was founded in 1911.[4] |It grew by 5%.[1][2] |Then it fell."),
        ("de", "Er starb 1911.[3] |Sie lebte."),
        ("de", "Beethovens 9. Sinfonie ist lang."),
        ("de", "Das steht auf Seite 14. |Details folgen später."),
        ("en", "Yesterday I had a long talk with my good old friend\nMary about it."),
        ("en", "To do\n|- call Ann"),
        ("en", "Shopping list:\n|- eggs\n|- milk\n|* two apples"),
        ("en", "We live on Elm Dr. |The house is red."),
    ],
)
def test_sentences(lang, marked, pipelines):
    doc = pipelines[lang](marked.replace("|", ""))
    assert [s.text.strip() for s in doc.sents] == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize(
    ("lang", "text", "tokens"),
    [
        ("en", "in 1911.[4][5]", "in 1911 . [ 4 ] [ 5 ]"),
        ("en", "for 20€.", "for 20 € ."),
        ("de", "Müllers 100. Tor", "Müllers 100. Tor"),
        ("de", "Anleitung\n1. Deckel öffnen", "Anleitung 1. Deckel öffnen"),
    ],
)
def test_tokens(lang, text, tokens, pipelines):
    assert [t.text for t in pipelines[lang].make_doc(text) if not t.is_space] == tokens.split()


def test_a_special_case_wins_wherever_it_stands():
    nlp = spacy_stackparse.load("de")
    for word in ("A—B", "14."):
        nlp.tokenizer.add_special_case(word, [{"ORTH": word}])
    tokens = [token.text for token in nlp.make_doc("siehe\nA—B (A—B) A—B; Seite 14. Der")]
    assert (tokens.count("A—B"), tokens.count("14.")) == (3, 1)


PARTS = [
    "Hello there",
    "2020. Annual report",
    '"Stop!" Ann',
    "said nothing",
    "Route 9",
    ". Go",
    'a"',
]


@given(st.lists(st.sampled_from(PARTS), min_size=2, max_size=5))
def test_no_rule_reads_the_next_text_of_the_batch(english, texts):
    def starts(doc):
        return [token.is_sent_start for token in doc]

    assert list(map(starts, english.pipe(texts))) == [starts(english(text)) for text in texts]


def test_names_and_odd_spellings_keep_their_form(pipelines):
    doc = pipelines["en"]("Jeff Sessions and Ms. Chambers met two Americans.")
    assert [doc[i].lemma_ for i in (1, 4, 7)] == ["Sessions", "Chambers", "American"]
    assert pipelines["de"]("Die Strasse ist lang.")[1].lemma_ == "Strasse"


def test_chunks_of_firms_and_amounts(english):
    chunks = [
        chunk.text for chunk in english("She paid $5 million to Marks & Spencer.").noun_chunks
    ]
    assert chunks == ["She", "$5 million", "Marks & Spencer"]


def test_a_tree_in_two_schemes_is_refused(english):
    doc = english("She sat on the mat and Ann ate the cake.")
    doc[2].dep_ = "prep"
    with pytest.raises(InputError, match="both spaCy's labels and UD's"):
        spacy.blank("en").add_pipe("stack_clearnlp")(doc)
