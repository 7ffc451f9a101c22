"""What a text brings from its file, kept on its Doc: an id, other keys or columns, and markup."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from ..doc import register_extensions, text_length
from .sentence import Sentence
from .structure import opens
from .text import Text

DOC_ID = "stackparse.id"
META = "stackparse.meta"
MARKUP = "stackparse.markup"


def to_input(nlp: Language, text: Text) -> str | Doc:
    """What to give a pipeline, so that a marked sentence stays one, and a language is kept."""
    is_sentence = text.markup and text.markup.is_sentence
    if not (is_sentence or text.language):
        return text.text
    tokenizer: Any = nlp.tokenizer
    doc = tokenizer(text.text, text.language) if text.language else nlp.make_doc(text.text)
    if not is_sentence:
        return doc
    return doc.from_array([SENT_START], np.array([1] + [-1] * (len(doc) - 1)).astype(np.uint64))


def keep_origin(doc: Doc, text: Text) -> None:
    keep_record(doc, text.id, text.meta)
    if text.markup:
        register_extensions()
        starts, ends = zip(*(token._.original_span for token in doc), strict=True)
        offsets, lines, token = [*(t.idx for t in doc), text_length(doc)], [], 0
        for at, line in text.markup.lines:
            # An element around a part of a word holds all of it.
            token = max(token, bisect_right(ends, at) if opens(line) else bisect_left(starts, at))
            lines.append((offsets[token], line))
        doc.user_data[MARKUP] = vars(text.markup) | {"lines": lines, "text_length": offsets[-1]}


def keep_record(doc: Doc, id: Any, meta: dict[str, Any]) -> None:
    if isinstance(id, str) or (isinstance(id, int) and id.bit_length() < 64):
        doc.user_data[DOC_ID] = id
    elif id is not None:
        meta = {"id": id} | meta
    if meta:
        # As JSON, since a saved Doc can't hold every value, such as a very large number.
        doc.user_data[META] = json.dumps(meta)


def record_of(doc: Doc) -> dict[str, Any]:
    named = {"id": doc.user_data[DOC_ID]} if DOC_ID in doc.user_data else {}
    return named | json.loads(doc.user_data.get(META, "{}"))


def with_language(record: dict[str, Any], language: str | None) -> dict[str, Any]:
    """A record that has another "language" of its own keeps it."""
    key = "language" if record.get("language", language) == language else "parsed_language"
    return record | {key: language} if language else record


def pass_on_origin(doc: Doc, sentences: Sequence[Sentence], offsets: Sequence[list[int]]) -> None:
    """Give it to the Doc's sentences. `offsets` are those of each sentence's words."""
    record, markup = record_of(doc), doc.user_data.get(MARKUP)
    for sentence in sentences:
        sentence.record = record
    if not markup or markup["text_length"] != text_length(doc):
        sentences[0].comments[:0] = _comments(record)
        return
    sentences[0].comments[:0] = markup["comments"]
    for sentence in sentences:
        sentence.from_markup = True
        sentence.has_s_lines = markup["is_sentence"]
    current = 0
    for at, line in markup["lines"]:
        # Between two sentences, what closes goes with the first.
        while current + 1 < len(sentences) and at + opens(line) > offsets[current + 1][0]:
            current += 1
        sentences[current].markup.append((bisect_left(offsets[current], at), line))


def _comments(record: dict[str, Any]) -> list[str]:
    values = {_one_line(key).replace("=", "_"): _one_line(value) for key, value in record.items()}
    name = values.pop("id", "")
    meta = [f"# meta::{key} = {value}" for key, value in values.items() if value]
    opening = [f"# newdoc id = {name}"] if name else ["# newdoc"] * bool(values)
    return [*opening, *meta, "# newpar"]


def _one_line(value: Any) -> str:
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    return " ".join(value.split())
