"""spaCy's empty pipeline for a language."""

import spacy
from spacy.language import Language
from spacy.vocab import Vocab

from ..errors import InputError

_RULES = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}


def blank(lang: str, vocab: Vocab | bool = True, own_tokenizer: bool = False) -> Language:
    """The `own_tokenizer` of a language such as Japanese needs another package."""
    try:
        return spacy.blank(lang, vocab=vocab, config={} if own_tokenizer else _RULES)
    except ImportError as error:
        raise InputError(f"spaCy can't load the language '{lang}': {error}") from None
