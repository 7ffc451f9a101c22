"""Adjusting a rule-based tokenizer to a treebank.

The result is still spaCy's patterns and special cases, so it is as fast and as open to change.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple
from itertools import accumulate, pairwise
from typing import Any

from spacy.attrs import ORTH
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from .patterns import GENERAL_RULES, LETTER, OTHER_RULES, SEPARATORS, Rule
from .usage import usage_of

# The gold words of a stretch of text without spaces, and how often it occurs.
Chunks = Mapping[tuple[str, ...], int]
# For each run of up to a few gold words: the ways in which its letters are split, and how often.
Splits = Mapping[str, Counter[tuple[str, ...]]]

_MIN_EVIDENCE = 2
_MAX_CHUNK_LENGTH = 80
_MAX_SPECIAL_CASE_WORDS = 4
_FUNCTIONS = ("prefix_search", "suffix_search", "infix_finditer", "token_match")
_FRAMES = ("^(?:{})", "(?:{})$", "(?:{})", "^(?:{})$")


def learn_rules(tokenizer: Tokenizer, chunks: Chunks) -> None:
    """Add each candidate rule that cuts errors, and then special cases for what is left."""
    chunks = {words: n for words, n in chunks.items() if sum(map(len, words)) <= _MAX_CHUNK_LENGTH}
    splits = _splits(chunks)
    abbreviations = {
        text: [{ORTH: text}]
        for text in sorted(usage_of(tokenizer.vocab.lang).abbreviations - tokenizer.rules.keys())
        if splits[text][text[:-1], "."] < splits[text][(text,)] + _MIN_EVIDENCE
    }
    special_cases = {**tokenizer.rules, **abbreviations}
    texts = {words: "".join(words) for words in chunks}
    with_symbols = {words: text for words, text in texts.items() if not text.isalpha()}
    # A scratch vocab keeps the training text out of the pipeline's strings.
    vocab = Vocab()

    def build(rules: Sequence[Rule], texts: Iterable[str]) -> Tokenizer:
        # Loading thousands of special cases for each trial would take most of the time.
        text = " ".join(texts)
        cases = {key: value for key, value in special_cases.items() if key in text}
        return Tokenizer(vocab, cases, url_match=tokenizer.url_match, **_trial(tokenizer, rules))

    taken: list[Rule] = []
    for rule in (*GENERAL_RULES, *_hyphen_rules(chunks), *OTHER_RULES):
        search = rule.search_pattern().search
        concerned = {words: chunks[words] for words, text in with_symbols.items() if search(text)}
        needed = -2 * _MIN_EVIDENCE if rule in GENERAL_RULES else 2 * _MIN_EVIDENCE
        errors = _errors(build(taken, map(texts.__getitem__, concerned)), concerned)
        if errors >= needed:
            trial = build([rule, *taken], map(texts.__getitem__, concerned))
            if errors - _errors(trial, concerned) >= needed:
                taken.insert(0, rule)
    mistakes = _mistakes(build(taken, texts.values()), chunks)
    for words in _special_cases(mistakes, splits):
        special_cases["".join(words)] = [{ORTH: word} for word in words]
    tokenizer.rules = {}
    for name, pattern in _patterns(taken).items():
        setattr(tokenizer, name, _extend(tokenizer, name, pattern))
    tokenizer.rules = special_cases


def learn_separators(chunks: Chunks) -> str:
    """A pattern for the dashes that the treebank doesn't mostly keep inside words."""
    cuts = {words: ("".join(words), _spans(words)) for words in chunks}
    taken = []
    for separator in map(re.compile, SEPARATORS):
        votes = sum(
            chunks[words] * (1 if match.span() in spans else -1)
            for words, (text, spans) in cuts.items()
            for match in separator.finditer(text)
            if match[0] != text
        )
        if votes > -_MIN_EVIDENCE:
            taken.append(separator.pattern)
    return "|".join(taken)


def _patterns(rules: Sequence[Rule]) -> dict[str, str]:
    columns = zip(*map(astuple, rules), strict=True)
    patterns = (
        "|".join(frame.format(pattern) for pattern in column if pattern)
        for frame, column in zip(_FRAMES, columns, strict=False)
    )
    return {name: pattern for name, pattern in zip(_FUNCTIONS, patterns, strict=False) if pattern}


def _extend(tokenizer: Tokenizer, name: str, pattern: str) -> Callable:
    if function := getattr(tokenizer, name):
        # Python allows a flag such as French's (?iu) only at the very start.
        own = re.sub(r"^\(\?([a-z]+)\)(.*)", r"(?\1:\2)", function.__self__.pattern, flags=re.S)
        pattern = f"{pattern}|{own}"
    return getattr(re.compile(pattern), name.partition("_")[2])


def _trial(tokenizer: Tokenizer, rules: Sequence[Rule]) -> dict[str, Any]:
    functions = {name: getattr(tokenizer, name) for name in _FUNCTIONS}
    for name, pattern in _patterns(rules).items():
        if name == "token_match" and (own := functions[name]):
            # French's takes seconds to compile, so it stays apart until the end.
            functions[name] = _either(re.compile(pattern).match, own)
        else:
            functions[name] = _extend(tokenizer, name, pattern)
    return functions


def _either(first: Callable, second: Callable) -> Callable:
    return lambda text: first(text) or second(text)


def _spans(words: Iterable[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate(map(len, words), initial=0)))


def _split(tokenizer: Tokenizer, words: tuple[str, ...]) -> list[str]:
    return [token.text for token in tokenizer("".join(words))]


def _errors(tokenizer: Tokenizer, chunks: Chunks) -> int:
    return sum(
        n * len(_spans(words) ^ _spans(_split(tokenizer, words))) for words, n in chunks.items()
    )


def _hyphen_rules(chunks: Chunks) -> list[Rule]:
    """A rule for the prefixes, such as "e-" and "anti-", that stay with their word."""
    joined: Counter[str] = Counter()
    parted: Counter[str] = Counter()
    for words, count in chunks.items():
        for word, following in zip(words, [*words[1:], ""], strict=True):
            prefix, _, rest = word.lower().partition("-")
            if prefix.isalpha() and rest.isalpha():
                joined[prefix] += count
            elif following == "-":
                parted[prefix] += count
    prefixes = sorted(p for p, n in joined.items() if n >= _MIN_EVIDENCE and n > parted[p])
    return [Rule(token=rf"(?i:{'|'.join(prefixes)})-{LETTER}+")] if prefixes else []


def _splits(chunks: Chunks) -> Splits:
    splits: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for words, count in chunks.items():
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + _MAX_SPECIAL_CASE_WORDS) + 1):
                splits["".join(words[start:end])][words[start:end]] += count
    return splits


def _mistakes(tokenizer: Tokenizer, chunks: Chunks) -> Chunks:
    mistakes: Counter[tuple[str, ...]] = Counter()
    for words, count in chunks.items():
        gold, guess = list(words), _split(tokenizer, words)
        for side in (0, -1):
            while gold and gold[side] == guess[side]:
                del gold[side], guess[side]
        if gold:
            mistakes[tuple(gold)] += count
    return mistakes


def _special_cases(mistakes: Chunks, splits: Splits) -> Iterator[tuple[str, ...]]:
    for words, count in mistakes.items():
        text = "".join(words)
        usual = 2 * splits[text][words] > splits[text].total()
        # "No." is an abbreviation in one treebank, and a whole sentence in most other text.
        is_word = text.endswith(".") and splits[text[:-1]].total() > 3 * count
        # "U.S.A" loses its period only at the end of a sentence.
        is_last = words[1:] == (".",) and (words[0].isupper() or "." in words[0])
        # Splits inside a run of letters are mostly the treebank's corrections of typos.
        needed = 2 * _MIN_EVIDENCE if text.isalpha() else _MIN_EVIDENCE
        is_typo = text.isalpha() and len(words) > 1 and splits[text][(text,)] > 0
        # And "Monday's" is whole only as a misspelt plural.
        is_typo |= len(words) == 1 and text[0].isalpha() and text.endswith((",", "'s"))
        is_exception = is_word or is_last or is_typo or any(map(str.isdigit, text))
        if count >= needed and usual and not is_exception:
            yield words
