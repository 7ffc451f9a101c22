"""Softmax against tree marginals as the evidence for a head's confidence.

usage: marginals.py [MODEL]
Each is calibrated on EWT dev in the same way, and scored on GUM dev.
"""

import sys
from time import perf_counter

import numpy as np
from common import ASSETS
from spacy.language import Language
from spacy.util import minibatch

from spacy_stackparse.loading import load_model
from spacy_stackparse.ml.confidence import fit, log_odds, probability, tree_evidence
from spacy_stackparse.pipeline.gold import Gold
from spacy_stackparse.training.data.readers import create_reader


def tree_marginals(scores: np.ndarray) -> np.ndarray:
    """Each arc's probability over the single-rooted trees, by the matrix-tree theorem."""
    weights = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64) + 1e-12
    to_root, arcs = weights[:, 0], weights[:, 1:] * (1 - np.eye(len(scores)))
    laplacian = np.diag(arcs.sum(axis=1)) - arcs.T
    laplacian[0] = to_root
    inverse = np.linalg.inv(laplacian)
    not_first = np.arange(len(scores)) > 0
    shares = (inverse.diagonal() * not_first)[:, None] - inverse * not_first
    return np.column_stack([to_root * inverse[:, 0], arcs * shares])


def collect(nlp: Language, corpus: str) -> tuple[dict[str, np.ndarray], np.ndarray]:
    found: dict[str, list[np.ndarray]] = {}
    right, seconds = [], 0.0
    for batch in minibatch(create_reader(ASSETS / corpus)(nlp), 32):
        parse = nlp.get_pipe("stack_parser").predict(nlp.pipe(eg.predicted for eg in batch))
        words, output = parse.words, parse.output
        right.append(Gold(batch, words).heads() == output.heads)
        start, marginals = perf_counter(), []
        for rows in np.split(np.arange(len(words)), np.cumsum(words.lengths)[:-1]):
            table = tree_marginals(output.arc_scores[rows, : len(rows) + 1])
            marginals.append(table[np.arange(len(rows)), output.heads[rows]])
        seconds += perf_counter() - start
        marginal = np.concatenate(marginals).clip(1e-6, 1 - 1e-6)
        labels = log_odds(output.label_scores, parse.labels)
        for name, odds in (
            ("softmax", log_odds(output.arc_scores, output.heads)),
            ("marginals", np.log(marginal / (1 - marginal))),
        ):
            evidence = tree_evidence(odds, labels, output.head_words(words), words.lengths)
            found.setdefault(f"{name} alone", []).append(odds[:, None])
            found.setdefault(f"{name} with context", []).append(evidence["head"])
    print(f"{corpus}: marginals take {1e6 * seconds / sum(map(len, right)):.1f} µs a word")
    return {name: np.concatenate(parts) for name, parts in found.items()}, np.concatenate(right)


def main(model: str = "en") -> None:
    nlp = load_model(model)
    dev, dev_right = collect(nlp, "en_ewt-ud-dev.conllu")
    other, right = collect(nlp, "en_gum-ud-dev.conllu")
    for name, evidence in other.items():
        confidence = probability(evidence, fit(dev[name], dev_right))
        order = np.argsort(-confidence)
        gaps = [abs(confidence[b].mean() - right[b].mean()) for b in np.array_split(order, 10)]
        surest = right[order[: round(0.7 * len(order))]].mean()
        print(f"{name}: calibration error {np.mean(gaps):.2%}, UAS {surest:.2%} on the surest 70%")


if __name__ == "__main__":
    main(*sys.argv[1:])
