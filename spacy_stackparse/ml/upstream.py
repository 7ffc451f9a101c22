"""How the tagger and the parser get their input, from a listener or an encoder of their own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from thinc.api import Model, Ops

from ..errors import InputError
from .network import Array
from .words import Ints, Words


class States(NamedTuple):
    """Some words' states as the tagger would have them, had it predicted their given tags."""

    words: Ints
    values: Array

    def applied_to(self, ops: Ops, encoded: Array) -> Array:
        encoded = encoded.copy()
        encoded[ops.xp.asarray(self.words), -self.values.shape[1] :] = ops.asarray(self.values)
        return encoded


def hand_over(ops: Ops, words: Words, encoded: Array) -> list[Array]:
    """The encoder's `[words, width]` as a tensor for each Doc."""
    tensors = words.scatter(ops, encoded)
    # As views, one Doc would keep the whole batch's array alive.
    return [tensor.copy() for tensor in tensors] if len(tensors) > 1 else tensors


def encode(
    tok2vec: Model, words: Words, is_train: bool
) -> tuple[Array, Callable[[Array | None], None]]:
    """`[words, width]`, and a callback that takes None where there was nothing to learn."""
    width, ops = tok2vec.get_dim("nO"), tok2vec.ops
    if not is_train and isinstance(tok2vec, Tok2VecListener):
        _require_width(width, words.docs)
        tensors = [doc.tensor if len(doc) else ops.alloc2f(0, width) for doc in words.docs]
        return words.gather(ops, list(map(ops.asarray, tensors))), lambda gradient: None
    if not is_train:
        require_tensors(tok2vec, words.docs)
    per_doc, backprop_docs = tok2vec(words.docs, is_train)
    if any(array.shape[1] != width for array in per_doc):
        raise InputError(
            f"A listener has width {width}, but its encoder has {per_doc[0].shape[1]}."
        )

    def backprop(gradient: Array | None) -> None:
        if gradient is not None:
            backprop_docs(words.scatter(ops, gradient))
        elif isinstance(tok2vec, Tok2VecListener):
            # The encoder waits to hear from all its listeners.
            backprop_docs([ops.alloc2f(len(doc), width) for doc in words.docs])

    return words.gather(ops, per_doc), backprop


def require_tensors(model: Model, docs: Sequence[Doc]) -> None:
    """Left to itself, a listener would predict from zeros."""
    for listener in model.walk():
        if isinstance(listener, Tok2VecListener):
            _require_width(listener.get_dim("nO"), docs)


def _require_width(width: int, docs: Sequence[Doc]) -> None:
    for doc in docs:
        if len(doc) and getattr(doc.tensor, "shape", 0) != (len(doc), width):
            raise InputError(
                "doc.tensor doesn't hold the encoder's output. Keep stack_encoder enabled, before "
                "the components that listen to it, with no other tok2vec or doc_cleaner between."
            )
