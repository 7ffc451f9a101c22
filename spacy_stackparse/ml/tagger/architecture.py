"""`stackparse.Tagger.v1` and `.v2`: from words to a matrix of scores for each tagset."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from spacy import registry
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ...errors import InputError
from ..network import Array, Network, network_of, run
from ..upstream import encode
from ..words import Words, as_words, chunks
from .predictor import JointTagger, Tagger


@registry.architectures("stackparse.Tagger.v1")
def build_tagger(
    tok2vec: Model, state_width: int = 256, hidden_width: int = 128, bfloat16: bool = False
) -> Model[Words, list[Floats2d]]:
    """A two-layer classifier for each tagset, on the last `state_width` columns of `tok2vec`."""
    return _build(tok2vec, state_width, hidden_width, Network(Tagger, bfloat16=bfloat16))


@registry.architectures("stackparse.Tagger.v2")
def build_joint_tagger(
    tok2vec: Model, state_width: int = 256, hidden_width: int = 160, bfloat16: bool = False
) -> Model[Words, list[Floats2d]]:
    """`stackparse.Tagger.v1` with one hidden layer for all the tagsets."""
    return _build(tok2vec, state_width, hidden_width, Network(JointTagger, bfloat16=bfloat16))


def _build(tok2vec: Model, state_width: int, hidden_width: int, network: Network) -> Model:
    if not 0 < state_width <= tok2vec.get_dim("nO"):
        raise InputError("The tagger's state_width must be above 0 and fit its tok2vec's width.")
    return Model(
        "stack_tagger",
        _forward,
        init=partial(_initialize, {"state_width": state_width, "hidden_width": hidden_width}),
        attrs={"dropout_rate": 0.0},
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        shims=[network],
    )


def _initialize(sizes: dict[str, int], model: Any, X: Iterable[Doc], Y: list[int]) -> None:
    """`Y` is the number of tags of each tagset."""
    model.layers[0].init(model.layers[0], X=X)
    network_of(model).initialise(tag_counts=Y, **sizes)


def _forward(model: Any, words: Words, is_train: bool) -> tuple[list[Array], Callable]:
    words = as_words(words)
    encoded, backprop_encoder = encode(model.layers[0], words, is_train)
    if not len(words):
        return [], lambda _: backprop_encoder(None)
    scores: list[Array] = []
    for span, lengths in chunks(words.lengths, is_train):
        parts, backprop_classifiers = run(model, is_train, encoded[span], lengths)
        if span == slice(0, len(words)):
            scores = parts
            break
        scores = scores or [model.ops.alloc2f(len(words), part.shape[1]) for part in parts]
        for whole, part in zip(scores, parts, strict=True):
            whole[span] = part

    def backprop(gradients: Sequence[Array | None]) -> None:
        backprop_encoder(backprop_classifiers(gradients))

    return scores, backprop
