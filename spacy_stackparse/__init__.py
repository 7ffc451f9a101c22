"""Joint tagging and biaffine parsing for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .doc import to_json
    from .errors import InputError
    from .loading import load, model_path, register_extensions

__version__ = "0.3.0"
__all__ = ["InputError", "load", "model_path", "register_extensions", "to_json"]


def __getattr__(name: str) -> Any:
    """spaCy imports this package into every program, which must not pay for it or be changed."""
    if name not in __all__:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    module = {"InputError": ".errors", "to_json": ".doc"}.get(name, ".loading")
    return getattr(import_module(module, __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
