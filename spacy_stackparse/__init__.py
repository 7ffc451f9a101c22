"""Joint tagging and biaffine parsing for spaCy."""

from .annotations import register_extensions, to_json
from .errors import InputError
from .loading import load, model_path

__version__ = "0.1.0"
__all__ = ["InputError", "load", "model_path", "register_extensions", "to_json"]
