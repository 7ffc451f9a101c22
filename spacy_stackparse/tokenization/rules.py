"""Adjusting a rule-based tokenizer to a treebank.

The result is still spaCy's patterns and special cases, so it is as fast and as open to change.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass
from itertools import accumulate, pairwise
from typing import Any

from spacy.attrs import ORTH
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

# The gold words of a stretch of text without spaces, and how often it occurs.
Chunks = Mapping[tuple[str, ...], int]

_MIN_EVIDENCE = 2
_MAX_CHUNK_LENGTH = 80
_MAX_SPECIAL_CASE_WORDS = 4

_L = r"[^\W\d_]"
_PICTURE = "[\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]*"
_EMOJI = f"(?:[\U0001f1e6-\U0001f1ff]{{2}}|{_PICTURE}(?:\u200d{_PICTURE})*)"


@dataclass(frozen=True)
class Rule:
    """Patterns that go before the language's own."""

    prefix: str = ""
    suffix: str = ""
    infix: str = ""
    token: str = ""

    def concerns(self, text: str) -> bool:
        patterns = (self.prefix, self.suffix, self.infix, self.token)
        return any(re.search(pattern, text) for pattern in patterns if pattern)


def _unit(pattern: str) -> Rule:
    return Rule(prefix=pattern, suffix=pattern, infix=pattern)


# Taken unless the treebank disagrees, since most have too little web text to say.
_WEB_RULES = (
    _unit(_EMOJI),
    Rule(token=rf"[#@]{_L}\w*"),
    Rule(token=r"[\w.+-]+@[\w-]+(?:\.[\w-]+)*"),
    Rule(suffix=r"[:;]-?[()]+(?<!\):)"),
)
# Taken only where the treebank shows a gain.
_OTHER_RULES = (
    _unit(r"[!?]{2,}"),
    _unit(r"[.!?]*[!?][.!?]+|\.+[!?]+"),
    _unit(r"[-=_*~+]{2,}"),
    _unit(r"<{2,}|>{2,}"),
    _unit(r",{2,}|\${2,}"),
    Rule(token=r"(?:\d{1,3}[-/])*\d{3}-\d{4}"),
    Rule(token=r"\d{1,4}-(?:\d{1,2}|[A-Z][a-z]{2})-\d{2,4}"),
    Rule(token=r"\d+-\d+"),
    Rule(token=r"\S*\w\.(?i:docx?|xlsx?|pptx?|pdf|txt|html?|jpe?g|gif|png|zip)"),
    Rule(token=r"\d+0['’]s"),
    Rule(token=rf"{_L}/{_L}"),
    Rule(token=rf"{_L}+(?:-{_L}+)+"),
    Rule(token=r"\d+\."),
    Rule(infix=rf"(?<={_L})-(?={_L})"),
    Rule(infix=rf"(?<={_L})-(?=\d)"),
    Rule(infix=rf"(?<=\w)/(?={_L}{{2}})"),
    Rule(suffix=rf"(?<={_L}{{2}})-"),
    Rule(prefix=rf"-(?={_L}{{2}})"),
    Rule(suffix=r"(?<=\d)(?i:[ap]m)"),
    Rule(suffix=r"(?<=\d)(?:k|K|bn?|mm?|hrs?|mins?|lbs?|oz|x)"),
    Rule(suffix=rf"(?<={_L}{{2}})(?i:n['’]t)"),
    Rule(suffix=rf"(?<={_L})(?i:['’`´](?:s|m|d|ll|re|ve))"),
    Rule(infix=rf"(?<=\w)[(\[](?={_L})|(?<={_L})[)\]](?=\w)"),
    Rule(infix=rf"(?<={_L})[!?;]+(?={_L})"),
    Rule(infix=rf"(?<=\w),(?={_L})|(?<={_L}),(?=\d)"),
    Rule(infix=r"(?<=[a-z]{2})\.(?=[a-zA-Z]+$)"),
)


def learn_rules(tokenizer: Tokenizer, chunks: Chunks) -> None:
    """Add each candidate rule that cuts errors, and then special cases for what is left."""
    chunks = {words: n for words, n in chunks.items() if sum(map(len, words)) <= _MAX_CHUNK_LENGTH}
    texts = {words: "".join(words) for words in chunks}
    with_symbols = {words: text for words, text in texts.items() if not text.isalpha()}
    # A scratch vocab keeps the training text out of the pipeline's strings.
    vocab, patterns = Vocab(), _patterns_of(tokenizer)
    current = _build(vocab, tokenizer, patterns)
    for rule in (*_WEB_RULES, *_hyphen_rules(chunks), *_OTHER_RULES):
        concerned = {w: chunks[w] for w, text in with_symbols.items() if rule.concerns(text)}
        extended = _extend(patterns, rule)
        needed = 0 if rule in _WEB_RULES else 2 * _MIN_EVIDENCE
        errors = _errors(current, concerned)
        if errors >= needed:
            candidate = _build(vocab, tokenizer, extended)
            if errors - _errors(candidate, concerned) >= needed:
                patterns, current = extended, candidate
    learned = {text: [{ORTH: w} for w in words] for text, words in _special_cases(current, chunks)}
    special_cases, tokenizer.rules = tokenizer.rules, {}
    for name, function in _compile(patterns).items():
        setattr(tokenizer, name, function)
    tokenizer.rules = {**special_cases, **learned}


def _patterns_of(tokenizer: Tokenizer) -> Rule:
    functions = (
        tokenizer.prefix_search,
        tokenizer.suffix_search,
        tokenizer.infix_finditer,
        tokenizer.token_match,
    )
    return Rule(*(function.__self__.pattern if function else "" for function in functions))


def _extend(patterns: Rule, rule: Rule) -> Rule:
    anchored = ("^(?:{})", "(?:{})$", "(?:{})", "^(?:{})$")
    merged = []
    for old, new, frame in zip(astuple(patterns), astuple(rule), anchored, strict=True):
        # Python allows a flag such as French's (?iu) only at the very start.
        old = re.sub(r"^\(\?([a-z]+)\)(.*)", r"(?\1:\2)", old, flags=re.DOTALL)
        merged.append("|".join(filter(None, [new and frame.format(new), old])))
    return Rule(*merged)


def _compile(patterns: Rule) -> dict[str, Any]:
    names = ("prefix_search", "suffix_search", "infix_finditer", "token_match")
    return {
        name: getattr(re.compile(pattern), name.partition("_")[2]) if pattern else None
        for name, pattern in zip(names, astuple(patterns), strict=True)
    }


def _build(vocab: Vocab, model: Tokenizer, patterns: Rule) -> Tokenizer:
    return Tokenizer(vocab, model.rules, url_match=model.url_match, **_compile(patterns))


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
    return [Rule(token=rf"(?i:{'|'.join(prefixes)})-{_L}+")] if prefixes else []


def _special_cases(tokenizer: Tokenizer, chunks: Chunks) -> Iterator[tuple[str, tuple[str, ...]]]:
    splits: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    mistakes: Counter[tuple[str, ...]] = Counter()
    for words, count in chunks.items():
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + _MAX_SPECIAL_CASE_WORDS) + 1):
                splits["".join(words[start:end])][words[start:end]] += count
        gold, guess = list(words), _split(tokenizer, words)
        for side in (0, -1):
            while gold and gold[side] == guess[side]:
                del gold[side], guess[side]
        if gold:
            mistakes[tuple(gold)] += count
    for words, count in mistakes.items():
        text = "".join(words)
        usual = 2 * splits[text][words] > splits[text].total()
        # "No." is an abbreviation in one treebank, and a whole sentence in most other text.
        is_word = text.endswith(".") and splits[text[:-1]].total() > 3 * count
        # Splits inside a run of letters are mostly the treebank's corrections of typos.
        needed = 2 * _MIN_EVIDENCE if text.isalpha() else _MIN_EVIDENCE
        if count >= needed and usual and not is_word and not any(map(str.isdigit, text)):
            yield text, words
