"""Work on long runs of characters, counted in the steps of a backtracking matcher."""

import re
from dataclasses import astuple
from re import _constants as op
from re import _parser

import pytest
import spacy
import srsly
from hypothesis import example, given
from hypothesis import strategies as st

import spacy_stackparse
from spacy_stackparse.tokenizer.patterns import GENERAL_RULES, MOST_SIGNS, OTHER_RULES, SEPARATORS

FRAMES = ("^(?:{})", "(?:{})$", "(?:{})", "^(?:{})$")
RULES = [
    frame.format(pattern)
    for rule in (*GENERAL_RULES, *OTHER_RULES)
    for frame, pattern in zip(FRAMES, astuple(rule), strict=True)
    if pattern
] + list(SEPARATORS)
CATEGORIES = {"DIGIT": r"\d", "WORD": r"\w", "SPACE": r"\s"}
# As release 0.1.0 saved them.
OLD_SUFFIXES = r"(?:[-=_*~+]{2,})$|(?:[.!?]*[!?][.!?]+|\.+[!?]+)$|(?:[!?]{2,})$|(?:<{2,}|>{2,})$"


def accepts(kind, value, char):
    if kind is op.IN:
        return any(accepts(*item, char) for item in value) != (value[0][0] is op.NEGATE)
    if kind is op.CATEGORY:
        return bool(re.match(CATEGORIES[value.name.split("_")[-1]], char)) != ("NOT" in value.name)
    if kind is op.RANGE:
        return value[0] <= ord(char) <= value[1]
    return kind is not op.NEGATE and (ord(char) == value) == (kind is op.LITERAL)


class Matcher:
    def __init__(self, text):
        self.text, self.steps = text, 0

    def search(self, pattern):
        """Like `finditer`, it goes on after each match."""
        items, i = list(_parser.parse(pattern)), 0
        while i <= len(self.text):
            i = max(i + 1, next(self.ends(items, i), 0))
        return self.steps

    def ends(self, items, i):
        self.steps += 1
        if not items:
            yield i
            return
        for j in self.one(*items[0], i):
            yield from self.ends(items[1:], j)

    def one(self, kind, value, i):
        if kind is op.BRANCH:
            for branch in value[1]:
                yield from self.ends(list(branch), i)
        elif kind is op.SUBPATTERN:
            yield from self.ends(list(value[3]), i)
        elif kind is op.MAX_REPEAT:
            least, most, items = value
            for j in self.ends(list(items), i) if most else ():
                yield from self.one(kind, (least - 1, most - 1, items), j)
            if least <= 0:
                yield i
        elif kind is op.AT:
            if i == {op.AT_BEGINNING: 0, op.AT_END: len(self.text)}[value]:
                yield i
        elif kind in (op.ASSERT, op.ASSERT_NOT):
            start = i if value[0] > 0 else i - value[1].getwidth()[0]
            found = start >= 0 and next(self.ends(list(value[1]), start), None) is not None
            if found == (kind is op.ASSERT):
                yield i
        elif i < len(self.text) and accepts(kind, value, self.text[i]):
            yield i + 1


def is_linear(pattern, before, unit, after):
    """Equal additions to the run add about equal work."""
    a, b, c = (Matcher(before + unit * n + after).search(pattern) for n in (12, 24, 36))
    return c - b <= 1.2 * (b - a)


def test_the_count_sees_a_slow_pattern():
    assert not is_linear(r"[!?]{2,}$", "great", "!", "Thanks")


PIECES = st.sampled_from([*"!?.,-=_<>$:;()@#/'1a—😂🏽", "😂\u200d", "123-", "a-", "a."])


@given(PIECES, st.lists(PIECES, min_size=1, max_size=2).map("".join), PIECES)
@example("a", "!", "a")
@example("a", "😂\u200d", "a")
@example("a", "🏽", "a")
def test_every_rule_is_linear_on_any_run(before, unit, after):
    text = before + unit * 3 + after
    # A rule that fails at its first character can't be slow.
    busy = [rule for rule in RULES if Matcher(text).search(rule) > 3 * (len(text) + 1)]
    assert [rule for rule in busy if not is_linear(rule, before, unit, after)] == []


def test_a_tokenizer_saved_with_slow_rules_gets_linear_ones():
    tokenizer = spacy.blank(
        "xx", config={"nlp": {"tokenizer": {"@tokenizers": "stackparse.Tokenizer.v1"}}}
    ).tokenizer
    saved = srsly.msgpack_loads(tokenizer.to_bytes()) | {"suffix_search": OLD_SUFFIXES}
    tables = {"expansions": {}, "contexts": {}, "suffixes": {}, "clitics": {}}
    saved["stackparse"] = {"format_version": 1, "expander": tables}
    tokenizer.from_bytes(srsly.msgpack_dumps(saved))
    for unit in ("!", ".", "?.", "-", "<"):
        assert not is_linear(OLD_SUFFIXES, "a", unit, "b")
        assert is_linear(tokenizer.suffix_search.__self__.pattern, "a", unit, "b")
    assert [token.text for token in tokenizer("a?!. b--")] == ["a", "?!.", "b", "--"]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_suffixes_are_sought_near_the_end_of_a_long_run(lang):
    tokenizer = spacy_stackparse.load(lang, enable=["stack_splitter"]).tokenizer
    search, lengths = tokenizer.suffix_search, []
    tokenizer.suffix_search = lambda text: lengths.append(len(text)) or search(text)
    lengths.clear()
    assert len(tokenizer("great" + ")" * 2000)) > 900
    assert sum(lengths) < 100 * 2000


RUNS = [
    ("a", ":", "b"), ("a.b", ":", "c"), ("a", "b:", "c"), ("a", ")", ""), ("", "(", "a"),
    ("a", ")!", ""), ("a", "'s", ""), ("a", "_", ""), ("", "😂", ""), ("a", "\u0301", "b"),
    ("a", "\u0301\u0316", ""), ("#a", "\u0301\u0316", ""), ("http://a.org/", "\u0301\u0316", ""),
]  # fmt: skip


@pytest.fixture(scope="module", params=["en", "de"])
def tokenizer(request):
    return spacy_stackparse.load(request.param, enable=["stack_splitter"]).tokenizer


def signs(text):
    return len(re.findall(r"[\W_]", text))


@pytest.mark.parametrize(("before", "unit", "after"), RUNS)
def test_no_rule_and_no_component_meets_a_long_run_whole(tokenizer, before, unit, after):
    """What takes quadratic time on a run then takes a bounded time for each part of it."""
    text, seen = before + unit * (2 * MOST_SIGNS + 50) + after, []
    # spaCy asks this of every chunk, and again after each affix.
    match = tokenizer.token_match
    tokenizer.token_match = lambda chunk: seen.append(chunk) or match(chunk)
    doc = tokenizer(text)
    tokenizer.token_match = match
    assert doc._.original_text == text
    assert signs(max(seen, key=len)) <= MOST_SIGNS
    assert max(signs(token.text) for token in doc) <= MOST_SIGNS + 2


@pytest.mark.parametrize(("before", "unit", "after"), RUNS)
def test_nor_after_the_learned_tokenizer(before, unit, after):
    config = {"nlp": {"tokenizer": {"@tokenizers": "stackparse.CharacterTokenizer.v1"}}}
    text = before + unit * (2 * MOST_SIGNS + 50) + after
    doc = spacy.blank("xx", config=config)(text)
    assert doc.text == text
    assert max(signs(token.text) for token in doc) <= MOST_SIGNS + 2


def test_what_is_only_long_is_cut_as_ever(tokenizer):
    for word in ("ab" * 3000, "https://example.org/" + "%C3%A4" * 400):
        assert [token.text for token in tokenizer(f"({word})")] == ["(", word, ")"]
    assert {token.text for token in tokenizer("😂" * 2500)} == {"😂"}
    assert {token.text for token in tokenizer("cat,dog," * 1200)} == {"cat", "dog", ","}


def test_a_run_inside_a_word_makes_few_tokens(tokenizer):
    short, long = (len(tokenizer("a" + ":" * n + "b")) for n in (3000, 30000))
    assert long - short == 27
