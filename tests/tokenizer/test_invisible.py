import pickle

import pytest
import spacy

from spacy_stackparse import InputError

LONE = ["\u200b", "\ufeff", "\u00ad", "\u200c", "\u200d", "\u200e\u2060", "\ufe0f", "\U000e0067"]


@pytest.fixture(scope="module", params=["Tokenizer", "CharacterTokenizer"])
def nlp(request):
    tokenizer = {"@tokenizers": f"stackparse.{request.param}.v1"}
    return pickle.loads(pickle.dumps(spacy.blank("xx", config={"nlp": {"tokenizer": tokenizer}})))


def words(doc):
    return [token.text for token in doc if not token.is_space]


@pytest.mark.parametrize("lone", LONE, ids=ascii)
def test_alone_they_are_whitespace(nlp, lone):
    for frame in (
        "_",
        "_\nGo home",
        "Go _ home",
        "Go home _",
        "Go\n_\n_ _\thome",
        "Go\u3000_ home",
    ):
        doc = nlp(text := frame.replace("_", lone))
        assert doc.text == text
        assert words(doc) == frame.replace("_", "").split()


@pytest.mark.parametrize(
    "word", ["\ufeffGo", "Go\u200b", "ho\u00adme", "❤\ufe0f", "‼\ufe0f"], ids=ascii
)
def test_beside_a_word_they_stay_with_it(nlp, word):
    assert [token.text for token in nlp(f"a {word} b")] == ["a", word, "b"]


def test_half_of_a_surrogate_pair_is_refused(nlp):
    with pytest.raises(InputError, match=r"Character 3 .*ud83d"):
        nlp("a \ud83d b")
