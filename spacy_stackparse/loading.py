"""The bundled pipelines, and finding a pipeline by what a user calls it."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import dict_to_dot

from . import doc
from .errors import InputError, warn
from .languages import ALIASES, ANY, LANGUAGES
from .pipeline.like_spacy import SPACY_NAMES, load_like_spacy
from .syntax.glossary import explain_relations
from .syntax.noun_chunks import keep_chunks_in_docbins

EN_SPACY = "en-spacy"
_BUNDLED = Path(__file__).parent / "bundled"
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


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in _BUNDLED.glob("*/config.cfg"))


def spacy_language(code: str) -> str:
    """The code of spaCy's class for a language, or "xx" if it has none."""
    code = "nb" if code == "no" else code
    return code if code.isalpha() and find_spec(f"spacy.lang.{code}") else ANY


def model_path(name: str = "en") -> Path:
    """The folder of a bundled pipeline, for `spacy.load` or a config's `source`."""
    folder = _folder_of(name)
    if folder.name != name:
        raise InputError(
            f"'{name}' has no folder of its own: it is made from the pipeline '{folder.name}'. "
            f"Use spacy_stackparse.load('{name}'), whose to_disk makes such a folder."
        )
    return folder


def load(name: str = "en", *, threads: int = 1, **options: Any) -> Language:
    """A bundled pipeline: en, en-spacy, de, en-trf, de-trf, a language such as fr, or xx for any.

    en-spacy is en with the tokens, component names and trees of en_core_web_sm. Those after de
    download a transformer at first, and run it on `threads` cores. The other options are those
    of `spacy.load`, and take either spaCy's names for the components or ours.
    """
    for option in options.keys() & {"disable", "enable", "exclude"}:
        options[option] = _component_names(name, options[option])
        if option != "enable" and "stack_encoder" in options[option]:
            # It can't run without the encoder, and whoever wants only sentences needn't name it.
            options[option].append("stack_ner")
    if name == EN_SPACY:
        nlp = load_like_spacy(_folder_of(name), **options)
    elif _is_language(name):
        told = dict.fromkeys(["system.language", "nlp.tokenizer.language"], ALIASES.get(name, name))
        settings = {"nlp.lang": spacy_language(name), **told}
        settings |= dict_to_dot(options.pop("config", {}), for_overrides=True)
        nlp = spacy.load(_folder_of(name), config=settings, **options)
        nlp.meta["lang"] = nlp.lang
    else:
        nlp = spacy.load(model_path(name), **options)
    if threads != 1:
        use_threads(nlp, threads)
    return nlp


def register_extensions() -> None:
    """Prepare a program that reads saved Docs and loads no pipeline, as loading one would.

    It adds the `._` attributes, the noun chunks of our Docs in a `DocBin`, and what
    `spacy.explain` says of UD's relations.
    """
    doc.register_extensions()
    keep_chunks_in_docbins()
    explain_relations()


def use_threads(nlp: Language, threads: int) -> None:
    """Let the pipeline's frozen transformers use that many cores."""
    from .ml.network import network_of
    from .ml.transformer.frozen import FrozenNetwork
    from .pipeline.networks import models

    if threads < 1:
        raise InputError(f"A pipeline needs at least one thread, not {threads}.")
    for network in map(network_of, models(nlp)):
        if isinstance(network, FrozenNetwork):
            network.threads = threads


def load_model(name: str, **options: Any) -> Language:
    """A bundled pipeline, an installed one or a folder."""
    is_bundled = _is_bundled(name)
    if is_bundled and any(Path(name, part).exists() for part in ("config.cfg", "model-best")):
        warn(f"'{name}' is the bundled pipeline. For the folder of that name, write ./{name}.")
    source = _folder_of(name) if is_bundled else name
    if not (Path(source).exists() or spacy.util.is_package(name) or name.startswith("blank:")):
        raise InputError(
            f"Unknown model '{name}': it is not a folder, an installed pipeline or a bundled one. "
            f"{_choices()}"
        )
    if Path(source, "model-best").is_dir():
        raise InputError(
            f"{name} holds a training run. The pipeline is {Path(name, 'model-best')}."
        )
    try:
        return load(name, **options) if is_bundled else spacy.load(source, **options)
    except _LOADING_ERRORS as error:
        cause = str(error) or type(error).__name__
        raise InputError(f"Can't load the model '{name}': {cause}") from None


def _component_names(pipeline: str, given: str | Iterable[str]) -> list[str]:
    """spaCy ignores a name that the pipeline lacks, so "parser" would disable nothing in en."""
    own = SPACY_NAMES if pipeline == EN_SPACY else {b: a for a, b in SPACY_NAMES.items()}
    return [own.get(name, name) for name in ([given] if isinstance(given, str) else given)]


def _is_language(name: str) -> bool:
    return ALIASES.get(name, name) in LANGUAGES and name not in bundled_names()


def _is_bundled(name: str) -> bool:
    return _is_language(name) or name in (*bundled_names(), EN_SPACY)


def _folder_of(name: str) -> Path:
    folder = ANY if _is_language(name) else "en" if name == EN_SPACY else name
    if folder in bundled_names():
        return _BUNDLED / folder
    raise InputError(f"No pipeline '{name}' is bundled. {_choices()}")


def _choices() -> str:
    names, codes = ", ".join(bundled_names()), " ".join(filter(_is_language, LANGUAGES))
    return f"The bundled ones: {names}, of which xx takes any language, {EN_SPACY}, and {codes}."
