"""The plain spelling under which the networks and dictionaries know a word."""

import re
import unicodedata

# Soft hyphens, zero-width spaces, word joiners, direction marks and byte order marks.
_INVISIBLE = (
    "\u00ad\u034f\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufeff"
)
_VISIBLE = str.maketrans("", "", _INVISIBLE)
_PLAIN_PUNCTUATION = str.maketrans("‘’‚‛ʼ´＇“”„‟\u2010\u2011", "'''''''\"\"\"\"--", _INVISIBLE)
# Joiners are part of the spelling in Arabic and Indic scripts, and of emoji. In a word of
# Latin, Greek or Cyrillic letters (below U+0530, or U+1E00 to U+1FFF) they only steer the type.
_NEEDS_JOINERS = re.compile("[^\x00-\u052f\u1e00-\u1fff\u200c\u200d]")
_JOINERS = str.maketrans("", "", "\u200c\u200d")
# Ligatures, and the letters and digits that are mathematical or of full width.
STYLED = (
    "\u0132\u0133\u017f\u2102\u210a-\u2113\u2115\u2119-\u211d\u2124\u2128\u212c\u212d\u212f-\u2134"
    "\ufb00-\ufb06\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d7ff"
)
_STYLED = re.compile(f"[{STYLED}]+")
_LINK = re.compile(r"(?i)://|\bwww\.\w|\w@\w|\w\.(?:[a-z]{2,3}/|(?:com|org|net|de)\b)")


def is_link(word: str) -> bool:
    """Whether it is, or has in it, a web or e-mail address."""
    return _LINK.search(word) is not None


def normalise(form: str) -> str:
    """The word without its typography: curly quotes, ligatures, styles and invisible characters.

    A word that has only invisible characters stays as it is.
    """
    if form.isascii():
        return form
    return (
        _without_joiners(unicodedata.normalize("NFKC", form.translate(_PLAIN_PUNCTUATION))) or form
    )


def plain_letters(form: str) -> str:
    """Like `normalise`, but fit to be shown: punctuation and signs such as ² and ™ are kept."""
    if form.isascii():
        return form
    plain = _STYLED.sub(lambda run: unicodedata.normalize("NFKC", run[0]), form.translate(_VISIBLE))
    return _without_joiners(unicodedata.normalize("NFC", plain)) or form


def _without_joiners(form: str) -> str:
    bare = form.translate(_JOINERS)
    if len(bare) == len(form) or _NEEDS_JOINERS.search(form):
        return form
    return unicodedata.normalize("NFC", bare)
