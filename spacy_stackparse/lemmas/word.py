"""A word as the lemmatizer sees it."""

from os.path import commonprefix
from typing import NamedTuple

from ..ml.spelling import plain_letters

NAME = "PROPN"
# Anything longer is no word, and stays as it is.
LONGEST_WORD = 60
_STRAIGHT = str.maketrans("’ʼ´", "'''")


class TaggedWord(NamedTuple):
    form: str
    word_class: str = ""  # the UPOS, or else the tag
    fine_tag: str = ""  # the features, or else the tag

    @classmethod
    def of(cls, form: str, pos: str, tag: str, features: str) -> "TaggedWord":
        return cls(spell(form), pos or tag, features.strip("_") or tag)


def spell(text: str) -> str:
    """How a lemma writes it: in plain letters, with a straight apostrophe inside a word."""
    plain = plain_letters(text)
    return plain if plain.isascii() or len(plain) == 1 else plain.translate(_STRAIGHT)


def lower(text: str) -> str:
    """Python makes two characters of Turkish İ."""
    return text.replace("İ", "i").lower()


def difference(form: str, lemma: str) -> tuple[str, str]:
    """The ending to cut from the form, and the one to add."""
    shared = len(commonprefix([form, lemma]))
    return form[shared:], lemma[shared:]
