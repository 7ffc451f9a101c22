"""Making the multilingual pipeline one language's own."""

from spacy.language import Language

from ...errors import InputError
from ...languages import ALIASES, ANY, LANGUAGES
from ...lemmas.dictionary import Dictionary
from ...loading import load_model, spacy_language
from ...pipeline.suffix_lemmatizer import SuffixLemmatizer


def load_for_language(model: str, code: str) -> Language:
    """With spaCy's class for that language, and its dictionary of lemmas."""
    nlp = load_model(model, config=_settings(load_model(model), code))
    nlp.meta["lang"] = nlp.lang
    return nlp


def _settings(nlp: Language, code: str) -> dict[str, str]:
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
