"""From word forms to the ids and vectors that the encoder embeds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.vocab import Vocab
from thinc.api import deserialize_attr, serialize_attr, to_numpy

from ...errors import InputError
from ..sharing import shared
from ..spelling import normalise
from .forms import VECTOR_NORM, Forms

UNKNOWN = 0
# A longer word is read as its beginning and its end.
_MAX_CHARS = 20


class Lexicon:
    """Lower-case words with a trained embedding, characters, and words of the folded table."""

    def __init__(
        self, words: Iterable[str] = (), chars: Iterable[str] = (), folded: Iterable[str] = ()
    ) -> None:
        self.words, self.chars, self.folded = (
            {item: i for i, item in enumerate(items, UNKNOWN + 1)}
            for items in (words, chars, folded)
        )

    @classmethod
    def from_counts(cls, forms: Mapping[str, int], min_count: int) -> "Lexicon":
        words: Counter[str] = Counter()
        chars: Counter[str] = Counter()
        for form, count in forms.items():
            plain = normalise(form)
            words[plain.lower()] += count
            for char in plain:
                chars[char] += count
        return cls(
            sorted(word for word, count in words.items() if count >= min_count),
            sorted(char for char, count in chars.items() if count >= min_count),
        )

    def __contains__(self, form: str) -> bool:
        return normalise(form).lower() in self.words

    def encode(self, forms: Sequence[str], vocab: Vocab, vector_width: int) -> Forms:
        forms = [normalise(form) for form in forms]
        half = _MAX_CHARS // 2
        spellings = [f if len(f) <= _MAX_CHARS else f[:half] + f[-half:] for f in forms]
        return Forms(
            word_ids=np.array([self.words.get(form.lower(), UNKNOWN) for form in forms]),
            char_ids=np.array([self.chars.get(char, UNKNOWN) for char in "".join(spellings)]),
            char_counts=np.array([len(spelling) for spelling in spellings]),
            vectors=static_vectors(forms, vocab, vector_width) if vector_width else None,
            folded_ids=np.array([self.folded_id(f) for f in forms]) if self.folded else None,
        )

    def folded_id(self, form: str) -> int:
        return self.folded.get(form) or next(
            filter(None, map(self.folded.get, casings(form))), UNKNOWN
        )


def casings(form: str) -> tuple[str, ...]:
    """The spellings under which to look for a pretrained vector, best first."""
    return form, form.lower(), form.capitalize(), form.upper()


def static_vectors(forms: Sequence[str], vocab: Vocab, width: int) -> NDArray[np.float32]:
    vectors = vocab.vectors
    if vocab.vectors_length != width:
        raise InputError(
            f"The encoder was trained with static vectors of width {width}, but this pipeline's "
            f"have width {vocab.vectors_length}. Give it the vectors of the encoder's own pipeline."
        )
    if vectors.mode == "floret":
        found = to_numpy(vectors.get_batch(forms))
    else:
        rows = np.array([_vector_row(form, vectors.key2row) for form in forms])
        found = to_numpy(vectors.data[rows]) * (rows >= 0)[:, None]
    norms = np.linalg.norm(found, axis=1, keepdims=True)
    return (VECTOR_NORM * found / np.maximum(norms, 1e-8)).astype(np.float32)


def _vector_row(form: str, key2row: Mapping[int, int]) -> int:
    for spelling in casings(form):
        if (row := key2row.get(get_string_id(spelling))) is not None:
            return row
    return -1


@serialize_attr.register(Lexicon)
def _serialize(_: Any, lexicon: Lexicon, name: str, model: Any) -> bytes:
    return srsly.msgpack_dumps([list(lexicon.words), list(lexicon.chars), list(lexicon.folded)])


@deserialize_attr.register(Lexicon)
def _deserialize(_: Any, saved: bytes, name: str, model: Any) -> Lexicon:
    return shared("lexicon", saved, lambda: Lexicon(*srsly.msgpack_loads(saved)))
