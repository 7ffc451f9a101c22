"""What the multilingual recipe makes of an analyser's readings, and of other conventions."""

import pytest
from helpers import ROOT

from spacy_stackparse.corpus.sentence import Sentence, Word

READINGS = {
    "la": ["el det def f sg", "lo prn pro p3 f sg"],
    "cocina": ["cocina n f sg", "cocinar vblex pri p3 sg", "cocinar vblex imp p2 sg"],
    "mi": ["mío det pos sg"],
    "veía": ["ver vblex pii p1 sg", "ver vblex pii p3 sg"],
    "yo": ["yo prn tn p1 sg"],
}


@pytest.fixture(autouse=True)
def scripts(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "recipes/xx/scripts")


def tagged(text):
    from analyser import Reading, Token, prune
    from label_tags import Tagger

    def token(form):
        readings = map(str.split, READINGS[form])
        return Token(form, True, [Reading(a, b, frozenset(tags)) for a, b, *tags in readings])

    prune(tokens := list(map(token, text.split())), "es")
    return [Tagger([]).tag(token, "es") for token in tokens]


def test_only_what_the_context_settles_is_tagged():
    _, clitic, verb = tagged("yo la veía")
    assert (clitic.upos, verb.upos) == ("PRON", "VERB")
    assert verb.feats == "Mood=Ind|Number=Sing|Person=1|Tense=Imp|VerbForm=Fin"
    assert "Person=?" in tagged("la veía")[1].feats
    assert tagged("veía mi cocina")[2].upos == "NOUN"
    assert tagged("veía la cocina")[2].upos == "_"


def test_an_added_treebank_takes_the_function_words_of_the_first():
    from conventions import Conventions

    conventions = Conventions()
    conventions.learn(Sentence([Word("mi", "mi", "AUX", "_", "PronType=Int", 0, "discourse")] * 4))
    particle = Word("mi", "mı", "PART", deprel="aux:q")
    noun = Word("ev", "ev", "NOUN", deprel="obl:tmod")
    conventions.impose(Sentence([particle, noun]))
    assert (particle.upos, particle.lemma, particle.deprel) == ("AUX", "mi", "discourse")
    assert (particle.feats, noun.upos, noun.deprel) == ("PronType=Int", "NOUN", "obl")
