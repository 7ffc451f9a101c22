"""Edits for periods whose token depends on the words around: "No. 5", "im Jahr 1911. Sie"."""

import re
from collections.abc import Container, Iterator

from .edits import GLUE, Edit
from .usage import Usage

_PERIOD = re.compile(
    r"\.(?:(?P<number>(?<=\d\.))|(?P<letter>(?<=\s[A-Z]\.))|(?<=[^\W\d_]{2}\.)"
    r"(?=[,;]|\s{1,3}[\da-zäöü(\[]))(?![\w.])"
)
_BEFORE = re.compile(r"(?P<word>[^\W_][\w.,:/-]*)(?:\s+(?P<previous>\S+))?")
_AFTER = re.compile(
    r"(?P<closers>[\"'”“’‘»«)\]]*)(?P<space>\s*)(?P<quotes>[\"'“„‘‚»«(]*)(?P<word>\w*)(?P<dot>\.?)"
)
_ROMAN = re.compile("X{0,3}(?:IX|IV|V?I{0,3})")
_DAY_AND_MONTH = re.compile(r"\d\d?(?:\.\d\d?)?")
_REACH = 40


def period_edits(text: str, usage: Usage, special_cases: Container[str]) -> Iterator[Edit]:
    for period in _PERIOD.finditer(text) if usage.openers else ():
        i, is_number = period.start(), period["number"] is not None
        if is_number and not usage.before_ordinals:
            continue
        # Read backwards, so that the match starts at the period.
        before = _BEFORE.match(text[max(0, i - _REACH) : i][::-1])
        after = _AFTER.match(text, i + 1, i + _REACH)
        if not (before and after):
            continue
        word, previous = before["word"][::-1], (before["previous"] or "")[::-1]
        if is_number:
            if _number_is_last(word, previous, after, usage):
                yield Edit(i, i, " ")
        elif period["letter"] is not None:
            # "z. B." and "J. R." keep theirs.
            if not previous.endswith(".") and _letter_is_last(word, previous, after, usage):
                yield Edit(i, i, " ")
        elif f"{word}." not in special_cases and _is_abbreviated(word, after, usage):
            yield Edit(i, i + 1, GLUE)


def _sentence_follows(after: re.Match[str], usage: Usage) -> bool:
    word = after["word"]
    if after.end("space") == len(after.string) or after["space"].count("\n") > 1:
        return True
    is_opener = word.lower() in usage.openers or word == "I"
    return bool(after["space"]) and word[:1].isupper() and is_opener and not after["dot"]


def _letter_is_last(letter: str, previous: str, after: re.Match[str], usage: Usage) -> bool:
    is_unit = letter in "CFKVW" and previous.isdigit() and len(previous) < 4
    is_label = is_unit or previous.lower() in usage.before_letters
    return _sentence_follows(after, usage) or (is_label and after["word"][:1].isupper())


def _number_is_last(number: str, previous: str, after: re.Match[str], usage: Usage) -> bool:
    """Whether its period ends the sentence, and so doesn't make it an ordinal."""
    word = after["word"]
    if _DAY_AND_MONTH.fullmatch(number) and (
        previous.lower() in usage.before_ordinals or not previous or previous[-1] in ".!?:"
    ):
        return False
    if _sentence_follows(after, usage):
        # The number of a list item opens its line.
        line = after.string[max(0, after.start() - _REACH) : after.start() - 1].rpartition("\n")[2]
        return len(number) > 2 or line.strip() != number
    if not (after["space"] and word[:1].isupper()):
        return len(number) == 4 and number.isdigit() and bool(after["space"] or after["closers"])
    if len(number) > 3 or not number.isdigit():
        return previous.lower() not in usage.before_ordinals
    if word.lower() in usage.after_ordinals or previous.lower() in usage.before_ordinals:
        return False
    # As in "Seite 14. Weitere", it counts the noun before it.
    counts = previous[:1].isupper() and previous[-1].isalpha() and not word.isupper()
    return counts or bool(after["closers"] or after["quotes"])


def _is_abbreviated(word: str, after: re.Match[str], usage: Usage) -> bool:
    is_street = word.endswith("str") and "Str." in usage.other_abbreviations
    if is_street or (after["word"][:1].isdigit() and word.lower() in usage.before_numbers):
        return True
    if usage.before_ordinals and _ROMAN.fullmatch(word):
        return True
    return f"{word}." in usage.other_abbreviations or f"{word}." in usage.leading_abbreviations
