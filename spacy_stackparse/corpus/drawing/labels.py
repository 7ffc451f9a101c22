"""What a picture says of a word."""

import re

from ..docs import CONFIDENCE_KEYS
from ..sentence import BLANK, Word

# A terminal would obey these, or XML refuse them.
_NOT_SHOWN = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str) -> str:
    return _NOT_SHOWN.sub("\ufffd", text)


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def main_tag(word: Word) -> str:
    return word.xpos if word.upos == BLANK else word.upos


def confidences(word: Word) -> dict[str, float]:
    """Those that MISC has, by their decision: tag, head or dep."""
    values = word.misc_values()
    found = {decision: values.get(key, "") for decision, key in CONFIDENCE_KEYS.items()}
    return {d: float(text) for d, text in found.items() if re.fullmatch(r"\d\.?\d*(e-\d+)?", text)}


def described_confidences(word: Word) -> str:
    return "  ".join(f"{decision} {value:.2f}" for decision, value in confidences(word).items())


def pinned(word: Word) -> set[str]:
    """The columns that a person has chosen on the server's page."""
    return set(word.misc_values().get("Pinned", "").split(",")) - {""}
