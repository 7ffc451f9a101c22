"""simplemma's dictionaries, which give each form one lemma whatever its word class."""

from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries import StreamDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ..errors import InputError

# Lemmas by word class that are surer than the dictionary's, which has "thieve" for "thieves".
CORRECTIONS = Path(__file__).parent / "corrections"

_CODES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb"}
# The shortest parts of a compound, and the longest last part that is looked for.
_MIN_FIRST_PART, _MIN_LAST_PART, _MAX_LAST_PART = 2, 4, 24

# It searches the packed file, where the default factory unpacks it into several times the memory.
# By default it keeps eight languages, and text in more would have them read again and again.
_FACTORY = StreamDictionaryFactory(cache_max_size=len(SUPPORTED_LANGUAGES))
_LOADING = Lock()


class Dictionary:
    """Read on first use, once for the process. Without a language it has no words.

    Words and lemmas are in lower case. `capitalised` tells *Fragen* from *fragen*.
    """

    def __init__(self, language: str | None) -> None:
        self.language = language

    @classmethod
    def for_setting(cls, setting: bool | str, pipeline_language: str) -> "Dictionary":
        wanted = setting if isinstance(setting, str) else pipeline_language
        code = _CODES.get(wanted, wanted)
        if isinstance(setting, str) and code not in SUPPORTED_LANGUAGES:
            known = ", ".join(sorted({*SUPPORTED_LANGUAGES, *_CODES}))
            raise InputError(f"There is no dictionary for '{setting}'. There are: {known}.")
        return cls(code if setting and code in SUPPORTED_LANGUAGES else None)

    def exactly(self, form: str) -> str | None:
        """The lemma of this very spelling, in the dictionary's case."""
        return _look_up(form, self.language) if self.language else None

    def entry(self, word: str, word_class: str, capitalised: bool) -> str | None:
        first, second = (word.capitalize(), word) if capitalised else (word, word.capitalize())
        lemma = self._correction(word, word_class) or self.exactly(first) or self.exactly(second)
        return lemma and lemma.lower()

    def compound_entry(self, word: str, word_class: str, capitalised: bool) -> str | None:
        """The lemma by the longest end of the word that is a word itself."""
        first = max(_MIN_FIRST_PART, len(word) - _MAX_LAST_PART)
        for cut in range(first, len(word) - _MIN_LAST_PART + 1):
            end = word[cut:]
            lemma = self.exactly(end.capitalize() if capitalised else end)
            if lemma and lemma[0].isupper() == capitalised:
                return word[:cut] + (self._correction(end, word_class) or lemma.lower())
        return None

    def _correction(self, word: str, word_class: str) -> str | None:
        word_class = "VERB" if word_class == "AUX" else word_class
        return _corrections(self.language).get((word, word_class)) if self.language else None


@lru_cache(maxsize=1 << 14)
def _look_up(form: str, language: str) -> str | None:
    return _loaded(language).exact_lemma(form, language)


@cache
def _loaded(language: str) -> DictionaryLookupStrategy:
    with _LOADING:
        _FACTORY.get_dictionary(language)
    return DictionaryLookupStrategy(_FACTORY)


@cache
def _corrections(language: str) -> dict[tuple[str, str], str]:
    path = CORRECTIONS / f"{language}.tsv"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {(form, word_class): lemma for form, word_class, lemma in map(str.split, lines)}
