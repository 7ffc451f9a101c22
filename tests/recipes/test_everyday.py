"""The edits that give the English student and splitter the kinds of text that treebanks lack."""

import random

import everyday
import pytest
import spacy
import train_splitter
from spacy.symbols import NOUN, VERB
from train_splitter import CONTINUES, OPENS, Row

from spacy_stackparse.corpus.sentence import NO_SPACE, Sentence, Word


def sentence(*rows):
    """A form that ends in ~ has no space after it."""
    words = []
    for form, lemma, upos, xpos, head, deprel in map(str.split, rows):
        feats = {"NN": "Number=Sing", "VBD": "Tense=Past|VerbForm=Fin"}.get(xpos, "_")
        misc = NO_SPACE if form.endswith("~") else "_"
        words.append(Word(form.rstrip("~"), lemma, upos, xpos, feats, int(head), deprel, misc=misc))
    return Sentence(words)


def arcs(made):
    return [(word.form, word.head, word.deprel) for word in made.words]


@pytest.fixture
def statement(monkeypatch):
    monkeypatch.setattr(random, "random", lambda: 0.65)
    return sentence(
        "Then then ADV RB 4 advmod",
        "the the DET DT 3 det",
        "upload upload NOUN NN 4 nsubj",
        "crashed crash VERB VBD 0 root",
        "the the DET DT 6 det",
        "server~ server NOUN NN 4 obj",
        ". . PUNCT . 4 punct",
    )


def test_a_statement_gives_a_report_and_a_headline(statement):
    (clause,) = everyday.clauses(statement)
    report = everyday.report(clause, everyday.Homographs([statement]))
    assert arcs(report) == [("Upload", 2, "nsubj"), ("crashes", 0, "root"), ("server", 2, "obj")]
    assert report.words[1].xpos == "VBZ"
    assert everyday.headline(clause).text() == "Upload Crashes Server"
    assert clause.text() == "upload crashed the server"


def test_a_numbered_noun_stays_the_subject(statement):
    _, noun, sign, number, verb, *_ = arcs(everyday.numbered(statement))
    assert (noun, sign, number[1:], verb[1]) == (
        ("upload", 5, "nsubj"),
        ("#", 2, "flat"),
        (3, "flat"),
        0,
    )


def test_a_tree_follows_spacys_tokens_where_they_join_and_where_they_cut(statement):
    tokenizer = spacy.blank("en").tokenizer
    gold = sentence(
        "COVID~ COVID PROPN NNP 4 compound",
        "-~ - PUNCT HYPH 1 punct",
        "19 19 NUM CD 1 flat",
        "e-mails e-mail NOUN NNS 0 root",
    )
    assert arcs(everyday.with_spacys_tokens(gold, tokenizer)) == [
        ("COVID-19", 4, "compound"),
        ("e", 4, "compound"),
        ("-", 4, "punct"),
        ("mails", 0, "root"),
    ]
    assert everyday.with_spacys_tokens(statement, tokenizer) is None


ROWS = [
    Row("Add", True, OPENS, VERB),
    Row("protein", False, CONTINUES, NOUN),
    Row(".", True, CONTINUES, 0),
    Row('"', False, OPENS, 0),
    Row("Stir", False, CONTINUES, VERB),
    Row('"', False, CONTINUES, 0),
]


def test_a_transcript_keeps_the_start_of_a_sentence_whose_quote_it_drops():
    found = [row[:3] for row in train_splitter.transcribed(ROWS)]
    assert found == [("add", True, OPENS), ("protein", True, CONTINUES), ("stir", True, OPENS)]


def test_a_nouns_letter_takes_the_place_of_the_period():
    _, noun, letter, following, *_ = train_splitter.with_letters(ROWS)
    assert noun.spaced and letter.form[0].isupper() and letter.form[1:] == "."
    assert following.start == OPENS
