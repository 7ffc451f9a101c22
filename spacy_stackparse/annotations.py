"""What this package keeps in `Doc.user_data`, and the extension attributes that read it.

Values are stored once a Doc, because writing an extension costs microseconds a token. They are
keyed by character offset, so merging and splitting tokens doesn't shift them.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, MORPH, POS, TAG
from spacy.tokens import Doc, Span, Token

TAGS = "stackparse.tags"
CONFIDENCE = "stackparse.confidence"
DISTRIBUTIONS = "stackparse.distributions"
MULTIWORDS = "stackparse.multiwords"
TAGS_ONLY = "stackparse.tags_only"

TREEBANK_TAGSETS = {"upos": POS, "xpos": TAG, "feats": MORPH}
NO_FEATURES = "_"


class MultiwordSpan(NamedTuple):
    """The words at `doc.text[start:end]` were `form`, at `original_start` of the input."""

    start: int
    end: int
    original_start: int
    form: str


def register_extensions() -> None:
    """Add the `._` attributes. Loading a pipeline does it; call it to read saved Docs without."""
    # Not done on import: spaCy imports this package into every program that has it installed.
    for owner, name, getter in (
        (Token, "tags", _token_tags),
        (Token, "original_span", _original_span),
        (Token, "tag_confidence", partial(_confidence, "tag")),
        (Token, "head_confidence", partial(_confidence, "head")),
        (Token, "dep_confidence", partial(_confidence, "dep")),
        (Span, "confidence", _sentence_confidence),
        (Doc, "original_text", _original_text),
    ):
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter)


def set_columns(doc: Doc, key: str, columns: Mapping[str, Any]) -> None:
    """Store named sequences that have one value a token, beside those already under `key`."""
    doc.user_data[key] = {
        "offsets": doc.to_array(IDX),
        "text_length": text_length(doc),
        "columns": {**get_columns(doc, key), **columns},
    }


def get_columns(doc: Doc, key: str) -> Mapping[str, Sequence[Any]]:
    table = _table(doc, key)
    if table is None:
        return {}
    offsets = doc.to_array(IDX)
    if offsets.tobytes() == table["offsets"].tobytes():
        return table["columns"]
    rows = np.searchsorted(table["offsets"], offsets, side="right") - 1
    return {name: [column[row] for row in rows] for name, column in table["columns"].items()}


def token_values(token: Token, key: str) -> dict[str, Any]:
    table = _table(token.doc, key)
    if table is None:
        return {}
    row = bisect_right(table["offsets"], token.idx) - 1
    return {name: column[row] for name, column in table["columns"].items()}


def read_tags(doc: Doc, tagset: str) -> Sequence[str]:
    """Each token's tag in a tagset, or "" where it has none."""
    stored = get_columns(doc, TAGS).get(tagset)
    if stored is not None:
        return stored
    if tagset not in TREEBANK_TAGSETS:
        return [""] * len(doc)
    strings = doc.vocab.strings
    tags = [strings[key] for key in doc.to_array(TREEBANK_TAGSETS[tagset]).tolist()]
    # CoNLL-U writes "no features" and "not annotated" alike: only other words can tell which.
    if tagset == "feats" and set(tags) <= {"", NO_FEATURES}:
        return [""] * len(doc)
    return tags


def set_multiwords(doc: Doc, spans: Sequence[MultiwordSpan]) -> None:
    if spans:
        doc.user_data[MULTIWORDS] = {"text_length": text_length(doc), "spans": list(spans)}


def get_multiwords(doc: Doc) -> list[MultiwordSpan]:
    table = _table(doc, MULTIWORDS)
    return [MultiwordSpan(*span) for span in table["spans"]] if table else []


def text_length(doc: Doc) -> int:
    """`len(doc.text)` without building the text."""
    if not len(doc):
        return 0
    last = doc[-1]
    return last.idx + len(last) + len(last.whitespace_)


def _table(doc: Doc, key: str) -> dict[str, Any] | None:
    table = doc.user_data.get(key)
    # `Span.as_doc` can copy user data to a part of the text, where the offsets mean nothing.
    return table if table and table["text_length"] == text_length(doc) else None


def _token_tags(token: Token) -> dict[str, str]:
    return {name: tag for name, tag in token_values(token, TAGS).items() if tag}


def _confidence(decision: str, token: Token) -> float | None:
    value = token_values(token, CONFIDENCE).get(decision)
    return None if value is None else float(value)


def _sentence_confidence(span: Span) -> float | None:
    is_sentence = (
        len(span) and span.doc.has_annotation("DEP") and _bounds(span[0].sent) == _bounds(span)
    )
    words = (token for token in span if not token.is_space)
    return _confidence("sentence", next(words, span[0])) if is_sentence else None


def _bounds(span: Span) -> tuple[int, int]:
    return span.start, span.end


def _original_span(token: Token) -> tuple[int, int]:
    table = _table(token.doc, MULTIWORDS)
    spans = table["spans"] if table else []
    before = bisect_right(spans, token.idx, key=lambda span: span[0])
    shift = 0
    if before:
        start, end, original_start, form = spans[before - 1]
        if token.idx < end and end - start != len(form):
            return original_start, original_start + len(form)
        shift = original_start + len(form) - end
    return token.idx + shift, token.idx + len(token) + shift


def _original_text(doc: Doc) -> str:
    text, pieces, done = doc.text, [], 0
    for span in get_multiwords(doc):
        pieces += [text[done : span.start], span.form]
        done = span.end
    return "".join(pieces) + text[done:]
