"""The bundled pipelines, and finding a pipeline by what a user calls it."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from .errors import InputError

_BUNDLED = Path(__file__).parent / "bundled"
_LOADING_ERRORS = (
    OSError,
    ValueError,
    ImportError,
    AttributeError,
    KeyError,
    RuntimeError,
    TypeError,
)


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in _BUNDLED.glob("*/config.cfg"))


def model_path(name: str = "en") -> Path:
    """The folder of a bundled pipeline, for `spacy.load` or a config's `source`."""
    if name not in bundled_names():
        raise InputError(
            f"No pipeline '{name}' is bundled. The bundled ones: {', '.join(bundled_names())}."
        )
    return _BUNDLED / name


def load(name: str = "en", **options: Any) -> Language:
    """A bundled pipeline. The options are those of `spacy.load`."""
    return spacy.load(model_path(name), **options)


def load_model(name: str, **options: Any) -> Language:
    """A bundled pipeline, an installed one or a folder."""
    if name in bundled_names():
        return load(name, **options)
    if not (Path(name).exists() or spacy.util.is_package(name) or name.startswith("blank:")):
        raise InputError(
            f"Unknown model '{name}': it is not a folder, an installed pipeline or a bundled one "
            f"({', '.join(bundled_names())})."
        )
    if Path(name, "model-best").is_dir():
        raise InputError(
            f"{name} holds a training run. The pipeline is {Path(name, 'model-best')}."
        )
    try:
        return spacy.load(name, **options)
    except _LOADING_ERRORS as error:
        raise InputError(f"Can't load the model '{name}': {error}") from None
