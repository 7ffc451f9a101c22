"""What is one token in any language, and too rare in treebanks to be learned."""

import re
from collections.abc import Iterator

from ..patterns import EMOJI

_URL_PART = r"[A-Za-z0-9\u00c0-\u052f_~%/#=&+@$*-]"
# A script without spaces would give a name no end.
_NAME = r"(?:[^\W\u0e00-\u0eff\u3000-\u9fff]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff])"
_WHOLE = re.compile(
    "|".join(
        [
            rf"(?<![A-Za-z0-9])(?i:https?://|ftp://|www\.)"
            rf"(?:[.,:;!?']{{0,3}}{_URL_PART}|\({_URL_PART}{{1,60}}\))+",
            r"(?<![A-Za-z0-9_.+-])[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}"
            r"@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+",
            r"(?<![A-Za-z0-9_.-])(?:[A-Za-z0-9-]{2,63}\.){1,4}(?:com|org|net|edu|gov)"
            rf"(?![\w-])(?:/(?:[.?]?{_URL_PART})*)?",
            rf"(?<![\w#@])[#@](?!\d){_NAME}+",
            r"(?<!\S)(?:[:;]-?[()DP]|<3)(?!\S)",
            r"</?[a-z][^\s<>]{0,300}>",
            "[0-9#*]\ufe0f?\u20e3",
            EMOJI,
        ]
    )
)


def wholes(text: str) -> Iterator[tuple[int, int]]:
    """Addresses, @names, hashtags, markup tags, emoticons and emoji."""
    return (match.span() for match in _WHOLE.finditer(text))
