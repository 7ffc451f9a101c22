import random

import pytest
import spacy
from helpers import conllu, examples
from spacy.tokens import Span

from spacy_stackparse.training.data import augmenters

SENTENCE = conllu("""
    1 Jürgen Jürgen PROPN NNP Number=Sing 2 nsubj
    2 smiles smile VERB VBZ _ 0 root
    3 -- -- PUNCT : _ 4 punct
    4 :) :) SYM NFP _ 2 discourse _ SpaceAfter=No
    5 . . PUNCT . _ 2 punct
""")


@pytest.mark.parametrize(
    ("augmenter", "is_expected"),
    [
        (augmenters.lower_case(1), lambda words: words[0] == "jürgen"),
        (augmenters.upper_case(1), lambda words: words[1] == "SMILES"),
        (augmenters.title_case(1), lambda words: words[1] == "Smiles"),
        (augmenters.no_diacritics(1), lambda words: words[0] == "Jurgen"),
        (augmenters.no_diacritics(1, spell_out=True), lambda words: words[0] == "Juergen"),
        (augmenters.typos(1, 1), lambda words: words[1] != "smiles" and words[1][0] == "s"),
        (augmenters.stretched_letters(1, 1), lambda words: len(words[1]) > 7),
        (augmenters.no_final_punctuation(1, 1), lambda words: "." not in words),
        (augmenters.varied_punctuation(1), lambda words: {"–", "—", "-"} & set(words)),
        (augmenters.web_tokens(1, 1), lambda words: words[0][0] in "@#" and words[3] > "\u2600"),
    ],
)
def test_the_words_change_and_the_gold_stays_aligned(augmenter, is_expected, file):
    def gold(doc):
        return [
            (t.pos_, t.tag_, str(t.morph), t.dep_, t.head.pos_, t.is_sent_start, t.ent_type_)
            for t in doc
            if t.text != "."
        ]

    random.seed(0)
    nlp = spacy.blank("en")
    (old,) = examples(nlp, file("a.conllu", SENTENCE * 3))
    old.reference.set_ents([Span(old.reference, 5, 6, "PERSON")])
    (new,) = augmenter(nlp, old)
    assert is_expected([token.text for token in new.reference])
    assert new.predicted.text == new.reference.text and gold(new.reference) == gold(old.reference)
    assert len(list(new.predicted.sents)) == 3


def test_level_zero_changes_nothing(file):
    nlp = spacy.blank("en")
    (old,) = examples(nlp, file("a.conllu", SENTENCE))
    assert list(augmenters.upper_case(0)(nlp, old)) == [old]
