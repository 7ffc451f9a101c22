"""Which language a text is in, by py3langid."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any

from spacy.tokens import Doc

from ..doc.keys import TREEBANK
from ..languages import ANY, LANGUAGES, code_of

_ENOUGH_CHARACTERS = 3000
_NOT_LANGUAGE = re.compile(r"(?<![!-~])[!-~]*?(?:[@#_]|://|www\.)[!-~]*|\d+")
_WORD = re.compile(r"[^\W\d_]+")
# Each is better read as its relative than as an unknown language.
_RELATIVES = {"ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh"}
_RELATIVES |= {"bs": "hr", "ms": "id", "nn": "no"}
# In log odds. A few words that could be Spanish or Galician are more often Spanish.
_WIDESPREAD, _HEAD_START = ("ar", "de", "en", "es", "fr", "it", "ja", "pt", "ru", "zh"), 2.0
# Leads in log odds, for each root of a text's length: beyond doubt, and beyond any odd spelling.
_CLEAR, _PLAIN = 2.0, 5.0
_FEWEST_WORDS, _FEWEST_UNSPACED_LETTERS = 5, 8


def guess(text: str, among: Collection[str]) -> str:
    """One of these names, such as "fr" or "fr_gsd", or `ANY` for a text in none of them."""
    if not _WORD.search(text := _sample(text)):
        return ANY
    scores, names = _scores(text), {code_of(name): name for name in sorted(among, reverse=True)}
    best = max(sorted(names.keys() & scores.keys()), key=scores.__getitem__, default=None)
    return names[best] if best and _lead(text, scores, best) < _CLEAR else ANY


def language_of(doc: Doc, told: str, among: Collection[str]) -> str:
    """The treebank that a component follows. The Doc keeps a language, for those after it."""
    if (name := doc.user_data.get(TREEBANK)) is None:
        is_open = told == doc.lang_ == ANY and len(among) > 1
        name = guess(doc.text, among) if is_open else told
        if is_open or (name in LANGUAGES and len(among) > 1):
            doc.user_data[TREEBANK] = name
    return name


def plainly_other(text: str, language: str) -> str | None:
    """The text's language, if that is certainly not this one. Names are no evidence."""
    words = [word for word in _sample(text).split() if word == word.lower()]
    unspaced = {letter for word in words for letter in word if letter.isalpha() and letter > "ก"}
    text = " ".join(dict.fromkeys(word for word in words if _WORD.search(word)))
    if text.count(" ") + 1 < _FEWEST_WORDS and len(unspaced) < _FEWEST_UNSPACED_LETTERS:
        return None
    scores = _scores(text)
    best = max(scores, key=scores.__getitem__)
    # It takes most Serbian in Latin letters for Croatian.
    is_other = language in scores and {best, language} != {"hr", "sr"}
    return best if is_other and _lead(text, scores, language) > _PLAIN else None


def _sample(text: str) -> str:
    return _NOT_LANGUAGE.sub(" ", text.lstrip()[:_ENOUGH_CHARACTERS])


def _scores(text: str) -> dict[str, float]:
    scores: dict[str, float] = {}
    for code, score in _identifier().rank(text):
        code = _RELATIVES.get(code, code)
        scores.setdefault(code, score + _HEAD_START * (code in _WIDESPREAD))
    # Its code for what is no language.
    del scores["zxx"]
    return scores


def _lead(text: str, scores: dict[str, float], language: str) -> float:
    return (max(scores.values()) - scores[language]) / len(text.encode(errors="replace")) ** 0.5


@cache
def _identifier() -> Any:
    """On first use, since it takes half a second and 100 MB."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
