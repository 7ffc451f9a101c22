import re

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokenizer import Tokenizer

import spacy_stackparse
from spacy_stackparse.tokenizer.patterns import (
    GENERAL_RULES,
    LETTERS,
    OTHER_RULES,
    passes_over_letters,
)

CONFIG = {"nlp": {"tokenizer": {"@tokenizers": "stackparse.Tokenizer.v1"}}}


@pytest.fixture(scope="module")
def tokenizers():
    pipelines = [spacy_stackparse.load(lang, enable=["stack_splitter"]) for lang in ("en", "de")]
    pipelines += [spacy.blank(lang, config=CONFIG) for lang in ("en", "de", "xx")]
    return [nlp.tokenizer for nlp in pipelines]


@pytest.fixture(scope="module")
def searches(tokenizers):
    return [search for t in tokenizers for search in (t.suffix_search, t.infix_finditer)]


def test_the_bundled_and_the_stock_patterns_are_not_searched(searches):
    assert all(map(passes_over_letters, searches))


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*"aAkKmsStUnäßÉ", "km", "Hz", "innen"]), min_size=1).map("".join))
def test_they_and_our_rules_find_nothing_in_letters(searches, word):
    own = [part for rule in (*GENERAL_RULES, *OTHER_RULES) for part in (rule.suffix, rule.infix)]
    assert not word.strip(LETTERS)
    assert not any(search.__self__.search(word) for search in searches)
    assert not any(re.search(pattern, word) for pattern in own if pattern)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"aAkSntä5.,-/$°'’!:)©", "US", "km", "n't"]), min_size=1).map("".join)
)
def test_skipping_the_leading_letters_changes_no_match(tokenizers, word):
    for tokenizer in tokenizers:
        assert tokenizer.find_suffix(word) == Tokenizer.find_suffix(tokenizer, word)
        quick, plain = tokenizer.find_infix(word), Tokenizer.find_infix(tokenizer, word)
        assert [match.span() for match in quick] == [match.span() for match in plain]


def test_a_suffix_that_a_user_adds_to_the_language_cuts_words(monkeypatch):
    defaults = spacy.util.get_lang_class("en").Defaults
    monkeypatch.setattr(defaults, "suffixes", [*defaults.suffixes, "ly"])
    assert [token.text for token in spacy.blank("en", config=CONFIG)("badly")] == ["bad", "ly"]


def test_a_users_own_rules_still_cut_words():
    nlp = spacy.blank("en", config=CONFIG)
    assert len(nlp("quickly")) == 1
    nlp.tokenizer.suffix_search = re.compile("ly$").search
    nlp.tokenizer.infix_finditer = lambda text: re.finditer("(?=[A-Z])", text)
    assert [token.text for token in nlp("badly camelCase")] == ["bad", "ly", "camel", "Case"]
