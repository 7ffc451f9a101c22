import pickle

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_stackparse import InputError
from spacy_stackparse.doc.keys import TREEBANK
from spacy_stackparse.doc.words import Part, set_parts
from spacy_stackparse.lemmas.affixes import apply, changes
from spacy_stackparse.lemmas.learning import likeliest_weights
from spacy_stackparse.lemmas.ranking import USUAL_WEIGHTS

STEMS = ["bal", "kor", "mun", "tev", "ris", "dol", "pam", "sev"]


def tagged(nlp, text):
    """Words as form/UPOS or form/UPOS/lemma."""
    rows = [[*word.split("/"), ""] for word in text.split()]
    words, pos, lemmas = ([row[i] for row in rows] for i in range(3))
    return Doc(nlp.vocab, words=words, pos=pos, lemmas=lemmas)


def lemmas(nlp, text):
    return " ".join(token.lemma_ for token in nlp(tagged(nlp, text)))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Two made-up grammars under real codes, which treat the ending -en differently."""
    nlp = spacy.blank("xx")
    texts = {
        "af": "Ta/DET/ta {0}en/NOUN/{0} ge{0}t/VERB/{0}i İz{0}a/PROPN/İz{0} wur/AUX/sa",
        "cy": "Lo/DET/lo {0}en/NOUN/{0}o di/ADP/di",
    }
    examples = []
    for language, text in texts.items():
        for stem in STEMS:
            examples.append(Example(tagged(nlp, "x/X"), tagged(nlp, text.format(stem))))
            examples[-1].predicted.user_data[TREEBANK] = language
    nlp.add_pipe("stack_suffix_lemmatizer", "lemmatizer")
    nlp.initialize(lambda: examples)
    nlp.to_disk(folder := tmp_path_factory.mktemp("lemmas"))
    return folder


def load(saved, **settings):
    return spacy.load(saved, config={"components": {"lemmatizer": settings}})


@pytest.mark.parametrize(
    "form, lemma", [("gathod", "cath"), ("gemacht", "machen"), ("went", "go"), ("a", "a")]
)
def test_the_changes_lead_from_the_form_to_the_lemma(form, lemma):
    assert apply(form, *changes(form, lemma)) == lemma


def test_unseen_words_follow_their_own_language(saved):
    text = "Fuzen/NOUN gefuzt/VERB İzfuza/PROPN wur/AUX"
    assert lemmas(load(saved, language="af"), text) == "fuz fuzi İzfuz sa"
    assert lemmas(load(saved, language="cy"), "Fuzen/NOUN") == "fuzo"


def test_the_language_is_guessed_and_an_unknown_one_is_left_alone(saved):
    nlp = load(saved)
    texts = {
        "Ek het gister saam met my ma na die winkel toe geloop": "fuz",
        "Mae hi wedi bod yn gweithio gyda'r plant yn yr ysgol": "fuzo",
        "A kutya a kertben ugat és a macska a házban alszik": "fuzen",
    }
    for text, expected in texts.items():
        assert lemmas(nlp, text.replace(" ", "/X ") + "/X fuzen/NOUN").split()[-1] == expected


def test_a_divided_token_has_the_lemma_of_its_word(saved):
    nlp = load(saved, language="af")
    doc = tagged(nlp, "wúr/AUX wúr/AUX")
    set_parts(doc, {0: [Part("wur")]})
    first, second = nlp(doc)
    assert first.lemma_ == "sa" != second.lemma_


def test_a_dictionary_serves_a_language_without_a_treebank(saved):
    assert lemmas(load(saved, dictionary="en"), "The/DET mice/NOUN") == "the mouse"
    with pytest.raises(InputError, match="no dictionary for 'tlh'"):
        load(saved, dictionary="tlh")


def test_a_users_lemmas_win_and_are_saved(saved):
    nlp = load(saved, language="af")
    lemmatizer = nlp.get_pipe("lemmatizer")
    assert lemmas(nlp, "wur/AUX balen/NOUN/given") == "sa given"
    assert lemmatizer.learn_more([tagged(nlp, "wur/AUX/wer balen/NOUN/bal")]) == ["wer"]
    lemmatizer.add_lexicon({"koren": "Korea"})
    copies = load(saved, language="af").from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp))
    for each in (nlp, *copies):
        assert lemmas(each, "wur/AUX koren/NOUN fuzen/NOUN") == "wer Korea fuz"


def test_empty_blank_and_very_long_text(saved):
    nlp = load(saved, language="af")
    assert [[t.lemma_ for t in nlp(text)] for text in ("", "\n", "A" * 999)] == [
        [],
        ["\n"],
        ["A" * 999],
    ]


def test_evidence_that_is_usually_strong_and_here_tells_nothing_gets_no_weight():
    against = np.zeros((2, len(USUAL_WEIGHTS)))
    against[1, [4, 5]] = 1
    weights = likeliest_weights([against, -against] * 1000)
    assert weights[[4, 5]] == pytest.approx([0, 0], abs=0.05)
