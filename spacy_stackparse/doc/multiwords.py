"""The runs of tokens that were one written token, such as "do" and "n't".

Only a pipeline that an earlier release saved writes other letters there than its input had.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Token

from .keys import MULTIWORDS
from .tables import Piece, Table, doc_table, token_table, tokens_of


class MultiwordSpan(NamedTuple):
    """The words at `doc.text[start:end]` were `form`, at `original_start` of the input."""

    start: int
    end: int
    original_start: int
    form: str


def set_multiwords(doc: Doc, spans: Sequence[MultiwordSpan]) -> None:
    if spans:
        doc.user_data[MULTIWORDS] = {"tokens": tokens_of(doc), "spans": list(spans)}


def get_multiwords(doc: Doc) -> list[MultiwordSpan]:
    table = doc_table(doc, MULTIWORDS, _rebuild)
    return [MultiwordSpan(*span) for span in table["spans"]] if table else []


def text_length(doc: Doc) -> int:
    """`len(doc.text)` without building the text."""
    if not len(doc):
        return 0
    last = doc[-1]
    return last.idx + len(last) + len(last.whitespace_)


def original_span(token: Token) -> tuple[int, int]:
    table = token_table(token, MULTIWORDS, _rebuild)
    spans = table["spans"] if table else []
    before = bisect_right(spans, token.idx, key=lambda span: span[0])
    shift = 0
    if before:
        start, end, original_start, form = spans[before - 1]
        if token.idx < end and end - start != len(form):
            return original_start, original_start + len(form)
        shift = original_start + len(form) - end
    return token.idx + shift, token.idx + len(token) + shift


def original_text(doc: Doc) -> str:
    text, pieces, done = doc.text, [], 0
    for span in get_multiwords(doc):
        pieces += [text[done : span.start], span.form]
        done = span.end
    return "".join(pieces) + text[done:]


def _rebuild(doc: Doc, pieces: list[Piece]) -> Table:
    found = []
    for table, shift, rows in pieces:
        for start, end, _, form in table["spans"]:
            start, end = start + shift, end + shift
            if start >= 0 and end <= text_length(doc):
                words = doc.char_span(start, end, alignment_mode="expand")
                if words and words.start in rows and words.end - 1 in rows:
                    found.append((start, end, form))
    spans, growth = [], 0
    for start, end, form in sorted(found):
        spans.append(MultiwordSpan(start, end, start + growth, form))
        growth += len(form) - (end - start)
    return {"spans": spans}
