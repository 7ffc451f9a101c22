"""A teacher's probabilities: kept in a Doc, and turned into a student's targets.

Each word keeps its likeliest few choices. Tags and relations are kept as hashes, and heads as
offsets, so a student needs neither the teacher's list of labels nor its sentence lengths.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc
from thinc.api import NumpyOps, to_numpy

from ..doc import DISTRIBUTIONS, get_columns, set_columns
from ..ml.network import Array
from ..ml.words import Ints, Words

# No tagset can have these names.
HEADS, RELATIONS = "head", "deprel"
_CHOICES = 4


@dataclass
class Choices:
    """Two `[words, choices]` arrays. A word that no teacher labelled has no shares."""

    ids: Ints
    shares: Array

    def only(self, allowed: Array) -> "Choices":
        return Choices(np.where(allowed, self.ids, 0), self.shares * allowed)


def store_labels(words: Words, name: str, scores: Array, labels: Sequence[str]) -> None:
    best = _likeliest(scores)
    _store(words, name, Choices(_hashes(labels)[best.ids], best.shares))


def store_heads(words: Words, scores: Array) -> None:
    best = _likeliest(scores)
    # No word is its own head, which leaves the offset 0 for the root.
    offsets = np.where(best.ids == 0, 0, best.ids - _positions(words))
    _store(words, HEADS, Choices(offsets, best.shares))


def forget(doc: Doc, name: str, token: int) -> None:
    """The token's own label is then its target."""
    if (shares := get_columns(doc, DISTRIBUTIONS).get(f"{name}.shares")) is not None:
        rows = np.array(shares)
        rows[token] = 0
        set_columns(doc, DISTRIBUTIONS, {f"{name}.shares": rows})


def taught_labels(
    references: Sequence[Doc], tokens: Ints, name: str, labels: Sequence[str]
) -> Choices | None:
    """As indices into `labels`. `tokens` has each word's token in the references, or -1."""
    if (stored := _stored(references, tokens, name)) is None:
        return None
    hashes = _hashes(labels)
    order = np.argsort(hashes)
    ids = order[np.searchsorted(hashes, stored.ids, sorter=order).clip(max=len(order) - 1)]
    return Choices(ids, stored.shares).only(hashes[ids] == stored.ids)


def taught_heads(references: Sequence[Doc], tokens: Ints, words: Words) -> Choices | None:
    """As positions in the sentence, with 0 for the root."""
    if (stored := _stored(references, tokens, HEADS)) is None:
        return None
    is_root, positions = stored.ids == 0, _positions(words) + stored.ids
    inside = (positions > 0) & (positions <= np.repeat(words.lengths, words.lengths)[:, None])
    return Choices(np.where(is_root, 0, positions), stored.shares).only(is_root | inside)


def _likeliest(scores: Array) -> Choices:
    shares = NumpyOps().softmax(to_numpy(scores))
    shares = np.pad(shares, [(0, 0), (0, max(0, _CHOICES - shares.shape[1]))])
    ids = np.argsort(-shares, axis=1, kind="stable")[:, :_CHOICES]
    return Choices(ids, np.take_along_axis(shares, ids, axis=1)).only(ids < scores.shape[1])


def _hashes(labels: Sequence[str]) -> Ints:
    return np.array([get_string_id(label) for label in labels], dtype=np.uint64).view(np.int64)


def _positions(words: Words) -> Ints:
    return (np.arange(len(words)) - words.sentence_starts + 1)[:, None]


def _store(words: Words, name: str, choices: Choices) -> None:
    for part, values in (("ids", choices.ids), ("shares", choices.shares.astype(np.float16))):
        table = np.zeros((words.token_count, _CHOICES), dtype=values.dtype)
        table[words.tokens] = values
        for doc, rows in zip(words.docs, words.by_doc(table), strict=True):
            set_columns(doc, DISTRIBUTIONS, {f"{name}.{part}": rows.copy()})


def _stored(references: Sequence[Doc], tokens: Ints, name: str) -> Choices | None:
    tables = [get_columns(doc, DISTRIBUTIONS) for doc in references]
    if not any(f"{name}.ids" in table for table in tables):
        return None

    def column(part: str, dtype: type) -> Array:
        # The extra row at the end is the one that -1 picks.
        sizes = [*map(len, references), 1]
        parts: list[Array] = [
            table.get(f"{name}.{part}", np.zeros((size, _CHOICES), dtype))
            for table, size in zip([*tables, {}], sizes, strict=True)
        ]
        return np.concatenate(parts, dtype=dtype)[tokens]

    return Choices(column("ids", np.int64), column("shares", np.float32))
