import re

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_stackparse.tokenizer.letters import is_letters, passes_over_letters


@pytest.mark.parametrize(
    "pattern", [r"'s$|\.$", r"(?<=\d)km$", r"[.!?]{2,}", r"(?i:n['’]t)", r"a(?=-)", r"(-|\s)+?"]
)
def test_a_pattern_that_needs_another_character_is_not_searched(pattern):
    assert passes_over_letters(re.compile(pattern).search)


@pytest.mark.parametrize(
    ("pattern", "word"),
    [
        (r"\.$|ly$", "badly"),
        (r"-?s$", "dogs"),
        (r"(?<!\d)km$", "tenkm"),
        (r"[^.]$", "a"),
        (r"[\W\d]|\D", "a"),
        (r"(?<=[a-z])(?=[A-Z])", "camelCase"),
        (r"(?i)[\u2100-\u214f]", "k"),
        (r"(.)\1", "too"),
        ("[à-ï]", "café"),
    ],
)
def test_one_that_can_match_a_word_is(pattern, word):
    search = re.compile(pattern).search
    assert is_letters(word) and search(word) and not passes_over_letters(search)


@given(word=st.text("aAkKmsStUäßµ", min_size=1, max_size=5))
def test_the_bundled_rules_pass_over_letters(english, word):
    for search in (english.tokenizer.suffix_search, english.tokenizer.infix_finditer):
        assert passes_over_letters(search) and not search.__self__.search(word)


def test_a_users_own_rules_still_cut_words():
    tokenizer = {"@tokenizers": "stackparse.Tokenizer.v1"}
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})
    assert len(nlp("quickly")) == 1
    nlp.tokenizer.suffix_search = re.compile("ly$").search
    nlp.tokenizer.infix_finditer = lambda text: re.finditer("(?=[A-Z])", text)
    assert [token.text for token in nlp("badly camelCase")] == ["bad", "ly", "camel", "Case"]
