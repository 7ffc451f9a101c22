"""Edits after which the rules cut a typeset word as they would the plain one."""

import re
import unicodedata
from collections.abc import Container, Iterator

from ..doc.whitespace import INVISIBLE
from ..errors import InputError
from ..ml.spelling import STYLED
from .edits import Edit, edited

_JOINERS = "\u200c\u200d"
_ACCENTS = "\u0300-\u036f"
_APOSTROPHES = "’‘ʼ´"
_HYPHENS = "\u2010\u2011"
_PLAIN = dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_HYPHENS, "-")
# The leading class lets the search skip all other characters at once.
_TYPESET = re.compile(
    f"[{INVISIBLE}{_ACCENTS}{STYLED}{_APOSTROPHES}{_HYPHENS}](?:"
    # Joiners are spelling in scripts from U+0530 on, and in emoji, where a selector may precede.
    f"(?P<invisible>(?<=[{INVISIBLE}])(?<![^\\x00-\u052f][{_JOINERS}])(?!(?<=\ufe0f)\u200d)"
    f"[{INVISIBLE}]*)"
    f"|(?P<accents>(?<=[^\\W{STYLED}ʼ][{_ACCENTS}])[{_ACCENTS}]{{0,30}})"
    f"|(?<=[\\w{_ACCENTS}{INVISIBLE}][{_APOSTROPHES}])(?=[\\w{INVISIBLE}])"
    f"|(?<=[{STYLED}{_HYPHENS}]))"
)
_NO_SPACE = re.compile(r"\S*")
_REACH = 60


def refuse_surrogates(text: str) -> None:
    """spaCy keeps its strings in UTF-8, which has none."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"Character {error.start + 1} of the text, {text[error.start]!a}, is half of a "
            "surrogate pair. Decode the text again, or use text.encode(errors='replace').decode()."
        ) from None


def plain_edits(text: str, special_cases: Container[str]) -> Iterator[Edit]:
    for match in _TYPESET.finditer(text):
        start, end = match.span()
        if word_around(text, start) in special_cases:
            continue
        if match["invisible"] is not None:
            # With no word to go with, it joins the whitespace around it.
            is_alone = not (text[start - 1 : start] + text[end : end + 1]).strip()
            yield Edit(start, end, "\u00a0" if is_alone else "")
        elif match["accents"] is not None:
            yield Edit(start - 1, end, unicodedata.normalize("NFC", text[start - 1 : end]))
        else:
            yield Edit(start, end, _PLAIN.get(match[0]) or unicodedata.normalize("NFKC", match[0]))


def plain_text(text: str) -> str:
    return text if text.isascii() else edited(text, plain_edits(text, ()))


def word_around(text: str, i: int) -> str:
    """What stands between the spaces around `i`, without the punctuation around it."""
    before = _NO_SPACE.match(text[max(0, i - _REACH) : i][::-1])
    after = _NO_SPACE.match(text, i, i + _REACH)
    assert before and after
    return before[0][::-1].lstrip('(["“„') + after[0].rstrip('.,!?;:)]"”')
