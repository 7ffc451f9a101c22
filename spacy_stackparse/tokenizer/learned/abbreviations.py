"""The period of a listed abbreviation, where the sentence plainly goes on."""

import re
from collections.abc import Container, Iterator

from spacy.util import get_lang_class

from ...lemmas.dictionary import Dictionary
from ..usage import usage_of
from .characters import INSIDE, TOKEN
from .features import ABBREVIATION

_NEXT = re.compile(r"(?P<mark>[,;:])| ?(?P<word>\w+)")


def listed_abbreviations(language: str) -> list[str]:
    """Those that spaCy and this package list."""
    try:
        listed = get_lang_class(language).Defaults.tokenizer_exceptions
    except ImportError:
        listed = {}
    whole = {form for form, tokens in listed.items() if len(tokens) == 1}
    return sorted(filter(ABBREVIATION.fullmatch, whole | usage_of(language).abbreviations))


def period_labels(language: str, listed: Container[str], text: str) -> Iterator[tuple[int, int]]:
    """The place and the label of each gap that this decides, in plain characters."""
    usage = usage_of(language)
    for match in ABBREVIATION.finditer(text):
        if not (after := _NEXT.match(text, match.end())):
            continue
        form, word, period = match[0], after["word"] or "", match.end() - 1
        if form.lower() in usage.before_names and word and not word.islower():
            is_word = Dictionary.for_setting(True, language).exactly(word.lower())
            is_name = word[0].isdigit() or len(word) == 1 or not is_word
            yield period, INSIDE if is_name and word.lower() not in usage.stop_words else TOKEN
        elif form in usage.leading_abbreviations and text[period + 1] == " ":
            # After a number it may be a unit, and end the sentence.
            is_unit = text[max(0, match.start() - 2) : match.start()].strip().isdigit()
            if not (is_unit and word[0].isupper()):
                yield period, INSIDE
        elif form in listed and len(form) > 2 and not (word[:1].isupper() or word.isdigit()):
            yield period, INSIDE
