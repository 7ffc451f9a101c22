"""Short texts that treebanks lack, each kind beside its opposite."""

import pytest


@pytest.mark.parametrize(
    "text, word_class",
    [
        ("Upload hangs on large files", "NOUN"),
        ("Handle broke after a week", "NOUN"),
        ("Contact details", "NOUN"),
        ("Upload your photo", "VERB"),
        ("Handle empty files", "VERB"),
        ("Contact us", "VERB"),
    ],
)
def test_reports_and_headings_are_told_from_commands(english, text, word_class):
    assert english(text)[0].pos_ == word_class


def test_a_headlines_verb_is_its_root_and_loses_its_capital(english):
    (sentence,) = english("Google Faces Antitrust Fine").sents
    assert (sentence.root.pos_, sentence.root.lemma_) == ("VERB", "face")


def test_a_numbered_thing_is_the_subject(english):
    doc = english("Ticket #551 was closed")
    assert [token.text for token in doc if token.dep_.startswith("nsubj")] == ["Ticket"]
    assert "MONEY" not in [entity.label_ for entity in doc.ents]


def test_each_species_is_a_chunk(english):
    chunks = english("We cultured E. coli and S. aureus overnight.").noun_chunks
    assert [chunk.text for chunk in chunks] == ["We", "E. coli", "S. aureus"]
