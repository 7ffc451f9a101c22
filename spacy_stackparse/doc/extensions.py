"""The `._` attributes."""

import math
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..languages import ANY, LANGUAGES
from .columns import token_values
from .keys import CONFIDENCE, GRAPH, TAGS, TREEBANK
from .multiwords import original_span, original_text
from .words import TokenWord, get_parts, token_words

_Owner = type[Token] | type[Span] | type[Doc]

_reported: set[tuple[_Owner, str]] = set()


def register_extensions() -> None:
    """An attribute that another package has registered is left to it, with a warning."""
    # Not done on import: spaCy imports this package into every program that has it installed.
    for (owner, name), getter in _GETTERS.items():
        registered = owner.get_extension(name)
        if registered is None:
            owner.set_extension(name, getter=getter)
        elif not _is_ours(registered[2]) and (owner, name) not in _reported:
            _reported.add((owner, name))
            warnings.warn(
                f"Another package has registered {owner.__name__}._.{name}, so that attribute "
                "doesn't give spacy_stackparse's values. Parsing, training and files are not "
                "affected, and spacy_stackparse.to_json(doc) still has the values.",
                stacklevel=2,
            )


def to_json(doc: Doc, underscore: Iterable[str] | None = None) -> dict[str, Any]:
    """Like `doc.to_json(underscore=...)`, which can't write computed attributes of tokens or spans.

    By default it writes all of this package's attributes that have a value. Other packages'
    attributes may be named too. A head in `deps` or `words` is written as its token's index.
    """
    ours = {name: (owner, getter) for (owner, name), getter in _COMPUTED.items()}
    names = list(ours if underscore is None else underscore)
    data = doc.to_json(underscore=[name for name in names if name not in ours])
    for name in filter(ours.__contains__, names):
        owner, getter = ours[name]
        if owner is Doc:
            data.setdefault("_", {})[name] = getter(doc)
            continue
        if owner is Token:
            # The others' words would only repeat what their tokens say.
            tokens = [doc[i] for i in get_parts(doc)] if name == "words" else doc
            entries = [{"start": t.idx, "value": _plain(getter(t))} for t in tokens]
        else:
            spans = doc.sents if doc.has_annotation("DEP") else ()
            entries = [
                {"start": s.start_char, "end": s.end_char, "value": getter(s)} for s in spans
            ]
        if underscore is not None or any(e["value"] not in (None, [], {}) for e in entries):
            data.setdefault(f"underscore_{owner.__name__.lower()}", {})[name] = entries
    return data


def sentence_confidence(span: Span) -> float | None:
    is_sentence = (
        len(span) and span.doc.has_annotation("DEP") and _bounds(span[0].sent) == _bounds(span)
    )
    words = (token for token in span if not token.is_space)
    return _confidence("sentence", next(words, span[0])) if is_sentence else None


def named_language(doc: Doc) -> str | None:
    """What a multilingual pipeline read it as. Joined Docs have the language of the first."""
    # In a part of a Doc the key has another offset.
    names = (
        name for key, name in doc.user_data.items() if type(key) is tuple and TREEBANK[1] in key
    )
    name = doc.user_data.get(TREEBANK) or next(names, None)
    return name if name == ANY or name in LANGUAGES else None


def _language(doc: Doc) -> str:
    return named_language(doc) or doc.lang_


def _bounds(span: Span) -> tuple[int, int]:
    return span.start, span.end


def _plain(value: Any) -> Any:
    if isinstance(value, TokenWord):
        return {name: _plain(item) for name, item in value._asdict().items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.i if isinstance(value, Token) else value


def _tags(token: Token) -> dict[str, str]:
    return {name: tag for name, tag in token_values(token, TAGS).items() if tag}


def _confidence(decision: str, token: Token) -> float | None:
    value = float(token_values(token, CONFIDENCE).get(decision, math.nan))
    return None if math.isnan(value) else value


def _deps(token: Token) -> list[tuple[Token, str]]:
    arcs = token_values(token, GRAPH).get("arcs", ())
    return [(token.doc[head], relation) for head, relation in arcs]


def _assigned_or_computed(name: str, compute: Callable[[Any], Any], owner: Any) -> Any:
    """spaCy stores what is assigned to an attribute, and a plain getter would hide it."""
    if isinstance(owner, Token):
        key: Any = ("._.", name, owner.idx, None)
    elif isinstance(owner, Span):
        key = ("._.", name, owner.start_char, owner.end_char)
    else:
        key = ("._.", name, None, None)
    user_data = owner.doc.user_data
    return user_data[key] if key in user_data else compute(owner)


def _is_ours(getter: Any) -> bool:
    # Not by identity: a worker process gets pickled copies.
    return isinstance(getter, partial) and getter.func is _assigned_or_computed


_COMPUTED: dict[tuple[_Owner, str], Callable[[Any], Any]] = {
    (Token, "tags"): _tags,
    (Token, "deps"): _deps,
    (Token, "words"): token_words,
    (Token, "original_span"): original_span,
    (Token, "tag_confidence"): partial(_confidence, "tag"),
    (Token, "head_confidence"): partial(_confidence, "head"),
    (Token, "dep_confidence"): partial(_confidence, "dep"),
    (Span, "confidence"): sentence_confidence,
    (Doc, "language"): _language,
    (Doc, "original_text"): original_text,
}
_GETTERS = {
    (owner, name): partial(_assigned_or_computed, name, compute)
    for (owner, name), compute in _COMPUTED.items()
}
