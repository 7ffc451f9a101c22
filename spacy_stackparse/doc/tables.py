"""Finding a table's rows again after tokens were merged or split, or Docs were cut or joined.

A table is a dict whose "tokens" holds the offset and the word of each token that it was made for.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Token

from ..migrations import upgrade_doc_table
from .keys import Key

Table = dict[str, Any]
Tokens = NDArray[np.uint64]

# Past this many entries, it pays to note that the user data has been searched in vain.
_MANY_ENTRIES = 32


class Piece(NamedTuple):
    """A table whose text starts at `shift` in the Doc, and the rows of each token that it covers.

    A token has several rows if it was merged, and the parts of a split token share one.
    """

    table: Table
    shift: int
    rows: dict[int, range]


Rebuild = Callable[[Doc, list[Piece]], Table]


def tokens_of(doc: Doc) -> Tokens:
    return doc.to_array([IDX, ORTH])


def doc_table(doc: Doc, key: Key, rebuild: Rebuild, tokens: Tokens | None = None) -> Table | None:
    """The table for the Doc as it is now. One that had to be rebuilt replaces the old ones."""
    name = key if isinstance(key, str) else key[1]
    if upgraded := upgrade_doc_table(doc, name):
        doc.user_data[key] = upgraded
    if (table := doc.user_data.get(key)) is not None:
        tokens = tokens_of(doc) if tokens is None else tokens
        if tokens.tobytes() == table["tokens"].tobytes():
            return table
    keys = [k for k in doc.user_data if k == name or (type(k) is tuple and name in k)]
    if not keys and len(doc.user_data) < _MANY_ENTRIES:
        return None
    tokens = tokens_of(doc) if tokens is None else tokens
    found = [(doc.user_data[k], 0 if k == name else k[2]) for k in keys]
    table = {**rebuild(doc, _pieces(doc, tokens, found)), "tokens": tokens}
    for old in keys:
        doc.user_data.pop(old, None)
    doc.user_data[key] = table
    return table


def token_table(token: Token, key: Key, rebuild: Rebuild) -> Table | None:
    """Like `doc_table`, in constant time while the table fits."""
    doc = token.doc
    tokens = doc.user_data.get(key, {}).get("tokens")
    if tokens is not None and len(tokens) == len(doc) and tokens.item(token.i, 1) == token.orth:
        return doc.user_data[key]
    return doc_table(doc, key, rebuild)


def _pieces(doc: Doc, tokens: Tokens, found: list[tuple[Table, int]]) -> list[Piece]:
    if not len(doc):
        return []
    if len(found) == 1 and found[0][1] == 0 and _has_same_text(doc, found[0][0]):
        return [_retokenized(tokens, found[0][0])]
    return _matched(tokens, found)


def _has_same_text(doc: Doc, table: Table) -> bool:
    last = doc[-1]
    if not len(table["tokens"]):
        return False
    offset, word = table["tokens"][-1].tolist()
    # A saved Doc brings only the strings of its present words, so a merged one may be unknown.
    if word not in doc.vocab.strings:
        return last.idx <= offset < last.idx + len(last)
    return offset + len(doc.vocab.strings[word]) == last.idx + len(last)


def _retokenized(tokens: Tokens, table: Table) -> Piece:
    old = table["tokens"][:, 0]
    firsts = np.searchsorted(old, tokens[:, 0], side="right") - 1
    ends = np.append(np.searchsorted(old, tokens[1:, 0]), len(old))
    return Piece(table, 0, dict(enumerate(map(range, firsts.tolist(), ends.tolist()))))


def _matched(tokens: Tokens, found: list[tuple[Table, int]]) -> list[Piece]:
    """A span brings the table of its whole Doc, so tables can overlap. The longest match wins."""
    offsets = tokens[:, 0].astype(np.int64)
    owners, rows, runs = np.full(len(tokens), -1), np.zeros_like(offsets), np.zeros_like(offsets)
    for number, (table, shift) in enumerate(found):
        old = table["tokens"][:, 0].astype(np.int64) + shift
        if not len(old):
            continue
        within = np.arange(*np.searchsorted(offsets, [old[0], old[-1] + 1]))
        row = np.searchsorted(old, offsets[within])
        same = (old[row] == offsets[within]) & (table["tokens"][row, 1] == tokens[within, 1])
        run = np.cumsum(~same)[same]
        lengths, within, row = np.bincount(run)[run], within[same], row[same]
        better = lengths > runs[within]
        chosen = within[better]
        owners[chosen], rows[chosen], runs[chosen] = number, row[better], lengths[better]
    pieces = [Piece(table, shift, {}) for table, shift in found]
    for token, (owner, first) in enumerate(zip(owners.tolist(), rows.tolist(), strict=True)):
        if owner >= 0:
            pieces[owner].rows[token] = range(first, first + 1)
    return [piece for piece in pieces if piece.rows]
