"""The bundled pipelines, and finding a pipeline by what a user calls it."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import srsly
from spacy.language import Language

from .errors import InputError

_BUNDLED = Path(__file__).parent / "bundled"
# A user's folder that has the name of a later pipeline was found before, and still is.
_FIRST_NAMES = ("de", "en")
_LOADING_ERRORS = (
    OSError,
    ValueError,
    ImportError,
    AttributeError,
    EOFError,
    KeyError,
    RuntimeError,
    TypeError,
)
_JSON_FILES = ("cfg", "meta.json", "strings.json", "vectors.cfg", "counts.json", "lexicon")
_MSGPACK_FILES = ("model", "tokenizer", "trees", "key2row", "lookups.bin")


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in _BUNDLED.glob("*/config.cfg"))


def model_path(name: str = "en") -> Path:
    """The folder of a bundled pipeline, for `spacy.load` or a config's `source`."""
    if name not in bundled_names():
        raise InputError(
            f"No pipeline '{name}' is bundled. The bundled ones: {', '.join(bundled_names())}."
        )
    return _BUNDLED / name


def load(name: str = "en", *, threads: int = 1, **options: Any) -> Language:
    """A bundled pipeline: en, de, or the more accurate en-trf and de-trf.

    Those two download a transformer at first, and run it on `threads` cores. The other options
    are those of `spacy.load`.
    """
    nlp = spacy.load(model_path(name), **options)
    if threads != 1:
        use_threads(nlp, threads)
    return nlp


def use_threads(nlp: Language, threads: int) -> None:
    """Let the pipeline's frozen transformers use that many cores."""
    from .models.frozen import FrozenNetwork
    from .models.network import network_of
    from .pipeline.networks import models

    if threads < 1:
        raise InputError(f"A pipeline needs at least one thread, not {threads}.")
    for network in map(network_of, models(nlp)):
        if isinstance(network, FrozenNetwork):
            network.threads = threads


def load_model(name: str, **options: Any) -> Language:
    """A bundled pipeline, an installed one or a folder."""
    is_users = name not in _FIRST_NAMES and Path(name, "config.cfg").is_file()
    source = model_path(name) if name in bundled_names() and not is_users else name
    if not (Path(source).exists() or spacy.util.is_package(name) or name.startswith("blank:")):
        raise InputError(
            f"Unknown model '{name}': it is not a folder, an installed pipeline or a bundled one "
            f"({', '.join(bundled_names())})."
        )
    if Path(source, "model-best").is_dir():
        raise InputError(
            f"{name} holds a training run. The pipeline is {Path(name, 'model-best')}."
        )
    try:
        return spacy.load(source, **options)
    except _LOADING_ERRORS as error:
        damaged = next(filter(_is_damaged, sorted(Path(source).rglob("*"))), None)
        cause = f"{damaged} is cut short or damaged." if damaged else error
        raise InputError(f"Can't load the model '{name}': {cause}") from None


def _is_damaged(path: Path) -> bool:
    """The libraries' errors don't say which file they were reading."""
    try:
        if path.is_file() and path.name in _JSON_FILES:
            json.loads(path.read_bytes())
        elif path.is_file() and path.name in _MSGPACK_FILES:
            srsly.msgpack_loads(path.read_bytes())
        elif path.is_file() and path.name == "vectors":
            np.load(path, mmap_mode="r", allow_pickle=False)
    except (ValueError, EOFError):
        return True
    return False
