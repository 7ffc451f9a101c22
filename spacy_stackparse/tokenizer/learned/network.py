"""The second classifier: a BiLSTM over characters, for languages whose words are hard to find."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Adam, to_numpy
from thinc.api import get_current_ops as current_ops

from ...ml.network import Network
from ...ml.segmenter.predictor import Segmenter
from ...ml.weights import Weights
from .characters import SPACE, Array, Characters
from .lexicon import Stretches, mixed, short
from .linear import salt_of, softmax
from .pieces import Pieces

_SIZES = {"rows": 4096, "embed_width": 48, "projected_width": 80, "width": 160}
_BATCH_CHARACTERS, _MOST_STEPS = 2000, 6000
_RATE, _DROPOUT, _FEATURE_DROPOUT, _STATE_DROPOUT = 0.008, 0.2, 0.15, 0.2
_FAR = 6
_NO_PIECES = Pieces(np.zeros((0, 0), np.float32), np.zeros(0, np.int64), np.zeros((0, 0)))


class Reading(NamedTuple):
    """A text as the network takes it."""

    rows: Array  # [characters, features], of the table of embeddings; 0 for none
    pieces: Pieces

    @classmethod
    def of(
        cls, language: str, chars: Characters, gaps: Array, dense: Array, pieces: Pieces | None
    ) -> "Reading":
        own = [chars.codes, chars.shapes, np.full(len(chars), salt_of(language))]
        own += [] if pieces is None else list(pieces.places.clip(0, _FAR))
        hashes = np.zeros((len(chars), len(own) + dense.shape[1]), np.uint32)
        hashes[:, : len(own)], hashes[gaps, len(own) :] = _hashed(own), dense
        hashes[:, 2] *= bool(salt_of(language))
        return cls(_rows(hashes), pieces or _NO_PIECES)

    def of_tokens(self, chars: Characters, starts: Array) -> "Reading":
        """With a step for each token, and the state of the piece that it starts in."""
        ends = np.append(starts[1:], len(chars))
        ends -= chars.codes[ends - 1] == SPACE
        forms, pieces = Stretches(chars.codes)(starts, ends), self.pieces
        own = [forms, chars.spaced[starts], chars.shapes[starts], chars.shapes[ends - 1]]
        if pieces.states.size:
            own += list(pieces.places[:, starts].clip(0, _FAR))
            pieces = pieces._replace(of_char=pieces.of_char[starts])
        return Reading(_rows(_hashed(own)), pieces)


def _hashed(features: list[Array]) -> Array:
    columns = np.array([feature.astype(np.uint64) for feature in features]).T
    return short(mixed(columns) + np.arange(len(features), dtype=np.uint64) + 1)


def _rows(hashes: Array) -> Array:
    return np.where(hashes, 1 + hashes % (_SIZES["rows"] - 1), 0).astype(np.int16)


class Lesson(NamedTuple):
    reading: Reading
    gaps: Array
    labels: Array


def new_network() -> Network:
    return Network(Segmenter, bfloat16=True)


def network_scores(network: Network, reading: Reading) -> Array:
    """`[characters, 3]`"""
    rows, pieces = reading.rows.astype(np.int64), reading.pieces
    scores = network.predictor(None, rows, np.array([len(rows)]), pieces.states, pieces.of_char)
    return to_numpy(scores[0])


def train_network(languages: Sequence[Sequence[Lesson]], epochs: int) -> Network:
    """A language with little text is drawn more often than its share."""
    draw, noise = random.Random(0), np.random.default_rng(0)
    lessons = [lesson for language in languages for lesson in language]
    shares = [sum(len(lesson.gaps) for lesson in language) ** -0.6 for language in languages]
    odds = np.cumsum([s for s, language in zip(shares, languages, strict=True) for _ in language])
    sample = draw.choices(lessons, cum_weights=odds.tolist(), k=200)
    states = np.concatenate([lesson.reading.pieces.states for lesson in sample], dtype=np.float32)
    mean, scale = np.zeros((2, 0), np.float32)
    if states.size:
        mean, scale = states.mean(axis=0), 0.5 / (states.std(axis=0) + 1e-2)
    network = new_network()
    network.initialise(state_width=len(mean), **_SIZES)
    size = max(1, _BATCH_CHARACTERS * len(sample) // sum(len(s.reading.rows) for s in sample))
    steps = min(_MOST_STEPS, epochs * -(-len(lessons) // size))
    rates: Any = [_RATE * min((1 + i) / 30, 1 - i / steps) for i in range(steps)]
    optimizer = Adam(rates[0], beta2=0.95, L2=0.02, grad_clip=5.0, use_averages=False)
    for rate in rates:
        optimizer.learn_rate = rate
        batch = draw.choices(lessons, cum_weights=odds, k=min(size, len(lessons)))  # type: ignore[arg-type]
        _update(network, batch, mean, scale, noise)
        network.finish_update(optimizer)
    arrays = dict(network.weights.arrays)
    if len(mean):
        # So that prediction takes the states as they come.
        arrays["projection.weight"] = weight = arrays["projection.weight"] * scale
        arrays["projection.bias"] = arrays["projection.bias"] - weight @ mean
    network.weights = Weights(network.sizes, arrays).in_precision(np.float16)
    network.half_precision = True
    return network


def _update(
    network: Network, batch: list[Lesson], mean: Array, scale: Array, noise: np.random.Generator
) -> None:
    pieces = [lesson.reading.pieces for lesson in batch]
    lengths = np.array([len(lesson.reading.rows) for lesson in batch])
    rows = np.concatenate([lesson.reading.rows for lesson in batch], dtype=np.int64)
    rows *= noise.random(rows.shape, np.float32) > _FEATURE_DROPOUT
    rows[:, 2] *= np.repeat(noise.random(len(batch)) > _FEATURE_DROPOUT, lengths)
    states = np.concatenate([part.states for part in pieces], dtype=np.float32)
    kept = noise.integers(256, size=states.shape, dtype=np.uint8) >= 256 * _STATE_DROPOUT
    states = (states - mean) * (scale / (1 - _STATE_DROPOUT)) * kept
    of_char = _concatenated([p.of_char for p in pieces], [len(p.states) for p in pieces])
    (scores,), backprop = network.trainer.begin_update(
        None, rows, lengths, states, of_char, dropout=_DROPOUT
    )
    gaps = _concatenated([lesson.gaps for lesson in batch], lengths)
    gradient: Array = np.zeros(scores.shape, np.float32)
    gradient[gaps] = softmax(to_numpy(scores)[gaps])
    gradient[gaps, np.concatenate([lesson.labels for lesson in batch])] -= 1
    backprop([current_ops().asarray(gradient / max(1, len(gaps)))])


def _concatenated(indices: list[Array], sizes: Sequence[int] | Array) -> Array:
    starts = np.cumsum(sizes) - sizes
    return np.concatenate([part + start for part, start in zip(indices, starts, strict=True)])
