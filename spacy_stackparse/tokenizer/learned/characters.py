"""A text's characters as the classifiers read them: plain, with one space for any whitespace."""

import re
import unicodedata
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...ml.spelling import plain_letters

Array = Any

INSIDE, WORD, TOKEN, SENTENCE = range(4)
SPACE = ord(" ")
_UNREAD = "\0"
# Hebrew and Arabic vowel points, which most text leaves out, and the selectors of a glyph.
_OPTIONAL = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670\ufe00-\ufe0f]")
_DECOMPOSED = re.compile("(?s).[\u0300-\u036f\u1160-\u11ff\u3099\u309a]{1,8}")
_ALIKE = str.maketrans("‘’‚ʼ´`׳“”„״\u2010\u2011־،؛؟İ", "'''''''\"\"\"\"---,;?I")
# Each script without case has a code from here on.
_FIRST_SCRIPT = 0x100000
_SCRIPT_OF_SIGN = {"IDEOGRAPHIC": "CJK", "HALFWIDTH": "KATAKANA", "KATAKANA-HIRAGANA": "KATAKANA"}


class _Table(dict[int, str]):
    """For `str.translate`. It fills as characters are met."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._convert(chr(code)))


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if char.isspace():
        return " "
    if (category == "Cf" and char != "\u200c") or _OPTIONAL.match(char):
        return _UNREAD
    if category in ("Cc", "Cs", "Co", "Cn"):
        return "\ufffd"
    return plain_letters(char)[0].translate(_ALIKE)


def _folded(char: str) -> str:
    return "0" if char.isdecimal() else char.lower()[0]


def _shape(char: str) -> str:
    if char.isdecimal():
        return "0"
    if char.isupper() or char.islower() or "\u0300" <= char <= "\u036f":
        return "A" if char.isupper() else "a"
    if char == "\u200c" or unicodedata.category(char)[0] in "LM":
        script = "ARABIC" if char == "\u200c" else unicodedata.name(char, "?").split()[0]
        script = _SCRIPT_OF_SIGN.get(script, script)
        return chr(_FIRST_SCRIPT + zlib.crc32(script.encode()) % 0xFFF0)
    return char


def _category(char: str) -> str:
    """The broadest view, which carries over to scripts and signs that training lacked."""
    shape, category = _shape(char), unicodedata.category(char)
    if shape in "aA0 .,'-":
        return shape
    if char == "\u200c" or category[0] in "LM":
        return "a" if char.isalpha() else "m"
    return {"Ps": "(", "Pe": ")", "Pd": "-", "Sc": "$"}.get(category, category[0])


_PLAIN, _FOLDED, _SHAPE, _CATEGORY = map(_Table, (_plain, _folded, _shape, _category))


def codes_of(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def folded(text: str) -> str:
    return text.translate(_FOLDED)


def _compose(match: re.Match[str]) -> str:
    composed = unicodedata.normalize("NFC", match[0])
    return composed[: len(match[0])].ljust(len(match[0]), _UNREAD)


def plain_characters(text: str) -> tuple[str, Array]:
    """The characters to read, and where each stands in `text`."""
    plain = text.translate(_PLAIN)
    if not unicodedata.is_normalized("NFC", plain):
        plain = _DECOMPOSED.sub(_compose, plain)
    codes = codes_of(plain)
    offsets = np.flatnonzero(codes)
    is_space = codes[offsets] == SPACE
    offsets = offsets[~(is_space & np.append(True, is_space[:-1]))]
    return codes[offsets].tobytes().decode("utf-32-le"), offsets


@dataclass
class Characters:
    """`text` comes from `plain_characters`."""

    text: str

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def codes(self) -> Array:
        """In lower case, and with 0 for every digit."""
        return codes_of(folded(self.text))

    @cached_property
    def shapes(self) -> Array:
        return codes_of(self.text.translate(_SHAPE))

    @cached_property
    def categories(self) -> Array:
        return codes_of(self.text.translate(_CATEGORY))

    @cached_property
    def scripts(self) -> Array:
        """One code for the cased letters, one for digits and one for each other script; else 0."""
        shapes = np.where(self.shapes == ord("A"), ord("a"), self.shapes)
        return shapes * ((shapes == ord("a")) | (shapes == ord("0")) | (shapes >= _FIRST_SCRIPT))

    @cached_property
    def spaced(self) -> Array:
        """Whether a space stands before each."""
        return np.append(False, self.codes[:-1] == SPACE)

    @cached_property
    def is_gap(self) -> Array:
        """A mark is never cut from its letter."""
        is_gap = (self.codes != SPACE) & ((self.categories != ord("m")) | self.spaced)
        is_gap[: 1 + self.text.startswith(" ")] = False
        return is_gap

    @cached_property
    def kinds(self) -> Array:
        """For a gap within a script, its code, which is negative across a space; else 0."""
        before = np.maximum(np.arange(len(self)) - 1 - self.spaced, 0)
        scripts = self.scripts.astype(np.int64)
        return np.where(self.spaced, -scripts, scripts) * (scripts[before] == scripts)
