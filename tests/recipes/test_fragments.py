"""A parser that has trained for a few steps finds no verbs, so the recipes' runs make none."""

import fragments
import pytest

import spacy_stackparse


def test_english_statements_give_commands_and_headings(english):
    docs = list(english.pipe(["She updated the list.", "We read the weather report."]))
    texts = list(fragments.command_texts("en", docs))
    assert [text.split()[0] for text in texts] == ["Update", "Read"]
    (heading,) = fragments.headings("en", docs)
    assert [word.form for word in heading.words] == ["Weather", "report"]


@pytest.mark.parametrize(
    "lang, text, tag", [("en", "Update dependencies", "VB"), ("de", "Hol uns ab", "VVIMP")]
)
def test_the_teacher_keeps_the_verb_and_labels_the_rest(lang, text, tag):
    nlp = spacy_stackparse.load(lang)
    (sentence,) = fragments.labelled(nlp, [fragments.command(lang, nlp.make_doc(text))])
    verb, *rest = sentence.words
    assert (verb.upos, verb.xpos, verb.head) == ("VERB", tag, 0)
    assert all(word.head and word.deprel != "nsubj" for word in rest)


def test_a_german_verb_gets_the_stem_of_its_imperative():
    docs = spacy_stackparse.load("de").pipe(["Er gibt ihm das Buch."])
    (text,) = fragments.command_texts("de", docs)
    assert text.startswith(("Gib ", "Geben Sie ")) and "das Buch" in text
