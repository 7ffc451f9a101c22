"""Named sequences with one value a token: tags, confidences and the enhanced graph."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc, Token

from .keys import CONFIDENCE, GRAPH, TAGS, Key
from .tables import Piece, Rebuild, Table, Tokens, doc_table, token_table, tokens_of
from .tags import (
    NO_FEATURES,
    TREEBANK_TAGSETS,
    Fills,
    current_columns,
    current_values,
    matching_fills,
    own_tag,
)

# A token's heads, as indices in the Doc, with their relations. The root has itself, with "ROOT".
Arcs = Sequence[tuple[int, str]]

_SLOTS = {attribute: name for name, attribute in TREEBANK_TAGSETS.items()}


def set_columns(
    doc: Doc,
    key: Key,
    columns: Mapping[str, Any],
    fills: Mapping[int, str] | None = None,
    tokens: Tokens | None = None,
) -> None:
    """Store columns beside those already under `key`.

    A tagger says in `fills` which column it also writes to TAG, POS and MORPH, before or after
    this call. From then on those columns are read from the attributes. Without `fills`, that
    holds for the columns that agree with an attribute now, and the others are read as given.
    `tokens` spares reading the Doc's offsets and forms again.
    """
    tokens = tokens_of(doc) if tokens is None else tokens
    old = doc_table(doc, key, _rebuilder(key), tokens) if doc.user_data else None
    table = {"tokens": tokens, "columns": {**old["columns"], **columns} if old else dict(columns)}
    if key == TAGS:
        kept = {slot: n for slot, n in old["fills"].items() if n not in columns} if old else {}
        if fills is None:
            table["fills"] = matching_fills(doc, columns) | kept
        else:
            table["fills"] = kept | {_SLOTS[attribute]: name for attribute, name in fills.items()}
    doc.user_data[key] = table


def get_columns(doc: Doc, key: Key) -> Mapping[str, Sequence[Any]]:
    table = doc_table(doc, key, _rebuilder(key))
    if table is None:
        return {}
    return current_columns(doc, table["columns"], table.get("fills", {}))


def token_values(token: Token, key: Key) -> dict[str, Any]:
    table, row = token_table(token, key, _rebuilder(key)), token.i
    if table is None:
        return {}
    stored = {name: column[row] for name, column in table["columns"].items()}
    return current_values(token, stored, table.get("fills", {}))


def read_tags(doc: Doc, tagset: str) -> Sequence[str]:
    """Each token's tag in a tagset, or "" where it has none."""
    table = doc_table(doc, TAGS, _rebuild_tags)
    if table is not None and tagset in table["columns"]:
        fills = {slot: name for slot, name in table["fills"].items() if name == tagset}
        return current_columns(doc, table["columns"], fills)[tagset]
    if tagset not in TREEBANK_TAGSETS:
        return [""] * len(doc)
    strings = doc.vocab.strings
    tags = [strings[key] for key in doc.to_array(TREEBANK_TAGSETS[tagset]).tolist()]
    # CoNLL-U writes "no features" and "not annotated" alike: only other words can tell which.
    if tagset == "feats" and set(tags) <= {"", NO_FEATURES}:
        return [""] * len(doc)
    return tags


def attribute_of(docs: Sequence[Doc], tagset: str) -> int | None:
    """TAG, POS or MORPH, if a tagger has filled that from the tagset in all these Docs."""
    fills = [doc.user_data.get(TAGS, {}).get("fills", {}) for doc in docs]
    for slot, name in fills[0].items() if fills else ():
        if name == tagset and fills.count(fills[0]) == len(fills):
            return TREEBANK_TAGSETS[slot]
    return None


def set_graph(doc: Doc, arcs: Sequence[Arcs]) -> None:
    set_columns(doc, GRAPH, {"arcs": arcs})


def read_graph(doc: Doc) -> Sequence[Arcs] | None:
    """Each token's arcs in the enhanced graph, sorted by head, if the Doc has such a graph."""
    return get_columns(doc, GRAPH).get("arcs")


def _rebuilder(key: Key) -> Rebuild:
    return _REBUILDERS.get(key, _rebuild_from_first_parts)


def _rebuild_from_first_parts(doc: Doc, pieces: list[Piece]) -> Table:
    whole = [piece for piece in pieces if len(piece.rows) == len(doc)]
    return {
        "columns": {
            name: [column[rows[0]] for rows in piece.rows.values()]
            for piece in whole
            for name, column in piece.table["columns"].items()
        }
    }


def _rebuild_tags(doc: Doc, pieces: list[Piece]) -> Table:
    """A merged token has the attributes of the span's root, and gets that word's other tags."""
    columns: dict[str, list[str]] = {}
    claims: list[Fills] = []
    for table, _, rows in pieces:
        old, fills = table["columns"], table["fills"]
        claims.append(fills)
        for name in old.keys() - columns.keys():
            columns[name] = [""] * len(doc)
        for i, covered in rows.items():
            parts: Sequence[int] = covered
            if len(parts) > 1:
                own = [(old[name], own_tag(doc[i], slot)) for slot, name in fills.items()]
                parts = [row for row in parts if all(tags[row] == tag for tags, tag in own)]
            for name, tags in old.items() if parts else ():
                columns[name][i] = tags[parts[-1]]
    # Joined Docs may come from taggers that fill an attribute from different tagsets.
    agreed = {
        slot: name
        for fills in claims
        for slot, name in fills.items()
        if all(other.get(slot, name) == name for other in claims)
    }
    return {"columns": dict(sorted(columns.items())), "fills": agreed}


def _rebuild_confidences(doc: Doc, pieces: list[Piece]) -> Table:
    """A merged token is as doubtful as its most doubtful part."""
    columns: dict[str, Any] = {}
    for table, _, rows in pieces:
        for name, values in table["columns"].items():
            if name not in columns:
                columns[name] = np.full(len(doc), np.nan, dtype=np.float32)
            columns[name][list(rows)] = [min(values[r.start : r.stop]) for r in rows.values()]
    return {"columns": columns}


def _rebuild_graph(doc: Doc, pieces: list[Piece]) -> Table:
    """Arcs within a merged token, and arcs from words that were cut off, are dropped."""
    graph: list[Arcs] = [()] * len(doc)
    pieces = [piece for piece in pieces if piece.table["columns"]]
    for table, _, rows in pieces:
        tokens = {row: token for token, parts in reversed(rows.items()) for row in parts}
        for token, parts in rows.items():
            arcs = {
                (tokens[head], relation)
                for row in parts
                for head, relation in table["columns"]["arcs"][row]
                if head in tokens and (tokens[head] == token) == (head == row)
            }
            # The later parts of a split token hang where the tree has them.
            split = tokens[parts[0]] != token
            graph[token] = [(doc[token].head.i, doc[token].dep_)] if split else sorted(arcs)
    return {"columns": {"arcs": graph} if pieces else {}}


_REBUILDERS: dict[Key, Rebuild] = {
    TAGS: _rebuild_tags,
    CONFIDENCE: _rebuild_confidences,
    GRAPH: _rebuild_graph,
}
