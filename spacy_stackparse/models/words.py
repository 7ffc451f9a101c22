"""A batch of Docs as the networks see it: flat words in sentences, without the whitespace."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE, ORTH, SENT_START
from spacy.tokens import Doc
from thinc.api import Ops

from ..errors import InputError
from .network import Array

Ints = NDArray[np.int64]

MAX_SENTENCE_LENGTH = 250
# Prediction runs this many words at a time, which bounds its memory and suits the CPU's caches.
CHUNK_WORDS = 3000


class Words:
    """Tokens are numbered through the whole batch, and so are words. The arrays are read-only."""

    def __init__(
        self,
        docs: Iterable[Doc],
        max_length: int = MAX_SENTENCE_LENGTH,
        used: Sequence[bool] | None = None,
    ) -> None:
        """Sentences over `max_length` words are cut evenly. Docs not `used` give no words."""
        if max_length < 1:
            raise InputError(f"max_length must be at least 1, not {max_length}.")
        self.docs = list(docs)
        tokens = b"".join(doc.to_array([ORTH, IS_SPACE, SENT_START]).tobytes() for doc in self.docs)
        chosen = None if used is None or all(used) else tuple(used)
        layout = _lay_out(tokens, tuple(map(len, self.docs)), chosen, max_length)
        self.doc_bounds, self.doc_of_token = layout.doc_bounds, layout.doc_of_token
        self.given_sentence_of_token = layout.given_sentence_of_token
        self.tokens, self.orths = layout.tokens, layout.orths
        self.lengths, self.sentence_starts = layout.lengths, layout.sentence_starts

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def token_count(self) -> int:
        return len(self.doc_of_token)

    def token_attributes(self, attributes: list[int]) -> NDArray[np.uint64]:
        """`[tokens, attributes]`"""
        arrays = [doc.to_array(attributes).reshape(-1, len(attributes)) for doc in self.docs]
        return np.concatenate(arrays) if arrays else np.zeros((0, len(attributes)), np.uint64)

    def texts(self, words: Ints | slice) -> list[str]:
        # The Docs of a batch needn't share a string store.
        owners = self.doc_of_token[self.tokens[words]].tolist()
        pairs = zip(owners, self.orths[words].tolist(), strict=True)
        return [self.docs[doc].vocab.strings[orth] for doc, orth in pairs]

    def by_doc(self, per_token: Array) -> list[Array]:
        return [per_token[start:end] for start, end in pairwise(self.doc_bounds.tolist())]

    def gather(self, ops: Ops, per_doc: Sequence[Array]) -> Array:
        """From a `[tokens, width]` array for each Doc to `[words, width]`."""
        flat = per_doc[0] if len(per_doc) == 1 else ops.xp.concatenate(per_doc)
        # Arrays read from a saved Doc are read-only, which PyTorch doesn't support.
        whole = len(self) == len(flat) and getattr(flat.flags, "writeable", True)
        return flat if whole else flat[ops.xp.asarray(self.tokens)]

    def scatter(self, ops: Ops, per_word: Array) -> list[Array]:
        """The reverse of `gather`, with zeros for whitespace."""
        if len(self) == self.token_count:
            return self.by_doc(per_word)
        flat = ops.alloc2f(self.token_count, per_word.shape[1])
        flat[ops.xp.asarray(self.tokens)] = per_word
        return self.by_doc(flat)


def as_words(batch: Words | Iterable[Doc]) -> Words:
    """Components give their models words, and `spacy debug model` gives them Docs."""
    return batch if isinstance(batch, Words) else Words(batch)


def chunks(lengths: Ints, is_train: bool = False) -> Iterator[tuple[slice, Ints]]:
    """Runs of whole sentences: their words, and their lengths. Training takes one run."""
    total = int(lengths.sum())
    if is_train or total < CHUNK_WORDS:
        yield slice(0, total), lengths
        return
    ends = np.cumsum(lengths)
    cuts = (np.flatnonzero(np.diff(ends // CHUNK_WORDS)) + 1).tolist()
    for first, last in pairwise([0, *cuts, len(lengths)]):
        yield slice(int(ends[first] - lengths[first]), int(ends[last - 1])), lengths[first:last]


class _Layout(NamedTuple):
    doc_bounds: Ints
    doc_of_token: Ints
    given_sentence_of_token: Ints
    tokens: Ints  # each word's
    orths: NDArray[np.uint64]
    lengths: Ints  # of the sentences, in words
    sentence_starts: Ints  # for each word, the first word of its sentence


# spaCy passes only Docs from one component to the next, and any of them may change the tokens or
# sentences. Keyed by those, a batch is laid out once, and again only if they have changed.
@lru_cache(maxsize=2)
def _lay_out(
    attributes: bytes, sizes: tuple[int, ...], used: tuple[bool, ...] | None, max_length: int
) -> _Layout:
    token_counts = np.array(sizes, dtype=np.int64)
    doc_bounds = np.concatenate([[0], np.cumsum(token_counts)])
    doc_of_token = np.repeat(np.arange(len(sizes)), token_counts)
    orths, is_space, starts = np.frombuffer(attributes, np.uint64).reshape(-1, 3).T
    opens = starts == 1
    opens[doc_bounds[:-1][token_counts > 0]] = True
    sentence_of_token = np.cumsum(opens) - 1
    is_word = is_space == 0
    if used is not None:
        is_word &= np.array(used, dtype=bool)[doc_of_token]
    tokens = np.flatnonzero(is_word)
    counts = np.bincount(sentence_of_token[tokens])
    lengths = _cut(counts[counts > 0], max_length)
    first_words = np.repeat(np.cumsum(lengths) - lengths, lengths)
    layout = _Layout(
        doc_bounds, doc_of_token, sentence_of_token, tokens, orths[tokens], lengths, first_words
    )
    for array in layout:
        array.flags.writeable = False
    return layout


def _cut(lengths: Ints, max_length: int) -> Ints:
    pieces = -(-lengths // max_length)
    if len(lengths) == pieces.sum():
        return lengths
    index = np.arange(pieces.sum()) - np.repeat(np.cumsum(pieces) - pieces, pieces)
    size, remainder = np.divmod(lengths, pieces)
    return np.repeat(size, pieces) + (index < np.repeat(remainder, pieces))
