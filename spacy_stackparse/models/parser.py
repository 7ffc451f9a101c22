"""`stackparse.BiaffineParser.v1`: from words to arc scores, heads and label scores."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from spacy import registry
from spacy.tokens import Doc
from thinc.api import Model, to_numpy

from ..decoding.trees import decode, restrict
from ..errors import InputError
from ..nn.parser import BiaffineParser
from .shim import Array, NetworkShim
from .upstream import encode
from .words import Ints, Words, chunks


@dataclass
class ParserInput:
    words: Words
    tag_ids: list[Ints]
    # Heads that are known, and negative where not. In training they choose the arcs to label; in
    # prediction the tree must contain them.
    heads: Ints | None = None


@dataclass
class ParserOutput:
    arc_scores: Array  # [words, longest sentence + 1]
    heads: Ints  # [words]: a position in the sentence, where 0 is the root
    label_scores: Array  # [words, labels], for those heads; the first label is the root's

    def head_words(self, words: Words) -> Ints:
        """Each word's head among the words of the batch, where a root is its own."""
        own = np.arange(len(words))
        return np.where(self.heads == 0, own, words.sentence_starts + self.heads - 1)

    def best_labels(self) -> Ints:
        return np.where(self.heads == 0, 0, 1 + to_numpy(self.label_scores[:, 1:].argmax(axis=1)))


@registry.architectures("stackparse.BiaffineParser.v1")
def build_parser(
    tok2vec: Model,
    state_width: int = 256,
    reads: Literal["input", "states", "both", "nothing"] = "both",
    tag_width: int = 48,
    lstm_width: int = 320,
    depth: int = 2,
    arc_width: int = 192,
    label_width: int = 48,
    bfloat16: bool = False,
) -> Model[ParserInput, ParserOutput]:
    if lstm_width % 2 or not 0 <= state_width <= tok2vec.get_dim("nO"):
        raise InputError(
            "The parser's lstm_width must be even, and its state_width fit its tok2vec's width."
        )
    sizes = {
        "input_width": tok2vec.get_dim("nO") - state_width,
        "state_width": state_width,
        "reads_input": reads in ("input", "both"),
        "reads_states": reads in ("states", "both"),
        "tag_width": tag_width,
        "lstm_width": lstm_width,
        "depth": depth,
        "arc_width": arc_width,
        "label_width": label_width,
    }
    return Model(
        "stack_parser",
        _forward,
        init=partial(_initialize, sizes),
        attrs={"dropout_rate": 0.0},
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        shims=[NetworkShim(BiaffineParser, bfloat16=bfloat16)],
    )


def _initialize(sizes: dict[str, Any], model: Any, X: Iterable[Doc], Y: dict[str, Any]) -> None:
    """`Y` has the number of `labels`, and the `tag_counts` of the tag inputs."""
    model.layers[0].init(model.layers[0], X=X)
    model.shims[0].build(**Y, **sizes)


def _forward(model: Any, batch: ParserInput, is_train: bool) -> tuple[ParserOutput, Callable]:
    words, ops = batch.words, model.ops
    encoded, backprop_encoder = encode(model.layers[0], words, is_train)
    heads = np.zeros(len(words), dtype=np.int64)
    if not len(words):
        empty = ops.alloc2f(0, 1)
        return ParserOutput(empty, heads, empty), lambda _: backprop_encoder(None)

    def choose_heads(span: slice, lengths: Ints, scores: Array) -> Ints:
        if batch.heads is None:
            heads[span] = decode(scores, lengths)
        elif is_train:
            heads[span] = np.maximum(batch.heads[span], 0)
        else:
            heads[span] = decode(restrict(scores, batch.heads[span]), lengths)
        return heads[span]

    arc_scores = ops.xp.full((len(words), words.lengths.max() + 1), -np.inf, dtype="float32")
    label_scores = []
    for span, lengths in chunks(words.lengths, is_train):
        (arcs, labels), backprop_parser = model.shims[0].run(
            encoded[span],
            [ids[span] for ids in batch.tag_ids],
            lengths,
            partial(choose_heads, span, lengths),
            is_train=is_train,
            dropout=model.attrs["dropout_rate"],
        )
        arc_scores[span, : arcs.shape[1]] = arcs
        label_scores.append(labels)

    def backprop(gradients: Sequence[Array | None]) -> None:
        backprop_encoder(backprop_parser(gradients))

    return ParserOutput(arc_scores, heads, ops.xp.concatenate(label_scores)), backprop
