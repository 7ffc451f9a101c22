"""What is no word: whitespace, and invisible characters that have no word to go with."""

import re

# For a class of characters. Unicode's default ignorable ones: soft hyphens, zero-width spaces,
# joiners, direction marks, byte order marks, fillers, variation selectors and tags.
INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_BLANK = re.compile(rf"[\s{INVISIBLE}]+")


def is_blank(form: str) -> bool:
    """This is `token.is_space` in a pipeline that has one of our tokenizers."""
    return _BLANK.fullmatch(form) is not None
