"""A batch of Docs as the networks see it: flat words in sentences, without the whitespace."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, IS_SPACE, MORPH, ORTH, POS, SENT_START, SPACY, TAG
from spacy.tokens import Doc
from thinc.api import Ops

from ..errors import InputError
from .network import Array

Ints = NDArray[np.int64]

MAX_SENTENCE_LENGTH = 250
# Prediction runs this many words at a time, which bounds its memory.
CHUNK_WORDS = 5000
_ATTRIBUTES = [IDX, ORTH, IS_SPACE, SENT_START, SPACY]


class Words:
    """Tokens are numbered through the whole batch, and so are words. The arrays are read-only."""

    def __init__(
        self,
        docs: Iterable[Doc],
        max_length: int = MAX_SENTENCE_LENGTH,
        used: Sequence[bool] | None = None,
    ) -> None:
        """Longer sentences than `max_length` come in pieces. Docs not `used` give no words."""
        if max_length < 1:
            raise InputError(f"max_length must be at least 1, not {max_length}.")
        self.docs = list(docs)
        tokens = b"".join([doc.to_array(_ATTRIBUTES).tobytes() for doc in self.docs])
        chosen = None if used is None or all(used) else tuple(used)
        layout = _lay_out(tokens, tuple(map(len, self.docs)), chosen, max_length)
        self._attributes, self.doc_slices = layout.attributes, layout.doc_slices
        self.doc_bounds, self.doc_of_token = layout.doc_bounds, layout.doc_of_token
        self.given_sentence_of_token = layout.given_sentence_of_token
        self.tokens, self.orths = layout.tokens, layout.orths
        self.lengths, self.first_words = layout.lengths, layout.first_words
        self.sentence_starts = layout.sentence_starts
        self._is_cut = layout.is_cut
        # Whether some token is no word, so that the two are numbered differently.
        self.skips_tokens = len(self.tokens) < len(self.doc_of_token)

    def __len__(self) -> int:
        return len(self.tokens)

    def uncut(self) -> "Words":
        """The same words in whole sentences. It is `self` if no sentence was cut."""
        return Words(self.docs, len(self)) if self._is_cut else self

    @property
    def token_count(self) -> int:
        return len(self.doc_of_token)

    def token_attributes(self, attributes: list[int]) -> NDArray[np.uint64]:
        """`[tokens, attributes]`, which can't be changed."""
        joined = b"".join([doc.to_array(attributes).tobytes() for doc in self.docs])
        return np.frombuffer(joined, np.uint64).reshape(-1, len(attributes))

    def as_laid_out(self, attribute: int) -> Ints:
        """Each token's IS_SPACE, SENT_START or SPACY, without asking the Docs again."""
        return self._attributes[:, _ATTRIBUTES.index(attribute)].view(np.int64)

    @cached_property
    def tags(self) -> dict[int, NDArray[np.uint64]]:
        """Each word's TAG, POS and MORPH, as the Docs had them when this was first read."""
        table = self.of_words(self.token_attributes([TAG, POS, MORPH]))
        return {TAG: table[:, 0], POS: table[:, 1], MORPH: table[:, 2]}

    @cached_property
    def table_tokens(self) -> list[NDArray[np.uint64]]:
        """For each Doc, the offsets and forms by which a table of annotations knows its tokens."""
        return [self._attributes[tokens, :2].copy() for tokens in self.doc_slices]

    def of_words(self, per_token: Array) -> Array:
        return per_token[self.tokens] if self.skips_tokens else per_token

    def of_tokens(self, per_word: Array, filler: float) -> Array:
        """The reverse of `of_words`."""
        if not self.skips_tokens:
            return per_word
        per_token = np.full((self.token_count, *per_word.shape[1:]), filler, per_word.dtype)
        per_token[self.tokens] = per_word
        return per_token

    def texts(self, words: Ints | slice) -> list[str]:
        # The Docs of a batch needn't share a string store.
        owners = self.doc_of_token[self.tokens[words]].tolist()
        pairs = zip(owners, self.orths[words].tolist(), strict=True)
        return [self.docs[doc].vocab.strings[orth] for doc, orth in pairs]

    def by_doc(self, per_token: Array) -> list[Array]:
        return [per_token[tokens] for tokens in self.doc_slices]

    def gather(self, ops: Ops, per_doc: Sequence[Array]) -> Array:
        """From a `[tokens, width]` array for each Doc to `[words, width]`."""
        parts = list(per_doc)
        for doc, is_word in self._docs_with_gaps.items():
            parts[doc] = parts[doc][ops.xp.asarray(is_word)]
        # Arrays read from a saved Doc are read-only, which PyTorch doesn't support.
        is_whole = len(parts) == 1 and getattr(parts[0].flags, "writeable", True)
        return parts[0] if is_whole else ops.xp.concatenate(parts)

    def scatter(self, ops: Ops, per_word: Array) -> list[Array]:
        """The reverse of `gather`, with zeros for whitespace."""
        if not self.skips_tokens:
            return self.by_doc(per_word)
        bounds = self.tokens.searchsorted(self.doc_bounds).tolist()
        parts = [per_word[start:end] for start, end in pairwise(bounds)]
        for doc, is_word in self._docs_with_gaps.items():
            per_token = ops.alloc2f(len(is_word), per_word.shape[1])
            per_token[ops.xp.asarray(is_word)] = parts[doc]
            parts[doc] = per_token
        return parts

    @cached_property
    def _docs_with_gaps(self) -> dict[int, NDArray[np.bool_]]:
        """For each Doc in which not every token is a word: which ones are."""
        if not self.skips_tokens:
            return {}
        is_word = self.of_tokens(np.ones(len(self), bool), False)
        docs = set(self.doc_of_token[~is_word].tolist())
        return {doc: is_word[self.doc_slices[doc]] for doc in docs}


def as_words(batch: Words | Iterable[Doc]) -> Words:
    """Components give their models words, and `spacy debug model` gives them Docs."""
    return batch if isinstance(batch, Words) else Words(batch)


def chunks(lengths: Ints, is_train: bool = False) -> Iterator[tuple[slice, Ints]]:
    """Runs of whole sentences: their words, and their lengths. Training takes one run."""
    total = sum(lengths.tolist())
    if is_train or total < CHUNK_WORDS:
        yield slice(0, total), lengths
        return
    ends = np.cumsum(lengths)
    cuts = (np.flatnonzero(np.diff(ends // CHUNK_WORDS)) + 1).tolist()
    for first, last in pairwise([0, *cuts, len(lengths)]):
        yield slice(int(ends[first] - lengths[first]), int(ends[last - 1])), lengths[first:last]


class _Layout(NamedTuple):
    is_cut: bool
    doc_slices: list[slice]
    attributes: NDArray[np.uint64]
    doc_bounds: Ints
    doc_of_token: Ints
    given_sentence_of_token: Ints
    tokens: Ints  # each word's
    orths: NDArray[np.uint64]
    lengths: Ints  # of the sentences, in words
    first_words: Ints  # of the sentences
    sentence_starts: Ints  # for each word, the first word of its sentence


# spaCy passes only Docs from one component to the next, and any of them may change the tokens or
# sentences. Keyed by those, a batch is laid out once, and again only if they have changed.
@lru_cache(maxsize=2)
def _lay_out(
    attributes: bytes, sizes: tuple[int, ...], used: tuple[bool, ...] | None, max_length: int
) -> _Layout:
    bounds = [0, *accumulate(sizes)]
    slices = [slice(*pair) for pair in pairwise(bounds)]
    doc_of_token = np.arange(len(sizes)).repeat(sizes)
    table = np.frombuffer(attributes, np.uint64).reshape(-1, len(_ATTRIBUTES))
    opens = table[:, _ATTRIBUTES.index(SENT_START)] == 1
    opens[[tokens.start for tokens in slices if tokens.start < tokens.stop]] = True
    sentence_of_token = opens.cumsum() - 1
    is_word = table[:, _ATTRIBUTES.index(IS_SPACE)] == 0
    if used is not None:
        is_word &= np.array(used, dtype=bool)[doc_of_token]
    (tokens,) = is_word.nonzero()
    lengths = np.bincount(sentence_of_token[tokens])
    if len(tokens) < len(table):
        lengths = lengths[lengths > 0]
    is_cut = len(tokens) > max_length and int(lengths.max()) > max_length
    if is_cut:
        lengths = _cut(lengths, max_length)
    firsts = lengths.cumsum() - lengths
    orths = table[:, _ATTRIBUTES.index(ORTH)][tokens]
    by_token = table, np.array(bounds), doc_of_token, sentence_of_token
    layout = _Layout(
        is_cut, slices, *by_token, tokens, orths, lengths, firsts, firsts.repeat(lengths)
    )
    for array in layout[2:]:
        array.setflags(write=False)
    return layout


def _cut(lengths: Ints, max_length: int) -> Ints:
    pieces = -(-lengths // max_length)
    index = np.arange(pieces.sum()) - np.repeat(np.cumsum(pieces) - pieces, pieces)
    size, remainder = np.divmod(lengths, pieces)
    return np.repeat(size, pieces) + (index < np.repeat(remainder, pieces))
