"""Joint tagging and biaffine parsing for spaCy."""

from .doc import register_extensions, to_json
from .errors import InputError
from .loading import load, model_path
from .syntax.glossary import explain_relations as _explain_relations
from .syntax.noun_chunks import offer_to_blank_vocabs as _offer_to_blank_vocabs

__version__ = "0.2.0"
__all__ = ["InputError", "load", "model_path", "register_extensions", "to_json"]

# A program that only reads saved Docs calls nothing of ours. Other pipelines' results don't change.
_offer_to_blank_vocabs()
_explain_relations()
