"""What is learned from a user's treebank, with a stand-in for the network."""

from collections import Counter

import pytest
from simplemma.strategies.dictionaries import stream_dictionary_factory

from spacy_stackparse.errors import InputError
from spacy_stackparse.lemmas.dictionary import Dictionary
from spacy_stackparse.lemmas.learning import learn_treebank
from spacy_stackparse.lemmas.ranking import Guess, Ranker
from spacy_stackparse.lemmas.sources import Sources
from spacy_stackparse.lemmas.treebank import Treebank
from spacy_stackparse.lemmas.word import TaggedWord

PLURAL, SINGULAR, PAST = ("NOUN", "Number=Plur"), ("NOUN", "Number=Sing"), ("VERB", "Tense=Past")
FRENCH = {
    PLURAL: "chats=chat chiens=chien maisons=maison journaux=journal livres=livre jardins=jardin",
    PAST: "mangea=manger chanta=chanter finit=finir vint=venir parlait=parler",
    ("VERB", "Person=1"): "suis=suivre suis=suivre",
    ("AUX", "Person=1"): "suis=être suis=être",
}


def counted(words):
    pairs = ((tags, *pair.split("=")) for tags, pairs in words.items() for pair in pairs.split())
    return Counter((TaggedWord(form, *tags), lemma) for tags, form, lemma in pairs)


def ranker(language, words):
    dictionary = Dictionary.for_setting(True, language)
    saved = learn_treebank(counted(words), dictionary).to_bytes()
    return Ranker(Sources(Treebank.from_bytes(saved), dictionary))


def lemma(ranker, form, tags, guess):
    return ranker.lemma(TaggedWord(form, *tags), Guess(guess, 1))


def test_the_dictionary_serves_another_language():
    french = ranker("fr", FRENCH)
    assert lemma(french, "chevaux", PLURAL, "chevau") == "cheval"
    assert lemma(french, "burent", PAST, "burer") == "boire"
    assert lemma(french, "zorglubs", PLURAL, "zorglub") == "zorglub"


def test_the_treebank_tells_word_classes_apart():
    french = ranker("fr", FRENCH)
    assert lemma(french, "suis", ("VERB", "Person=1"), "suir") == "suivre"
    assert lemma(french, "suis", ("AUX", "Person=1"), "suir") == "être"


def test_the_dictionary_is_not_asked_to_change_what_the_treebank_leaves():
    singulars = "meeting=meeting drawing=drawing painting=painting saw=saw feeling=feeling"
    english = ranker("en", {SINGULAR: singulars, PLURAL: "dogs=dog cats=cat boxes=box"})
    assert lemma(english, "walking", SINGULAR, "walking") == "walking"
    assert lemma(english, "ladies", PLURAL, "ladie") == "lady"


def test_a_treebanks_own_marks_are_kept():
    english = ranker("en", {PLURAL: "dogs=dog cats=cat boxes=box"})
    assert lemma(english, "doghouses", PLURAL, "dog#house") == "dog#house"


def test_without_a_dictionary_the_guess_serves_words_that_the_treebank_lacks():
    afrikaans = ranker("af", {SINGULAR: "kat=kat", PLURAL: "honde=hond katte=kat"})
    assert lemma(afrikaans, "katte", PLURAL, "katt") == "kat"
    assert lemma(afrikaans, "boeke", PLURAL, "boek") == "boek"


def test_the_guess_chooses_among_the_treebanks_lemmas():
    english = ranker("en", {("AUX", ""): "'s=be " * 20 + "'s=have"})
    assert [lemma(english, "'s", ("AUX", ""), guess) for guess in ("have", "'")] == ["have", "be"]


def test_a_real_word_does_not_get_the_lemma_of_one_that_it_stood_for():
    english = ranker("en", {("VERB", "Typo=Yes"): "wander=wonder " * 3 + "beleive=believe"})
    assert lemma(english, "wander", ("VERB", ""), "wander") == "wander"
    assert lemma(english, "beleive", ("VERB", ""), "beleive") == "believe"


def test_a_users_words_lose_their_old_lemmas_only_if_they_get_a_new_one():
    treebank = Treebank(counted({PLURAL: "axes=axe axes=axis data=datum"}))
    assert treebank.overrule(Treebank(counted({PLURAL: "axes=axis data=data"}))) == ["data"]
    assert {lemma for _, lemma in treebank.counts} == {"axe", "axis", "data"}


def test_a_pipeline_that_remembers_no_treebank_gives_real_words():
    old = ranker("en", {})
    assert lemma(old, "fought", (), "fougeh") == "fight"
    assert lemma(old, "meeting", (), "meeting") == "meeting"


def test_each_dictionary_is_read_once_however_many_languages_alternate(monkeypatch):
    read = []
    monkeypatch.setattr(stream_dictionary_factory, "StreamMap", lambda c: read.append(c) or {})
    # No other test asks these, so the stand-ins harm none.
    languages = "ast enm gl grc gv ka la lb mk ms se sw".split()
    for word in ("one", "two"):
        assert not any(Dictionary(language).exactly(word) for language in languages)
    assert read == languages


def test_the_setting():
    assert Dictionary.for_setting(True, "hr").language == "hbs"
    assert Dictionary.for_setting("nn", "nb").language == "nn"
    assert Dictionary.for_setting(False, "en").language is None
    with pytest.raises(InputError, match="no dictionary for 'af'"):
        Dictionary.for_setting("af", "en")


@pytest.fixture(scope="module")
def french():
    """With an adverb, and only such verbs as suggest that every one ends in -er."""
    verbs = "chante=chanter mange=manger parle=parler donne=donner allait=aller passe=passer"
    return ranker("fr", {("VERB", ""): verbs, ("ADV", ""): "bien=bien", **FRENCH})


@pytest.mark.parametrize(
    ("form", "word_class", "expected"),
    [
        ("déplaise", "VERB", "déplaire"),
        ("va", "AUX", "aller"),
        ("lave", "VERB", "laver"),  # The dictionary has only the noun.
        ("donne-moi", "VERB", "donne-moi"),
        ("Allons", "ADV", "aller"),
        ("vite", "ADV", "vite"),
        ("zorglubs", "NOUN", "zorglub"),
    ],
)
def test_without_a_network_no_verb_is_invented(french, form, word_class, expected):
    assert french.lemma(TaggedWord(form, word_class)) == expected


def test_verbs_are_guessed_where_no_dictionary_covers_them():
    afrikaans = ranker("af", {PAST: "gewerk=werk geloop=loop gespeel=speel"})
    assert afrikaans.lemma(TaggedWord("gekook", *PAST)) == "kook"


def test_only_a_language_with_a_dotless_i_lowers_a_capital_to_it():
    def lemmas(language, plurals, *forms):
        found = ranker(language, {PLURAL: plurals})
        return [found.lemma(TaggedWord(form, *PLURAL)) for form in forms]

    turkish = "kızlar=kız yollar=yol adımlar=adım"
    assert lemmas("xx", turkish, "Işıklar", "KAPILAR", "İnatlar") == ["ışık", "kapı", "inat"]
    assert lemmas("xx", "dogs=dog cats=cat", "Items", "KINGS") == ["item", "king"]
