"""Cutting a text by the labels of its gaps, and by the rules that overrule them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...doc.whitespace import INVISIBLE
from ..patterns import EMOJI, MOST_SIGNS
from .characters import INSIDE, TOKEN, Array

_URL_PART = r"(?:[A-Za-z0-9\u00c0-\u02ff\u0370-\u052f_~%/#=&+@$*-][\u0300-\u036f]{0,4})"
# The commonest, since any two letters may follow a period that lacks its space.
_DOMAINS = (
    "info|biz|app|dev|io|eu|tv|ar|au|be|br|by|ca|ch|cl|cn|cz|de|dk|es|fi|fr|gr|hr|hu|id|ie|ir|it|jp"
    "|kr|lt|lv|mx|nl|no|nz|pl|pt|ro|rs|ru|se|sk|th|tr|tw|ua|uk|vn|za"
)
# A script without spaces would give a name no end.
_NAME = r"(?:[^\W\u0e00-\u0eff\u3000-\u9fff]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff])"
# Addresses, @names, hashtags, markup tags, emoticons and emoji are one token in any language, and
# too rare in treebanks to be learned.
_WHOLE = re.compile(
    "|".join(
        [
            rf"(?<![A-Za-z0-9])(?i:https?://|ftp://|www\.)"
            rf"(?:[.,:;!?']{{0,3}}{_URL_PART}|\({_URL_PART}{{1,60}}\))+",
            r"(?<![A-Za-z0-9_.+-])[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}"
            r"@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+",
            r"(?<![A-Za-z0-9_.-])(?<![\u00c0-\u024f])(?:[A-Za-z0-9-]{2,63}\.){1,4}"
            rf"(?:(?:com|org|net|edu|gov|gob|gouv|co|ac)\.[a-z]{{2}}|com|org|net|edu|gov"
            rf"|(?<=[A-Za-z0-9-]{{3}}\.)(?:{_DOMAINS}))(?![\w'’-])(?:/(?:[.?]?{_URL_PART})*)?",
            rf"(?<![\w#@])[#@](?!\d){_NAME}{{1,{MOST_SIGNS}}}",
            r"(?<!\S)(?:[:;]-?[()DP]|<3)(?!\S)",
            r"</?[a-z][^\s<>]{0,300}>",
            "[0-9#*]\ufe0f?\u20e3",
            EMOJI,
            rf"[^\w\s]{{{MOST_SIGNS}}}",
        ]
    )
)
_WHITESPACE = re.compile(rf"(?:\s|(?<!\S)[{INVISIBLE}]+(?!\S))+")
# A word can have one of these inside it, but no line break.
_INNER_SPACES = frozenset(" \u00a0\u2009\u202f")
_UNREAD = -1
# Of a special case's token: its ORTH, and perhaps its NORM.
Attributes = Mapping[str, str]


def cut(
    text: str, offsets: Array, read_labels: Array, special: Mapping[int, Attributes]
) -> Iterator[tuple[int, list[str]]]:
    """Each token's start and parts, and whitespace. `offsets` are the characters that were read."""
    labels = np.full(len(text) + 1, _UNREAD, np.int8)
    labels[offsets], labels[-1] = read_labels.clip(max=TOKEN), TOKEN
    for match in _WHOLE.finditer(text):
        start, end = match.span()
        labels[start:end] = INSIDE
        labels[start] = labels[end] = TOKEN
    labels[list(special)] = TOKEN
    _attach_unread(text, labels, 0)
    for match in _WHITESPACE.finditer(text):
        start, end = match.span()
        is_inner = labels[end] == INSIDE and match[0] in _INNER_SPACES and start > 0
        if not (is_inner and unicodedata.category(text[start - 1])[0] in "LMN"):
            _attach_unread(text, labels, end)
            labels[start:end] = INSIDE
            labels[start] = labels[end] = TOKEN
    for start, token in special.items():
        end = start + len(token["ORTH"])
        labels[start:end] = INSIDE
        labels[start] = labels[end] = TOKEN
    labels[0] = TOKEN
    cuts = np.flatnonzero(labels > INSIDE)
    parts: list[str] = []
    for (start, end), label in zip(pairwise(cuts.tolist()), labels[cuts[1:]].tolist(), strict=True):
        parts.append(text[start:end])
        if label == TOKEN:
            yield end - sum(map(len, parts)), parts
            parts = []


def special_tokens(text: str, cases: Mapping[str, Sequence[Attributes]]) -> dict[int, Attributes]:
    """By their start. As in spaCy, no special case is found within a word or an address."""
    if not (matches := list(_pattern_of(frozenset(cases)).finditer(text)) if cases else []):
        return {}
    within = {i for match in _WHOLE.finditer(text) for i in range(match.start() + 1, match.end())}
    tokens = {}
    for match in matches:
        start = match.start()
        for token in cases[match[0]] if within.isdisjoint(match.span()) else ():
            tokens[start] = token
            start += len(token["ORTH"])
    return tokens


@lru_cache(maxsize=8)
def _pattern_of(cases: frozenset[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(cases, key=len, reverse=True)))
    edge = f"(?:(?<!{_NAME})|(?!{_NAME}))"
    return re.compile(f"{edge}(?:{choices}){edge}")


def _attach_unread(text: str, labels: Array, start: int) -> None:
    """Invisible characters go with the word before them or, after a space, with the next."""
    end = start
    while labels[end] == _UNREAD and not text[end].isspace():
        end += 1
    if start < end < len(text):
        labels[end] = INSIDE
