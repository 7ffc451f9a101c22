"""Cutting a text by the labels of its gaps, and by the rules that overrule them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ...doc.whitespace import INVISIBLE
from ..patterns import EMOJI, MOST_SIGNS
from .characters import INSIDE, TOKEN, Array

_URL_PART = r"(?:[A-Za-z0-9\u00c0-\u02ff\u0370-\u052f_~%/#=&+@$*-][\u0300-\u036f]{0,4})"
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
            r"(?<![A-Za-z0-9_.-])(?:[A-Za-z0-9-]{2,63}\.){1,4}(?:com|org|net|edu|gov)"
            rf"(?![\w-])(?:/(?:[.?]?{_URL_PART})*)?",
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


def cut(text: str, offsets: Array, read_labels: Array) -> Iterator[list[str]]:
    """Each token in its parts, and whitespace. `offsets` are the characters that were read."""
    labels = np.full(len(text) + 1, _UNREAD, np.int8)
    labels[offsets], labels[-1] = read_labels, TOKEN
    for match in _WHOLE.finditer(text):
        start, end = match.span()
        labels[start:end] = INSIDE
        labels[start] = labels[end] = TOKEN
    _attach_unread(text, labels, 0)
    for match in _WHITESPACE.finditer(text):
        start, end = match.span()
        is_inner = labels[end] == INSIDE and match[0] in _INNER_SPACES and start > 0
        if not (is_inner and unicodedata.category(text[start - 1])[0] in "LMN"):
            _attach_unread(text, labels, end)
            labels[start:end] = INSIDE
            labels[start] = labels[end] = TOKEN
    labels[0] = TOKEN
    cuts = np.flatnonzero(labels > INSIDE)
    parts: list[str] = []
    for (start, end), label in zip(pairwise(cuts.tolist()), labels[cuts[1:]].tolist(), strict=True):
        parts.append(text[start:end])
        if label == TOKEN:
            yield parts
            parts = []


def _attach_unread(text: str, labels: Array, start: int) -> None:
    """Invisible characters go with the word before them or, after a space, with the next."""
    end = start
    while labels[end] == _UNREAD and not text[end].isspace():
        end += 1
    if start < end < len(text):
        labels[end] = INSIDE
