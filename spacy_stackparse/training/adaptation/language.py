"""Making the multilingual pipeline one language's own."""

from spacy.language import Language

from ...errors import InputError
from ...languages import ALIASES, ANY, LANGUAGES
from ...lemmas.dictionary import Dictionary
from ...loading import spacy_language
from ...pipeline.suffix_lemmatizer import SuffixLemmatizer


def settings_for(nlp: Language, code: str) -> dict[str, str]:
    """The overrides with which to load it again: spaCy's class, and the lemmas' dictionary."""
    if nlp.config["system"].get("language") != ANY:
        raise InputError(f"--lang is for the pipeline xx. This one is for '{nlp.lang}' already.")
    settings = {"nlp.lang": spacy_language(code)}
    if (own := ALIASES.get(code, code)) in LANGUAGES:
        return settings | {"system.language": own}
    if Dictionary.for_setting(True, code).language:
        names = (name for name, c in nlp.components if isinstance(c, SuffixLemmatizer))
        return settings | {f"components.{name}.dictionary": code for name in names}
    if settings["nlp.lang"] == ANY:
        raise InputError(f"Neither spaCy nor the dictionaries have '{code}'. Leave out --lang.")
    return settings
