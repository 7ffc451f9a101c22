"""An English pipeline with the tokens, names and trees of `en_core_web_sm`."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.util import dict_to_dot, get_model_meta, load_config, load_model_from_config
from thinc.api import Config

from .independence import NEEDS, make_independent, own_components
from .spacy_conventions import RETAGGINGS, retag_around, spacys_lemma

# What spaCy's pipelines call each of our components.
SPACY_NAMES = {
    "stack_splitter": "senter",
    "stack_encoder": "tok2vec",
    "stack_tagger": "tagger",
    "stack_parser": "parser",
    "stack_ner": "ner",
}


def load_like_spacy(
    folder: Path,
    *,
    config: Mapping[str, Any] | None = None,
    disable: Collection[str] = (),
    exclude: Collection[str] = (),
    **options: Any,
) -> Language:
    """An excluded component that another one needs is only disabled."""
    own = load_config(folder / "config.cfg", interpolate=True)
    folders = {SPACY_NAMES.get(name, name): folder / name for name in own["nlp"]["pipeline"]}
    overrides = dict_to_dot(dict(config or {}), for_overrides=True)
    settings = Config().from_str(_dressed(own, folders).to_str(), overrides=overrides)
    needed = {other for name in folders if name not in exclude for other in NEEDS.get(name, ())}
    needed |= {other for name in needed for other in NEEDS[name]}
    disable = [*disable, *needed.intersection(exclude)]
    exclude = [name for name in exclude if name not in needed]
    meta = get_model_meta(folder)
    meta["name"] += "_spacy"
    meta["description"] = "English annotation with the tokens, names and labels of en_core_web_sm."
    meta.pop("performance", None)  # Those are scores on UD's words and trees.
    nlp = load_model_from_config(
        settings, meta=meta, disable=disable, exclude=exclude, auto_fill=True, **options
    )
    nlp.from_disk(folder, exclude=[*exclude, *folders, "config", "meta", "tokenizer"])
    components: list[tuple[str, Any]] = nlp.components
    for name, component in components:
        component.from_disk(folders[name], exclude=["vocab"])
    return nlp


@registry.callbacks("stackparse.like_spacy.v1")
def create_callback() -> Callable[[Language], Language]:
    """For `after_pipeline_creation`, so that a saved pipeline behaves in the same way."""
    return _follow_spacy


def follow_ud(nlp: Language) -> None:
    """For learning from a pipeline's own labels. Its config, and so a saved copy, is unchanged."""
    components: list[tuple[str, Any]] = nlp.components
    for _, component in components:
        for name, value in ("prerequisites", ()), ("clearnlp", False), ("restyle", None):
            if getattr(component, name, None):
                setattr(component, name, value)


def _follow_spacy(nlp: Language) -> Language:
    make_independent(nlp)
    for name, component in own_components(nlp).items():
        if name in RETAGGINGS:
            component.prerequisites.append(partial(retag_around, name, component))
        elif name == "lemmatizer":
            component.restyle = spacys_lemma
    vars(nlp).update(
        select_pipes=partial(_select_pipes, nlp), disable_pipe=partial(_disable_pipe, nlp)
    )
    return nlp


def _select_pipes(nlp: Language, *, disable: Any = None, enable: Any = None) -> Any:
    if disable is not None:
        names = [disable] if isinstance(disable, str) else disable
        disable = [name for name in names if not _is_absent_ruler(nlp, name)]
    return Language.select_pipes(nlp, disable=disable, enable=enable)


def _disable_pipe(nlp: Language, name: str) -> None:
    if not _is_absent_ruler(nlp, name):
        Language.disable_pipe(nlp, name)


def _is_absent_ruler(nlp: Language, name: str) -> bool:
    """Programs switch it off along with the tagger, and spaCy refuses a name that it lacks."""
    return name == "attribute_ruler" and name not in nlp.component_names


def _dressed(own: Config, folders: Mapping[str, Path]) -> Config:
    components = {name: own["components"][folder.name] for name, folder in folders.items()}
    for settings in components.values():
        if "upstream" in (listener := settings.get("model", {}).get("tok2vec", {})):
            listener["upstream"] = "tok2vec"
    components["parser"]["clearnlp"] = True
    nlp = own["nlp"] | {
        "pipeline": list(components),
        "tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"},
        "after_pipeline_creation": {"@callbacks": "stackparse.like_spacy.v1"},
    }
    return Config({"nlp": nlp, "components": components})
