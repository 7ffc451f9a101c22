"""Cutting a text by the labels of its gaps, and by the rules that overrule them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from .characters import INSIDE, TOKEN, Array
from .wholes import wholes

_WHITESPACE = re.compile(r"\s+")
# A word can have one of these inside it, but no line break.
_INNER_SPACES = frozenset(" \u00a0\u2009\u202f")
_UNREAD = -1


def cut(text: str, offsets: Array, read_labels: Array) -> Iterator[list[str]]:
    """Each token in its parts, and whitespace. `offsets` are the characters that were read."""
    labels = np.full(len(text) + 1, _UNREAD, np.int8)
    labels[offsets], labels[-1] = read_labels, TOKEN
    for start, end in wholes(text):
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
