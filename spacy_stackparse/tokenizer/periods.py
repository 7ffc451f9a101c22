"""Edits for periods whose token depends on the words around: "No. 5", "im Jahr 1911. Sie"."""

import re
from collections.abc import Container, Iterator

from .edits import GLUE, Edit
from .usage import Usage

_PERIOD = re.compile(
    r"\.(?:(?P<number>(?<=\d\.))|(?P<sign>(?<=[€$£¥]\.))|"
    r"(?P<letter>(?<=\s[A-Z]\.))|(?<=[^\W\d_]{2}\.)"
    r"(?=[,;]|\s{1,3}[\da-zäöü(\[]))(?![\w.])"
)
_BEFORE = re.compile(r"(?P<word>[^\W_][\w.,:/-]*)(?:\s+(?P<previous>\S+))?")
_AFTER = re.compile(
    r"(?P<closers>[\"'”“’‘»«)\]]*)(?P<space>\s*)(?P<quotes>[\"'“„‘‚»«(]*)(?P<word>\w*)(?P<dot>\.?)"
)
# "1911.[4]", "fell.[2][3]"
_FOOTNOTE = re.compile(r"\[(?:(?<=[\d%)\"”][.,]\[)|(?<=[.,][\"”]\[)|(?<=\d\]\[))(?=\d{1,3}\])")
_WORD_AFTER_NUMBER = re.compile(r"[\d,.]* ([a-z]+)")
_ROMAN = re.compile("X{0,3}(?:IX|IV|V?I{0,3})")
_DAY_AND_MONTH = re.compile(r"\d\d?(?:\.\d\d?)?")
_COUNTED_NOUNS_IN_S = ("gleis", "haus", "bus", "kurs", "vers", "kreis", "geschoss")
_REACH = 40


def period_edits(text: str, usage: Usage, special_cases: Container[str]) -> Iterator[Edit]:
    for note in _FOOTNOTE.finditer(text) if usage.openers and "[" in text else ():
        yield Edit(note.start(), note.start(), " ")
    for period in _PERIOD.finditer(text) if usage.openers else ():
        i, is_number = period.start(), period["number"] is not None
        if period["sign"] is not None:
            yield Edit(i, i, " ")
            continue
        if is_number and not usage.before_ordinals:
            continue
        # Read backwards, so that the match starts at the period.
        before = _BEFORE.match(text[max(0, i - _REACH) : i][::-1])
        after = _AFTER.match(text, i + 1, i + _REACH)
        if not (before and after):
            continue
        word, previous = before["word"][::-1], (before["previous"] or "")[::-1]
        if is_number:
            if f"{word}." not in special_cases and _number_is_last(word, previous, after, usage):
                yield Edit(i, i, " ")
        elif period["letter"] is not None:
            # "z. B." and "J. R." keep theirs.
            if not previous.endswith(".") and _letter_is_last(word, previous, after, usage):
                yield Edit(i, i, " ")
        elif f"{word}." not in special_cases and _is_abbreviated(word, previous, after, usage):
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
    # The number of a list item opens its line.
    line = after.string[max(0, after.start() - _REACH) : after.start() - 1].rpartition("\n")[2]
    if len(number) <= 2 and line.strip() == number:
        return False
    if _sentence_follows(after, usage) or after.string.startswith("[", after.start()):
        return True
    if not (after["space"] and word[:1].isupper()):
        return len(number) == 4 and number.isdigit() and bool(after["space"] or after["closers"])
    if len(number) > 3 or not number.isdigit():
        return previous.lower() not in usage.before_ordinals
    if word.lower() in usage.after_ordinals or previous.lower() in usage.before_ordinals:
        return False
    # As in "Seite 14. Weitere", it counts the noun before it.
    counts = previous[:1].isupper() and previous[-1].isalpha() and not word.isupper()
    # But not a preposition, or the name in "Beethovens 9. Sinfonie".
    is_genitive = previous.endswith("s") and not previous.lower().endswith(_COUNTED_NOUNS_IN_S)
    counts = counts and not is_genitive and previous.lower() not in usage.openers
    return counts or bool(after["closers"] or after["quotes"])


def _is_abbreviated(word: str, previous: str, after: re.Match[str], usage: Usage) -> bool:
    is_street = word.endswith("str") and "Str." in usage.other_abbreviations
    if is_street:
        return True
    if after["word"][:1].isdigit() and word.lower() in usage.before_numbers:
        return not _ends_sentence_before_number(word, previous, after, usage)
    if usage.before_ordinals and _ROMAN.fullmatch(word):
        return True
    return f"{word}." in usage.other_abbreviations or f"{word}." in usage.leading_abbreviations


def _ends_sentence_before_number(
    word: str, previous: str, after: re.Match[str], usage: Usage
) -> bool:
    """As in "we sat. 20 minutes passed", where the number counts the word after it."""
    counted = _WORD_AFTER_NUMBER.match(after.string, after.end("word"))
    if word not in usage.common_words or not counted or counted[1] in usage.linking_words:
        return False
    # "the no. 1 spot", but "he said no."
    is_answer = previous in usage.speech_verbs or previous in ("say", "is", "was")
    return is_answer if word == "no" else previous.lower() not in ("see", "cf.", "in", "under")
