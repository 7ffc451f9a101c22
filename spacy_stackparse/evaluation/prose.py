"""Telling prose from addresses, tables, code and lists of links, in any script."""

import re
import unicodedata
from functools import lru_cache

from ..corpus.sentence import BLANK, Sentence, Word

_NOT_VOCABULARY = {"PROPN", "NUM", "SYM", "X"}
_VERBS = {"VERB", "AUX", BLANK}
_GRAMMAR = {*_VERBS, "PRON", "DET", "ADP", "PART", "SCONJ", "CCONJ", "ADV"}
# What stands inside words: hyphens, apostrophes, Catalan's dot, Hebrew's and Tibetan's marks, and
# the spaces of Vietnamese.
_INSIDE_WORDS = re.compile(r"[-‐‑'’\"·־׳״་ ]|\.$")
_CODE_OR_LAYOUT = re.compile(r"[={}\[\]<>|\\_*]")


def is_prose(sentence: Sentence) -> bool:
    """Whether it is mostly letters, and has enough words that aren't names, numbers or codes."""
    text = "".join(sentence.text().split())
    if _count_letters(text) < 0.6 * len(text):
        return False
    if len(_CODE_OR_LAYOUT.findall(text)) > max(2, 0.08 * len(text)):
        return False
    words = [word for word in sentence.words if not _is_punctuation(word.form)]
    ordinary = list(filter(_is_ordinary, words))
    # One word of a long list is easily taken for a verb.
    if 25 * sum(word.upos in _VERBS for word in ordinary) > len(words):
        return len(ordinary) >= max(2, len(words) / 3)
    # Many languages have sentences without a verb, but so are headings and signatures.
    capitals = sum(word.form[0].isupper() for word in words[1:])
    return len(ordinary) >= max(2, len(words) / 2) and capitals <= len(words) / 2


def has_grammar(sentence: Sentence) -> bool:
    """Whether it is more than nouns and adjectives, as headings and foreign phrases are tagged."""
    return any(word.upos in _GRAMMAR and _is_ordinary(word) for word in sentence.words)


def is_letter(char: str) -> bool:
    """Unlike `isalpha`, it holds for the vowel signs and joiners of Indic, Thai and Arabic."""
    return unicodedata.category(char)[0] in "LM" or char in "\u200c\u200d"


def _is_ordinary(word: Word) -> bool:
    # A tagger takes the words that it doesn't know for names, and those are worth correcting.
    return _is_spelled(word.form) and (word.upos not in _NOT_VOCABULARY or word.form.islower())


def _count_letters(text: str) -> int:
    return sum(map(is_letter, text))


@lru_cache(maxsize=16384)
def _is_spelled(form: str) -> bool:
    bare = _INSIDE_WORDS.sub("", form)
    return bool(bare) and _count_letters(bare) == len(bare)


def _is_punctuation(form: str) -> bool:
    return all(unicodedata.category(char)[0] == "P" for char in form)
