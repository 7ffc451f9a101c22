"""`stackparse.BiaffineParser.v1` and `.v2`: from words to the scores of arcs and labels."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from spacy import registry
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from thinc.api import Model, get_array_module

from ...errors import InputError
from ..network import Array, Network, network_of, run
from ..upstream import States, encode
from ..words import CHUNK_WORDS, Ints, Words, chunks
from .bottleneck_predictor import BottleneckParser
from .predictor import BiaffineParser


@dataclass
class ParserInput:
    words: Words
    tag_ids: list[Ints]
    gold_heads: Ints | None = None  # in training, the arcs to label; negative where unknown
    states: States | None = None


@dataclass
class ArcScores:
    """What the model predicts. Once a decoder has chosen heads, their arcs can be labelled."""

    words: Words
    scores: Array  # [words, longest sentence + 1]: a column is a position, where 0 is the root
    _dependents: Array
    _heads: Array
    _predictor: Any

    def label_scores(self, heads: Ints, words: Ints | slice = slice(None)) -> Array:
        """`[words, labels]`. `heads` has a position for each of `words`, which may repeat."""
        dependents, rows = self._dependents[words], _root_rows(self.words)[words] + heads
        spans = (slice(i, i + CHUNK_WORDS) for i in range(0, len(rows), CHUNK_WORDS))
        parts = [self._predictor.score_labels(dependents[s], self._heads[rows[s]]) for s in spans]
        return _joined([scores for (scores,) in parts])


@dataclass(frozen=True)
class ParserOutput:
    arc_scores: Array  # [words, longest sentence + 1]
    heads: Ints  # [words]: a position in the sentence, where 0 is the root
    label_scores: Array  # [words, labels], for those heads; the first label is the root's

    def head_words(self, words: Words) -> Ints:
        """Each word's head among the words of the batch, where a root is its own."""
        own = np.arange(len(words))
        return np.where(self.heads == 0, own, words.sentence_starts + self.heads - 1)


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
) -> Model[ParserInput, ArcScores | ParserOutput]:
    """A BiLSTM with biaffine scorers of arcs and labels (Dozat and Manning 2017).

    The last `state_width` columns of `tok2vec` are the tagger's states, and the others its input.
    `reads` chooses among those. `tag_width` is that of each embedded tagset.
    """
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
    return _build(tok2vec, sizes, Network(BiaffineParser, bfloat16=bfloat16))


@registry.architectures("stackparse.BiaffineParser.v2")
def build_bottleneck_parser(
    tok2vec: Model,
    bottleneck_width: int = 160,
    lstm_width: int = 256,
    depth: int = 2,
    arc_width: int = 128,
    label_width: int = 64,
    bfloat16: bool = False,
) -> Model[ParserInput, ArcScores | ParserOutput]:
    """A cheaper `stackparse.BiaffineParser.v1`, which is also fast on a single sentence.

    All of `tok2vec` and any embedded tags are summed into `bottleneck_width` before the BiLSTM.
    Labels are scored at a rank of `label_width`. It can parse Docs that lack the tags.
    """
    if lstm_width % 2 or depth < 1:
        raise InputError("The parser needs an even lstm_width, and a depth above 0.")
    sizes = {
        "encoded_width": tok2vec.get_dim("nO"),
        "bottleneck_width": bottleneck_width,
        "lstm_width": lstm_width,
        "depth": depth,
        "arc_width": arc_width,
        "label_width": label_width,
    }
    return _build(tok2vec, sizes, Network(BottleneckParser, bfloat16=bfloat16))


def needs_tags(model: Model) -> bool:
    """Whether a parser's network is lost without the tags that it embeds."""
    return model.attrs["needs_tags"]


def _build(tok2vec: Model, sizes: dict[str, Any], network: Network) -> Model:
    return Model(
        "stack_parser",
        _forward,
        init=partial(_initialize, sizes),
        attrs={"dropout_rate": 0.0, "needs_tags": "bottleneck_width" not in sizes},
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        shims=[network],
    )


def _initialize(sizes: dict[str, Any], model: Any, X: Iterable[Doc], Y: dict[str, Any]) -> None:
    """`Y` has the number of `labels`, and the `tag_counts` of the tag inputs."""
    model.layers[0].init(model.layers[0], X=X)
    network_of(model).initialise(**Y, **sizes)


def _forward(model: Any, batch: ParserInput | list[Doc], is_train: bool) -> tuple[Any, Callable]:
    if not isinstance(batch, ParserInput):
        # As `spacy debug model` calls it.
        words, tagsets = Words(batch), network_of(model).sizes["tag_counts"]
        batch = ParserInput(words, [np.zeros(len(words), np.int64) for _ in tagsets])
    encoded, backprop_encoder = encode(model.layers[0], batch.words, is_train)
    if not is_train:
        if batch.states and isinstance(model.layers[0], Tok2VecListener):
            encoded = batch.states.applied_to(model.ops, encoded)
        return _predict(model, batch, encoded), backprop_encoder
    words = batch.words
    assert batch.gold_heads is not None
    heads = np.maximum(batch.gold_heads, 0)
    if not len(words):
        empty = model.ops.alloc2f(0, 1)
        return ParserOutput(empty, heads, empty), lambda _: backprop_encoder(None)
    (arcs, labels), backprop_parser = run(
        model, is_train, encoded, batch.tag_ids, words.lengths, _root_rows(words) + heads
    )

    def backprop(gradients: Sequence[Array | None]) -> None:
        backprop_encoder(backprop_parser(gradients))

    return ParserOutput(arcs, heads, labels), backprop


def _predict(model: Any, batch: ParserInput, encoded: Array) -> ArcScores:
    words, predictor = batch.words, network_of(model).predictor
    spans = list(chunks(words.lengths))
    if len(spans) == 1:
        arcs, as_dependents, as_heads = predictor.score_arcs(encoded, batch.tag_ids, words.lengths)
        return ArcScores(words, arcs, as_dependents, as_heads, predictor)
    scores = model.ops.xp.full((len(words), words.lengths.max() + 1), -np.inf, dtype="float32")
    dependents, heads = [], []
    for span, lengths in spans:
        tag_ids = [ids[span] for ids in batch.tag_ids]
        arcs, as_dependents, as_heads = predictor.score_arcs(encoded[span], tag_ids, lengths)
        scores[span, : arcs.shape[1]] = arcs
        dependents.append(as_dependents)
        heads.append(as_heads)
    return ArcScores(words, scores, _joined(dependents), _joined(heads), predictor)


def _root_rows(words: Words) -> Ints:
    """For each word, its sentence's first row among the network's heads, which is the root's."""
    return words.sentence_starts + np.arange(len(words.lengths)).repeat(words.lengths)


def _joined(parts: list[Array]) -> Array:
    return parts[0] if len(parts) == 1 else get_array_module(parts[0]).concatenate(parts)
