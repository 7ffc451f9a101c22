import re

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_stackparse
from spacy_stackparse.tokenizer.patterns import (
    GENERAL_RULES,
    OTHER_RULES,
    is_letters,
    passes_over_letters,
)

CONFIG = {"nlp": {"tokenizer": {"@tokenizers": "stackparse.Tokenizer.v1"}}}


@pytest.fixture(scope="module")
def searches():
    pipelines = [spacy_stackparse.load(lang, enable=["stack_splitter"]) for lang in ("en", "de")]
    pipelines += [spacy.blank(lang, config=CONFIG) for lang in ("en", "de", "xx")]
    return [s for p in pipelines for s in (p.tokenizer.suffix_search, p.tokenizer.infix_finditer)]


def test_the_bundled_and_the_stock_patterns_are_not_searched(searches):
    assert all(map(passes_over_letters, searches))


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*"aAkKmsStUnäßÉ", "km", "Hz", "innen"]), min_size=1).map("".join))
def test_they_and_our_rules_find_nothing_in_letters(searches, word):
    own = [part for rule in (*GENERAL_RULES, *OTHER_RULES) for part in (rule.suffix, rule.infix)]
    assert is_letters(word)
    assert not any(search.__self__.search(word) for search in searches)
    assert not any(re.search(pattern, word) for pattern in own if pattern)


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
