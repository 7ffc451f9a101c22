"""Learning from a treebank how far to trust each source, and how to weigh the evidence."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .dictionary import Dictionary
from .ranking import USUAL_WEIGHTS, WEIGHTS, Ranker
from .sources import Sources
from .treebank import Counts, Treebank
from .word import TaggedWord, lower

_FOLDS, _MISTAGGED = 5, 3
# More words than these tell no more about so few weights.
_ENOUGH_TRIED = 2000
_FITTING_STEPS, _PULL_TO_USUAL = 12, 1.5
_STEP_SHARES = (1, 0.5, 0.2, 0.05, 0.01, 0.001, 0)


def learn_treebank(counts: Counts, dictionary: Dictionary) -> Treebank:
    kept = {pair: count for pair, count in counts.items() if not _misleads(*pair, dictionary)}
    treebank = Treebank(Counter(kept))
    treebank.trust = Sources(treebank, dictionary).measure_trust()
    return treebank


def _misleads(word: TaggedWord, lemma: str, dictionary: Dictionary) -> bool:
    """Whether it is a real word in the wrong place, or the first piece of one that was split."""
    if "Typo=Yes" not in word.fine_tag:
        return False
    form = lower(word.form)
    is_piece = lower(lemma).startswith(form) and len(lemma) > len(form) + 1
    return is_piece or dictionary.entry(form, word.word_class, False) is not None


def fit_weights(docs: Sequence[Counts], dictionary: Dictionary) -> list[float]:
    """For a ranker without a network, on words that the treebank's other Docs are asked about."""
    # The folds are runs of Docs, since neighbours share their rare words.
    folds: list[Counts] = [Counter() for _ in range(_FOLDS)]
    for i, counts in enumerate(docs):
        folds[i * _FOLDS // len(docs)].update(counts)
    whole, tables, tried = sum(folds, Counter()), [], 0
    for fold in filter(None, folds):
        ranker = Ranker(Sources(learn_treebank(whole - fold, dictionary), dictionary))
        last_tags: dict[str, str] = {}
        for i, (word, lemma) in enumerate(fold):
            # The tagger is often wrong about the features of rare words, so some get another's.
            other = last_tags.get(word.word_class, word.fine_tag)
            last_tags[word.word_class] = word.fine_tag
            found = ranker.candidates(word if i % _MISTAGGED else word._replace(fine_tag=other))
            if lower(lemma) in found and len(found) > 1:
                rows = np.array([[e.get(kind, 0) for kind in WEIGHTS] for e in found.values()])
                tables.append(rows - rows[list(found).index(lower(lemma))])
        if (tried := tried + len(fold)) >= _ENOUGH_TRIED:
            break
    return likeliest_weights(tables).round(2).tolist()


def likeliest_weights(tables: Sequence[NDArray[np.float64]]) -> NDArray[np.float64]:
    """By Newton's method. A table has each candidate's evidence, less that of the right one."""
    weights = usual = np.array(USUAL_WEIGHTS, dtype=np.float64)
    if not tables:
        return weights
    sizes = [len(table) for table in tables]
    rows, starts = np.concatenate(tables), np.cumsum(sizes) - sizes

    def loss(weights: NDArray[np.float64]) -> float:
        surprise = np.logaddexp.reduceat(rows @ weights, starts).sum()
        return surprise + _PULL_TO_USUAL / 2 * np.square(weights - usual).sum()

    for _ in range(_FITTING_STEPS):
        scores = rows @ weights
        shares = np.exp(scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes))
        means = np.add.reduceat(rows * shares[:, None], starts)
        gradient = means.sum(axis=0) + _PULL_TO_USUAL * (weights - usual)
        curvature = (rows.T * shares) @ rows - means.T @ means + _PULL_TO_USUAL * np.eye(len(usual))
        step = np.linalg.solve(curvature, gradient)
        # While the weights are far off, a whole step can overshoot, and never come back.
        weights = min((weights - share * step for share in _STEP_SHARES), key=loss)
    return weights
