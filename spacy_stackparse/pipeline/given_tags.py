"""Letting the tags that a Doc already has steer what is predicted from the tagger's states."""

from collections.abc import Sequence

import numpy as np
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from thinc.api import Model, to_numpy

from ..doc import NO_FEATURES, STATES, read_tags
from ..ml.network import Array, network_of
from ..ml.tagger.steering import Classifier, shortfalls, steer
from ..ml.upstream import States, encode
from ..ml.weights import Weights
from ..ml.words import CHUNK_WORDS, Ints, Words
from .base import MISSING, label_ids

# A word's embedding and its neighbours still speak for the old tag, so the parser needs the states
# to move further than the tagger does.
_OVERSHOOT = 2.0


def offer_states(words: Words, steered: States) -> None:
    """Leave the states beside the tags, for the parser. `doc.tensor` stays the encoder's."""
    tokens = words.tokens[steered.words]
    owners = words.doc_of_token[tokens]
    for owner in np.unique(owners).tolist():
        doc, own = words.docs[owner], slice(*owners.searchsorted([owner, owner + 1]))
        rows = tokens[own] - words.doc_bounds[owner]
        doc.user_data[STATES] = len(doc), rows, steered.values[own].copy()


def offered_states(words: Words) -> States | None:
    """Those of Docs whose tokens haven't been merged or split since."""
    parts = [
        (words.tokens.searchsorted(start + offer[1]), offer[2])
        for doc, start in zip(words.docs, words.doc_bounds, strict=False)
        if (offer := doc.user_data.get(STATES)) and offer[0] == len(doc)
    ]
    return States(*map(np.concatenate, zip(*parts, strict=True))) if parts else None


def drop_states(docs: Sequence[Doc]) -> None:
    for doc in docs:
        doc.user_data.pop(STATES, None)


def given_tags(words: Words, tagset: str) -> list[str]:
    """Each word's, or "". Files write "no features" and "not given" alike."""
    tags = [tag for doc in words.docs for tag in read_tags(doc, tagset)]
    return ["" if tags[i] == NO_FEATURES else tags[i] for i in words.tokens.tolist()]


def winning_columns(tags: Sequence[str], known: Sequence[str]) -> Ints:
    """`[words, known]`: for each column, the one that must beat it, or else itself."""
    ids = label_ids(tags, known)[0][:, None]
    return np.where(ids == MISSING, np.arange(len(known)), ids)


def steer_scores(
    model: Model, words: Words, scores: Sequence[Array], winners: Sequence[Ints]
) -> States | None:
    """Changes each tagset's scores in place. Gives the states, if other components share them."""
    pairs = zip(scores, winners, strict=True)
    gaps = [shortfalls(to_numpy(part), own).max(axis=1) for part, own in pairs]
    if not len(corrected := np.flatnonzero(np.max(gaps, axis=0) > 0)):
        return None
    classifier = _classifier(network_of(model).weights)
    encoded, _ = encode(model.layers[0], words, is_train=False)
    states = to_numpy(encoded)[corrected, -classifier.hidden_weight.shape[1] :]
    bounds = np.cumsum([0, *(part.shape[1] for part in scores)]).tolist()
    for first in range(0, len(corrected), CHUNK_WORDS):
        span = slice(first, first + CHUNK_WORDS)
        rows: Array = corrected[span]
        joined = np.hstack([own[rows] + bound for own, bound in zip(winners, bounds, strict=False)])
        moved = steer(states[span], classifier, joined)
        states[span] += _OVERSHOOT * (moved - states[span])
        new, _ = classifier(moved)
        parts: list[Array] = np.hsplit(new, bounds[1:-1])
        for part, values in zip(scores, parts, strict=True):
            part[model.ops.asarray(rows)] = model.ops.asarray(values)
    return States(corrected, states) if isinstance(model.layers[0], Tok2VecListener) else None


def _classifier(weights: Weights) -> Classifier:
    """The tagsets have a hidden layer each, or share one."""
    arrays = weights.arrays
    heads = [f"heads.{i}" for i in range(len(weights.sizes["tag_counts"]))]

    def joined(layers: list[str]) -> tuple[Array, Array]:
        weight = np.concatenate([arrays[f"{name}.weight"] for name in layers])
        return weight, np.concatenate([arrays[f"{name}.bias"] for name in layers])

    if "hidden.weight" in arrays:
        return Classifier(*joined(["hidden"]), *joined(heads))
    outputs = [arrays[f"{head}.2.weight"] for head in heads]
    blocks = [[own if own is other else 0 * own for other in outputs] for own in outputs]
    _, bias = joined([f"{head}.2" for head in heads])
    return Classifier(*joined([f"{head}.0" for head in heads]), np.block(blocks), bias)
