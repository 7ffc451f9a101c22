"""Edits after which the rules cut a typeset word as they would the plain one."""

import re
import unicodedata
from collections.abc import Container, Iterator

from .edits import Edit

_INVISIBLE = "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_JOINERS = "\u200c\u200d"
_ACCENTS = "\u0300-\u036f"
_STYLED = (
    "\u0132\u0133\u017f\u2102\u210a-\u2113\u2115\u2119-\u211d\u2124\u2128\u212c\u212d\u212f-\u2134"
    "\ufb00-\ufb06\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d7ff"
)
_APOSTROPHES = "’‘ʼ´"
_HYPHENS = "\u2010\u2011"
_PLAIN = dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_HYPHENS, "-")
# The leading class lets the search skip all other characters at once.
_TYPESET = re.compile(
    f"[{_INVISIBLE}{_JOINERS}{_ACCENTS}{_STYLED}{_APOSTROPHES}{_HYPHENS}](?:"
    # Joiners are spelling in emoji and in scripts from U+0530 on.
    f"(?P<invisible>(?:(?<=[{_INVISIBLE}])|(?<=[{_JOINERS}])(?<![^\\x00-\u052f].))"
    f"[{_INVISIBLE}{_JOINERS}]*)"
    f"|(?P<accents>(?<=[^\\W{_STYLED}ʼ][{_ACCENTS}])[{_ACCENTS}]*)"
    f"|(?<=[\\w{_ACCENTS}{_INVISIBLE}][{_APOSTROPHES}])(?=[\\w{_INVISIBLE}])"
    f"|(?<=[{_STYLED}{_HYPHENS}]))"
)
_NO_SPACE = re.compile(r"\S*")
_REACH = 60


def plain_edits(text: str, special_cases: Container[str]) -> Iterator[Edit]:
    for match in _TYPESET.finditer(text):
        start, end = match.span()
        if word_around(text, start) in special_cases:
            continue
        if match["invisible"] is not None:
            # Alone between spaces, it has no word to go with.
            if (text[start - 1 : start] + text[end : end + 1]).strip():
                yield Edit(start, end, "")
        elif match["accents"] is not None:
            yield Edit(start - 1, end, unicodedata.normalize("NFC", text[start - 1 : end]))
        else:
            yield Edit(start, end, _PLAIN.get(match[0]) or unicodedata.normalize("NFKC", match[0]))


def plain_text(text: str) -> str:
    if text.isascii():
        return text
    for start, end, replacement in reversed(list(plain_edits(text, ()))):
        text = text[:start] + replacement + text[end:]
    return text


def word_around(text: str, i: int) -> str:
    """What stands between the spaces around `i`, without the punctuation around it."""
    before = _NO_SPACE.match(text[max(0, i - _REACH) : i][::-1])
    after = _NO_SPACE.match(text, i, i + _REACH)
    assert before and after
    return before[0][::-1].lstrip('(["“„') + after[0].rstrip('.,!?;:)]"”')
