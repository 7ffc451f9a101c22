"""Complete training configs for the frameworks of Zhang et al."""

import json
import math
from collections.abc import Collection
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import jinja2
from spacy.util import get_lang_class

from ..corpus.files import check_encoding
from ..corpus.sentence import ENTS
from ..corpus.tagsets import check_name
from ..doc import TREEBANK_TAGSETS
from ..errors import InputError
from .data.treebanks import check_weights

# For each framework, what the parser reads of its encoder.
VARIANTS = {
    "stack-hidden": "both",
    "stack-discrete": "input",
    "share-loose": "input",
    "share-tight": "states",
    "pipeline": "input",
    "basic": "input",
}
TOKENIZERS = ("rules", "characters")
# Beside those for which spaCy has no rules: languages that write clitics on any word, or no spaces.
_HARD_FOR_RULES = ("am", "ar", "bo", "he", "id", "tr", "xx")
INPUTS = ("word", "char", "tag", "hetero")

SIZES: dict[str, dict[str, Any]] = {
    "compact": {
        "word": 96,
        "char": 64,
        "char_embed": 32,
        "transformer": 256,
        "tag": 48,
        "tagger_lstm": (256, 1),
        "tagger_mlp": 128,
        "parser_lstm": (320, 2),
        "shared_lstm": (320, 3),
        "arc": 192,
        "label": 48,
        "dropout": 0.25,
        "batch": 2000,
        # A frozen transformer makes word embeddings needless, and leaves the rest more to do.
        "frozen": {"word": 0, "transformer": 384, "parser_lstm": (384, 2), "arc": 256},
        "narrow": {
            "tagger_mlp": 160,
            "bottleneck": 160,
            "parser_lstm": (256, 2),
            "arc": 128,
            "label": 64,
        },
    },
    "paper": {
        "word": 100,
        "char": 100,
        "char_embed": 50,
        "transformer": 768,
        "tag": 100,
        "tagger_lstm": (800, 3),
        "tagger_mlp": 200,
        "parser_lstm": (800, 3),
        "shared_lstm": (800, 3),
        "arc": 500,
        "label": 100,
        "dropout": 0.33,
        "batch": 5000,
        "frozen": {},
    },
}


@dataclass
class Settings:
    lang: str
    variant: str = "stack-hidden"
    size: str = "compact"
    vectors: str | None = None
    tagsets: dict[str, str] = field(default_factory=dict)  # from name to corpus
    entities: bool = False  # a tag corpus called "ents" implies it
    trees: bool = True  # without them, it learns only entities
    tag_ratio: float = 1.0
    tag_column: int | None = None
    tag_head: str = "xpos"
    inputs: tuple[str, ...] = INPUTS  # of the pipeline framework's parser
    transformer: str | None = None
    frozen: bool = False
    adapters: int = 0  # how many of a frozen transformer's highest layers have them
    treebanks: dict[str, str] = field(default_factory=dict)  # from name to corpus
    treebank_weights: dict[str, float] = field(default_factory=dict)
    encoding: str = "utf-8"
    tokenizer: str | None = None  # by default, the one that suits the language
    narrow: bool = True  # the cheaper tagger and parser, for a compact Stack-Hidden network


def render_config(settings: Settings) -> str:
    _check(settings)
    size = SIZES[settings.size]
    if settings.frozen:
        size = size | size["frozen"] | ({"word": size["word"]} if settings.vectors else {})
    narrow = settings.narrow and settings.variant == "stack-hidden"
    narrow = narrow and "narrow" in size and not settings.transformer
    if narrow:
        size = size | size["narrow"]
    extra_tagsets = [name for name in settings.tagsets if name not in (*TREEBANK_TAGSETS, ENTS)]
    tag_inputs = []
    if settings.variant in ("pipeline", "stack-discrete"):
        tag_inputs += ["upos", "xpos"] if "tag" in settings.inputs else []
        tag_inputs += extra_tagsets if "hetero" in settings.inputs else []
    if narrow:
        tag_inputs += dict.fromkeys(["upos", settings.tag_head])
    reads_words = bool({"word", "char"} & set(settings.inputs) or settings.transformer)
    if not (reads_words or tag_inputs):
        raise InputError("The parser has no input left.")
    reads_characters = (settings.tokenizer or _usual_tokenizer(settings.lang)) == "characters"
    environment = jinja2.Environment(
        trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["value"] = _config_value
    template = files(__package__).joinpath("config.cfg.jinja").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        vars(settings),
        dims=size,
        entities=settings.entities or ENTS in settings.tagsets or not settings.trees,
        narrow=narrow,
        extra_tagsets=extra_tagsets,
        tag_inputs=tag_inputs,
        reads=VARIANTS[settings.variant] if reads_words else "nothing",
        reads_characters=reads_characters,
        own_tokenizer=None if reads_characters else _own_tokenizer(settings.lang),
    )


def spacy_language(lang: str) -> str | None:
    """spaCy's code for a language, or None if it lacks it."""
    try:
        return get_lang_class(lang.lower()).lang
    except (ImportError, AttributeError, ValueError):
        return None


def check_config_path(path: str) -> None:
    if "$" in path:
        raise InputError(f"spaCy's configs can't hold a path with $. Rename {path}.")


def _usual_tokenizer(lang: str) -> str:
    return "characters" if lang in _HARD_FOR_RULES or _own_tokenizer(lang) else "rules"


def _own_tokenizer(lang: str) -> dict[str, Any] | None:
    """The settings of a language that, like Chinese, has its own kind of tokenizer."""
    tokenizer = get_lang_class(lang).default_config["nlp"]["tokenizer"]
    return None if tokenizer["@tokenizers"] == "spacy.Tokenizer.v1" else tokenizer


def _config_value(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _check(settings: Settings) -> None:
    choices: list[tuple[str, str, Collection[str]]] = [
        ("variant", settings.variant, VARIANTS),
        ("size", settings.size, SIZES),
        ("tokenizer", settings.tokenizer or TOKENIZERS[0], TOKENIZERS),
        (
            "tag head",
            settings.tag_head,
            dict.fromkeys(["xpos", "upos", *sorted(settings.tagsets.keys() - {ENTS})]),
        ),
        *(("input", name, INPUTS) for name in settings.inputs),
    ]
    for what, value, known in choices:
        if value not in known:
            raise InputError(f"Unknown {what} '{value}'. Choose from {', '.join(known)}.")
    for name in settings.tagsets:
        check_name(name, builtin=("upos", "xpos"))
    check_encoding(settings.encoding)
    for path in (
        *settings.tagsets.values(),
        *settings.treebanks.values(),
        settings.vectors,
        settings.transformer,
    ):
        check_config_path(path or "")
    if set(settings.inputs) != set(INPUTS) and settings.variant != "pipeline":
        raise InputError("Only the pipeline variant can have inputs switched off.")
    if not settings.trees and (settings.variant != "stack-hidden" or settings.tagsets):
        raise InputError("--only-entities can't go with --variant or --tagset.")
    if settings.frozen and not settings.transformer:
        option = "--adapters" if settings.adapters else "--frozen"
        raise InputError(f"{option} is for a transformer. Give --transformer too.")
    for name in settings.treebanks:
        if not (name.isascii() and name.isidentifier()):
            raise InputError(f"'{name}' can't name a treebank. Use letters, digits and _.")
    check_weights(settings.treebanks, settings.treebank_weights)
    if not 0 < settings.tag_ratio < math.inf:
        raise InputError("The tag ratio must be a number above 0.")
