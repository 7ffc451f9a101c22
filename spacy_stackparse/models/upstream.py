"""How the tagger and the parser get their input, from a listener or an encoder of their own."""

from collections.abc import Callable, Sequence

from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from thinc.api import Model

from ..errors import InputError
from .shim import Array
from .words import Words


def encode(
    tok2vec: Model, words: Words, is_train: bool
) -> tuple[Array, Callable[[Array | None], None]]:
    """`[words, width]`, and a callback that takes None where there was nothing to learn."""
    if not is_train:
        require_tensors(tok2vec, words.docs)
    width = tok2vec.get_dim("nO")
    per_doc, backprop_docs = tok2vec(words.docs, is_train)
    if any(array.shape[1] != width for array in per_doc):
        raise InputError(
            f"A listener has width {width}, but its encoder has {per_doc[0].shape[1]}."
        )
    ops = tok2vec.ops

    def backprop(gradient: Array | None) -> None:
        if gradient is not None:
            backprop_docs(words.scatter(ops, gradient))
        elif isinstance(tok2vec, Tok2VecListener):
            # The encoder waits to hear from all its listeners.
            backprop_docs([ops.alloc2f(len(doc), width) for doc in words.docs])

    return words.gather(ops, [ops.asarray(array) for array in per_doc]), backprop


def require_tensors(model: Model, docs: Sequence[Doc]) -> None:
    """Left to itself, a listener would predict from zeros."""
    for listener in model.walk():
        if not isinstance(listener, Tok2VecListener):
            continue
        width = listener.get_dim("nO")
        if any(len(doc) and getattr(doc.tensor, "shape", 0) != (len(doc), width) for doc in docs):
            raise InputError(
                "doc.tensor doesn't hold the encoder's output. Keep stack_encoder enabled, before "
                "the components that listen to it, with no other tok2vec or doc_cleaner between."
            )
