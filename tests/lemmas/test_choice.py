"""What is learned from a user's treebank, with a stand-in for the network."""

import pytest

from spacy_stackparse.errors import InputError
from spacy_stackparse.lemmas.choice import Chooser, Guesses
from spacy_stackparse.lemmas.dictionary import Dictionary
from spacy_stackparse.lemmas.treebank import Treebank, learn_treebank
from spacy_stackparse.lemmas.word import TaggedWord

PLURAL, SINGULAR, PAST = ("NOUN", "Number=Plur"), ("NOUN", "Number=Sing"), ("VERB", "Tense=Past")
FRENCH = {
    PLURAL: "chats=chat chiens=chien maisons=maison journaux=journal livres=livre jardins=jardin",
    PAST: "mangea=manger chanta=chanter finit=finir vint=venir parlait=parler",
    ("VERB", "Person=1"): "suis=suivre suis=suivre",
    ("AUX", "Person=1"): "suis=être suis=être",
}


def chooser(language, words):
    counts = {}
    for tags, pairs in words.items():
        for form, lemma in (pair.split("=") for pair in pairs.split()):
            pair = TaggedWord(form, *tags), lemma
            counts[pair] = counts.get(pair, 0) + 1
    dictionary = Dictionary.for_setting(True, language)
    saved = learn_treebank(counts, dictionary).to_bytes()
    return Chooser(Treebank.from_bytes(saved), dictionary, top_k=3)


def lemma(chooser, form, tags, *guesses):
    return chooser.lemma(
        TaggedWord(form, *tags), Guesses(guesses[0], 1, lambda count: guesses[:count])
    )


def test_the_dictionary_serves_another_language():
    french = chooser("fr", FRENCH)
    assert lemma(french, "chevaux", PLURAL, "chevau") == "cheval"
    assert lemma(french, "burent", PAST, "burer") == "boire"
    assert lemma(french, "zorglubs", PLURAL, "zorglub") == "zorglub"


def test_the_treebank_tells_word_classes_apart():
    french = chooser("fr", FRENCH)
    assert lemma(french, "suis", ("VERB", "Person=1"), "suir") == "suivre"
    assert lemma(french, "suis", ("AUX", "Person=1"), "suir") == "être"


def test_the_dictionary_is_not_asked_to_change_what_the_treebank_leaves():
    singulars = "meeting=meeting drawing=drawing painting=painting saw=saw feeling=feeling"
    english = chooser("en", {SINGULAR: singulars, PLURAL: "dogs=dog cats=cat boxes=box"})
    assert lemma(english, "walking", SINGULAR, "walking") == "walking"
    assert lemma(english, "ladies", PLURAL, "ladie") == "lady"


def test_a_treebanks_own_marks_are_kept():
    english = chooser("en", {PLURAL: "dogs=dog cats=cat boxes=box"})
    assert lemma(english, "doghouses", PLURAL, "dog#house") == "dog#house"


def test_without_a_dictionary_a_known_lemma_is_preferred():
    afrikaans = chooser("af", {SINGULAR: "kat=kat", PLURAL: "honde=hond"})
    assert lemma(afrikaans, "katte", PLURAL, "katt", "kat") == "kat"
    assert lemma(afrikaans, "boeke", PLURAL, "boek", "boe") == "boek"


def test_a_pipeline_that_remembers_no_treebank_gives_real_words():
    old = Chooser(Treebank(), Dictionary("en"), top_k=3)
    assert lemma(old, "fought", (), "fougeh") == "fight"
    assert lemma(old, "meeting", (), "meeting", "meet") == "meeting"


def test_the_setting():
    assert Dictionary.for_setting(True, "hr").language == "hbs"
    assert Dictionary.for_setting("nn", "nb").language == "nn"
    assert Dictionary.for_setting(False, "en").language is None
    with pytest.raises(InputError, match="no dictionary for 'af'"):
        Dictionary.for_setting("af", "en")
