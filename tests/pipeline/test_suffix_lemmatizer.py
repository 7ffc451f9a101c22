import pickle

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_stackparse import InputError
from spacy_stackparse.lemmas.affixes import apply, changes
from spacy_stackparse.lemmas.learning import likeliest_weights
from spacy_stackparse.lemmas.ranking import USUAL_WEIGHTS
from spacy_stackparse.ml.encoder.architecture import TREEBANK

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
    """Two made-up languages, which treat the ending -en differently."""
    nlp = spacy.blank("xx")
    texts = {
        "aa": "Ta/DET/ta {0}en/NOUN/{0} ge{0}t/VERB/{0}i İz{0}a/PROPN/İz{0} wur/AUX/sa",
        "bb": "Lo/DET/lo {0}en/NOUN/{0}o di/ADP/di",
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
    assert lemmas(load(saved, language="aa"), text) == "fuz fuzi İzfuz sa"
    assert lemmas(load(saved, language="bb"), "Fuzen/NOUN") == "fuzo"


def test_the_language_is_guessed_and_an_unknown_one_is_left_alone(saved):
    nlp = load(saved)
    assert lemmas(nlp, "Ta/DET fuzen/NOUN wur/AUX") == "ta fuz sa"
    assert lemmas(nlp, "Lo/DET fuzen/NOUN di/ADP") == "lo fuzo di"
    assert lemmas(nlp, "Egy/DET fuzen/NOUN Anna/PROPN") == "egy fuzen Anna"


def test_a_dictionary_serves_a_language_without_a_treebank(saved):
    assert lemmas(load(saved, dictionary="en"), "The/DET mice/NOUN") == "the mouse"
    with pytest.raises(InputError, match="no dictionary for 'tlh'"):
        load(saved, dictionary="tlh")


def test_a_users_lemmas_win_and_are_saved(saved):
    nlp = load(saved, language="aa")
    lemmatizer = nlp.get_pipe("lemmatizer")
    assert lemmas(nlp, "wur/AUX balen/NOUN/given") == "sa given"
    assert lemmatizer.learn_more([tagged(nlp, "wur/AUX/wer balen/NOUN/bal")]) == ["wer"]
    lemmatizer.add_lexicon({"koren": "Korea"})
    copies = load(saved, language="aa").from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp))
    for each in (nlp, *copies):
        assert lemmas(each, "wur/AUX koren/NOUN fuzen/NOUN") == "wer Korea fuz"


def test_empty_blank_and_very_long_text(saved):
    nlp = load(saved, language="aa")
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
