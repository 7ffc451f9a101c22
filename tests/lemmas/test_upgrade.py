"""The tables that 0.2.0's `stack_lemmatizer` saved."""

import json
import lzma

from spacy_stackparse.lemmas.dictionary import Dictionary
from spacy_stackparse.lemmas.ranking import Guess, Ranker
from spacy_stackparse.lemmas.sources import Sources
from spacy_stackparse.lemmas.treebank import Treebank
from spacy_stackparse.lemmas.word import TaggedWord

SAVED = {
    "lemmas": {"NOUN": {"häuser": "5^ aus"}, "VERB": {"lay": "2 ie\u00000 "}},
    "by_fine_tag": {"VERB lay": {"Tense=Pres": "lay"}},
    "habits": {
        "VERB": {"inflected": {"": 0.5, "Tense=Past": 1}, "right": {"": 0.9}, "compounds": 0.2}
    },
    "corrects_typos": True,
    "tags": ["VBD"],
}


def test_they_keep_their_lemmas_and_habits_and_can_be_saved_again():
    opened = Treebank.from_bytes(lzma.compress(json.dumps(SAVED).encode()))
    assert Treebank.from_bytes(opened.to_bytes()) == opened and opened.tags == ["VBD"]
    assert {lemma for _, lemma in opened.counts} == {"Haus", "lie", "lay"}
    sources = Sources(opened, Dictionary(None))
    words = [TaggedWord("lay", "VERB", tag) for tag in ("Tense=Past", "Tense=Pres")]
    assert [Ranker(sources).lemma(word, Guess(None, 0)) for word in words] == ["lie", "lay"]
    assert sources.trust("form", "VERB", "Tense=Past") == 0
    assert [sources.trust(name, "VERB") for name in ("entry", "compound")] == [0.9, 0.2]


def test_a_german_contraction_that_they_lack_gets_its_prepositions_lemma():
    saved = SAVED | {"lemmas": {"ADP": {"zu": "0 ", "in": "0 "}}}
    opened = Treebank.from_bytes(lzma.compress(json.dumps(saved).encode()))
    ranker = Ranker(Sources(opened, Dictionary("de")))

    def lemma(form, features, guess):
        word = TaggedWord(form, "ADP", features)
        return ranker.settled(word) or ranker.lemma(word, Guess(guess, 0))

    fused = "Case=Dat|Definite=Def|PronType=Art"
    assert [lemma("zum", fused, "zu"), lemma("Im", fused, "in")] == ["zu", "in"]
    assert lemma("inmitten", "", "inmitt") == "inmitten"
