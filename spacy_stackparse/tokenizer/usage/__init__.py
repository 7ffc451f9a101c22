"""What readers know about a language's periods and line ends, and a treebank is too small for."""

from dataclasses import dataclass
from functools import cache, cached_property

from spacy.util import get_lang_class

from . import de, en, others


@dataclass(frozen=True)
class Usage:
    """Abbreviations have their period and their usual case. Other words are in lower case."""

    language: str
    # "Mr.", "vgl.": something must follow.
    leading_abbreviations: frozenset[str] = frozenset()
    # "Inc.", "usw.": these can end a sentence.
    other_abbreviations: frozenset[str] = frozenset()
    # "no", "art": plain words, unless a period and a number follow.
    before_numbers: frozenset[str] = frozenset()
    # Those of them that are far more often words, if they are in lower case.
    common_words: frozenset[str] = frozenset()
    # "им.": plain words, unless a name or a number follows.
    before_names: frozenset[str] = frozenset()
    # "vitamin": a capital letter after these is no initial.
    before_letters: frozenset[str] = frozenset()
    # Words that are seldom capitalised unless they open a sentence.
    openers: frozenset[str] = frozenset()
    # Words that don't end a heading or a sentence.
    linking_words: frozenset[str] = frozenset()
    # Verbs that follow the speaker's name after a quotation.
    speech_verbs: frozenset[str] = frozenset()
    # Empty unless the language writes ordinals with a period.
    before_ordinals: frozenset[str] = frozenset()
    after_ordinals: frozenset[str] = frozenset()

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        return self.leading_abbreviations | self.other_abbreviations

    @cached_property
    def stop_words(self) -> set[str]:
        """spaCy's, which stand in for the `openers` of a language that lists none."""
        try:
            return get_lang_class(self.language).Defaults.stop_words
        except ImportError:
            return set()


@cache
def usage_of(lang: str) -> Usage:
    """Empty for a language that has no lists."""
    lists = {"en": en.WORDS, "de": de.WORDS, **others.WORDS}.get(lang, {})
    words = {name: frozenset(text.split()) for name, text in lists.items()}
    # These can open a sentence.
    leading = words.get("leading_abbreviations", frozenset())
    words["leading_abbreviations"] = leading | {word[0].upper() + word[1:] for word in leading}
    return Usage(lang, **words)
