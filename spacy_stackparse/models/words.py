"""A batch of Docs as the networks see it: flat words in sentences, without the whitespace."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE, ORTH, SENT_START
from spacy.tokens import Doc
from thinc.api import Ops

from ..errors import InputError
from .shim import Array

Ints = NDArray[np.int64]

MAX_SENTENCE_LENGTH = 250
# Prediction runs this many words at a time, which bounds its memory and suits the CPU's caches.
_CHUNK_WORDS = 3000


class Words:
    """Tokens are numbered through the whole batch, and so are words."""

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
        token_counts = np.array([len(doc) for doc in self.docs], dtype=np.int64)
        self.doc_bounds: Ints = np.concatenate([[0], np.cumsum(token_counts)])
        self.doc_of_token: Ints = np.repeat(np.arange(len(self.docs)), token_counts)
        orths, is_space, starts = self.token_attributes([ORTH, IS_SPACE, SENT_START]).T

        opens = starts == 1
        opens[self.doc_bounds[:-1][token_counts > 0]] = True
        self.given_sentence_of_token: Ints = np.cumsum(opens) - 1
        is_word = is_space == 0
        if used is not None:
            is_word &= np.array(used, dtype=bool)[self.doc_of_token]
        self.tokens: Ints = np.flatnonzero(is_word)
        self.orths: NDArray[np.uint64] = orths[self.tokens]
        counts = np.bincount(self.given_sentence_of_token[self.tokens])
        self.lengths: Ints = _cut(counts[counts > 0], max_length)

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def token_count(self) -> int:
        return int(self.doc_bounds[-1])

    @property
    def sentence_starts(self) -> Ints:
        """For each word, the first word of its sentence."""
        return np.repeat(np.cumsum(self.lengths) - self.lengths, self.lengths)

    def token_attributes(self, attributes: list[int]) -> NDArray[np.uint64]:
        """`[tokens, attributes]`"""
        arrays = [doc.to_array(attributes).reshape(-1, len(attributes)) for doc in self.docs]
        return np.concatenate(arrays) if arrays else np.zeros((0, len(attributes)), np.uint64)

    def by_doc(self, per_token: Array) -> list[Array]:
        return [per_token[start:end] for start, end in pairwise(self.doc_bounds.tolist())]

    def gather(self, ops: Ops, per_doc: Sequence[Array]) -> Array:
        """From a `[tokens, width]` array for each Doc to `[words, width]`."""
        flat = per_doc[0] if len(per_doc) == 1 else ops.xp.concatenate(per_doc)
        # Arrays read from a saved Doc are read-only, which PyTorch doesn't support.
        whole = len(self) == len(flat) and len(per_doc) > 1
        return flat if whole else flat[ops.xp.asarray(self.tokens)]

    def scatter(self, ops: Ops, per_word: Array) -> list[Array]:
        """The reverse of `gather`, with zeros for whitespace."""
        if len(self) == self.token_count:
            return self.by_doc(per_word)
        flat = ops.alloc2f(self.token_count, per_word.shape[1])
        flat[ops.xp.asarray(self.tokens)] = per_word
        return self.by_doc(flat)


def chunks(lengths: Ints, is_train: bool) -> Iterator[tuple[slice, Ints]]:
    """Runs of whole sentences: their words, and their lengths. Training takes one run."""
    ends = np.cumsum(lengths)
    cuts = [] if is_train else (np.flatnonzero(np.diff(ends // _CHUNK_WORDS)) + 1).tolist()
    for first, last in pairwise([0, *cuts, len(lengths)]):
        yield slice(int(ends[first] - lengths[first]), int(ends[last - 1])), lengths[first:last]


def _cut(lengths: Ints, max_length: int) -> Ints:
    pieces = -(-lengths // max_length)
    if len(lengths) == pieces.sum():
        return lengths
    index = np.arange(pieces.sum()) - np.repeat(np.cumsum(pieces) - pieces, pieces)
    size, remainder = np.divmod(lengths, pieces)
    return np.repeat(size, pieces) + (index < np.repeat(remainder, pieces))
