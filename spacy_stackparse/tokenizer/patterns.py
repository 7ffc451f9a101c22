"""The patterns that a tokenizer can learn.

None takes more than linear time to search a string. A suffix or infix for a run of characters
therefore looks behind it, so that it is tried only where the run starts.
"""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_letters

from spacy.lang.char_classes import LIST_ICONS

# A longer run of signs is cut. spaCy and Unicode's normalisation take quadratic time on some.
MOST_SIGNS = 1000
LETTER = _L = r"[^\W\d_]"
_PICTURE = "[\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]{0,2}"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
EMOJI = f"(?:{_FLAG}|{_PICTURE}(?:\u200d{_PICTURE}){{0,5}})"
# Beyond spaCy's own. "s", "d" and "A" would also cut "1990s", "3d" and "seat 12A".
_UNITS = (
    "[kMGT]?Hz|[kmg]hz|[KMG]hz|[kMGT]?Wh?|m[WAV]|m?Ah|k?V|[mcd]?[lL]|[KMGT]i?B|kB|[KMG]b"
    "|[kKMG]bps|[kMG]bit|ms|ns|[µμ][smgl]|mcg|secs?|mins?|hrs?|lbs|kgs|kms|yds|mi|kph|mpg|rpm|bpm"
    "|fps|dpi|ppm|psi|px|dB|k?cal|kJ|Nm|hp|cc|mmHg|mmol|qm|tsp|tbsp"
)


@dataclass(frozen=True)
class Rule:
    """Patterns that go before the language's own."""

    prefix: str = ""
    suffix: str = ""
    infix: str = ""
    token: str = ""

    def search_pattern(self) -> re.Pattern[str]:
        """Finds something in every string that the rule can change."""
        return re.compile(
            "|".join(filter(None, (self.prefix, self.suffix, self.infix, self.token)))
        )


def _run(*characters: str) -> Rule:
    runs = "|".join(f"{c}{{2,}}" for c in characters)
    from_start = "|".join(f"(?<!{c}){c}{{2,}}" for c in characters)
    return Rule(prefix=runs, suffix=from_start, infix=runs)


_MIXED = r"(?<![.!?])(?=\.*[!?])[.!?]{2,}"

# Taken unless the treebank disagrees, since most have too little such text to say.
GENERAL_RULES = (
    Rule(prefix=EMOJI, suffix=EMOJI, infix=EMOJI),
    Rule(token=rf"[#@]{_L}\w*"),
    Rule(token=r"[\w.+-]+@[\w-]+(?:\.[\w-]+)*"),
    Rule(suffix=r"[:;]-?[()]+(?<!\):)"),
    Rule(suffix=rf"(?<=\d)(?:{_UNITS})"),
    Rule(prefix="[•‣⁃›‹]", suffix="[›‹]"),
)
# Taken only where the treebank shows a gain.
OTHER_RULES = (
    _run("[!?]"),
    Rule(prefix=_MIXED, suffix=_MIXED, infix=_MIXED),
    _run("[-=_*~+]"),
    _run("<", ">"),
    _run(",", r"\$"),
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

_CLOSER, _OPENER = r"[\"'”“’»«)\]%]", r"[\"“„‘»«(\[$£€]"
# What these find is set off by spaces before the rules see it, since an infix would leave the
# quotes, brackets and clitics on either side uncut. Also taken unless the treebank disagrees.
# Each starts with a plain character, which keeps the search fast.
SEPARATORS = (
    "——*",
    r"–(?<!\d–)",
    r"–(?<=\d–)",
    r"-(?<=[\w\"'”’)\]%.,!?]-)--?(?=[\w\"'“‘(\[$]|\s|$)",
    rf"-(?<=[\w.!?]{_CLOSER}-)(?!-)",
    rf"-(?<=\w\w-)(?={_OPENER}\w)",
    r"-(?<=[A-Z]\.-)(?=\w)",
    # A footnote, as in "it rained.[3]".
    r"\[(?<=[^\W\d_]{2}[.,!?]\[)",
)

# Checksums of spaCy's own suffixes and infixes: the general ones, and English and German ones.
_STOCK_PATTERNS = {0xFFD1DC71, 0x3AFA06A5, 0x097BFD8B, 0xF440D301, 0xE5A40D3C}

LETTERS = ascii_letters + "".join(filter(str.isalpha, map(chr, range(ord("À"), ord("ÿ") + 1))))


@lru_cache(maxsize=64)
def passes_over_letters(search: Callable | None) -> bool:
    """Whether it is known to need more than `LETTERS`, which is all that most new words have.

    Then no match starts before the last of a string's leading letters. That holds for
    our rules and the stock patterns. A user's own may cut anything.
    """
    pattern = getattr(getattr(search, "__self__", None), "pattern", "")
    for rule in (*GENERAL_RULES, *OTHER_RULES):
        pattern = pattern.replace(f"(?:{rule.suffix})$|", "").replace(f"(?:{rule.infix})|", "")
    return zlib.crc32(with_quick_icons(pattern).encode()) in _STOCK_PATTERNS


def with_quick_icons(pattern: str) -> str:
    """spaCy's class of symbols is tried range by range. This spares plain letters that."""
    return pattern.replace(f"|{LIST_ICONS[0]}", rf"|[^\x00-\xa5](?<={LIST_ICONS[0]})")
