from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_stackparse.ml.confidence import fit, log_odds, probability
from spacy_stackparse.syntax.trees import ANY_HEAD, ANY_WORD, decode, restrict, why_no_tree


def all_trees(n):
    for heads in product(range(n + 1), repeat=n):
        reached = {0}
        for _ in heads:
            reached |= {word for word, head in enumerate(heads, 1) if head in reached}
        if heads.count(0) == 1 and len(reached) == n + 1:
            yield heads


TREES = {n: list(all_trees(n)) for n in range(1, 6)}


def random_scores(seed, lengths):
    generator = np.random.default_rng(seed)
    scores = np.full((sum(lengths), max(lengths) + 1), -np.inf, dtype=np.float32)
    words = [(length, position) for length in lengths for position in range(1, length + 1)]
    for row, (length, position) in zip(scores, words, strict=True):
        row[: length + 1] = generator.normal(scale=5, size=length + 1)
        row[position] = -np.inf
    return scores


def total(scores, heads):
    return scores[np.arange(len(heads)), list(heads)].sum()


@given(st.integers(0, 1000), st.lists(st.integers(1, 5), min_size=1, max_size=4))
def test_each_sentence_gets_its_best_single_rooted_tree(seed, lengths):
    scores, bounds = random_scores(seed, lengths), np.cumsum(lengths)[:-1]
    heads = decode(scores, np.array(lengths))
    for part, found in zip(np.split(scores, bounds), np.split(heads, bounds), strict=True):
        assert tuple(found) in TREES[len(part)]
        best = max(total(part, tree) for tree in TREES[len(part)])
        assert total(part, found) == pytest.approx(best, abs=1e-2)


@given(st.integers(0, 1000), st.data())
def test_constraints_give_the_best_tree_that_has_them_or_a_reason(seed, data):
    n = data.draw(st.integers(1, 5))
    choices = st.sampled_from([ANY_HEAD] * 4 + [ANY_WORD, *range(n + 1)])
    wanted = np.array(data.draw(st.lists(choices, min_size=n, max_size=n)))
    fitting = [
        tree
        for tree in TREES[n]
        if all(
            w in (ANY_HEAD, h) or (w == ANY_WORD and h) for w, h in zip(wanted, tree, strict=True)
        )
    ]
    assert bool(why_no_tree(wanted, "abcde")) == (not fitting)
    if fitting:
        scores = random_scores(seed, [n])
        found = decode(restrict(scores, wanted), np.array([n]))
        assert tuple(found) in fitting
        best = max(total(scores, tree) for tree in fitting)
        assert total(scores, found) == pytest.approx(best, abs=1e-2)


def test_crossing_arcs_are_kept():
    scores = np.zeros((4, 5), dtype=np.float32)
    scores[np.arange(4), [3, 4, 0, 3]] = 9
    assert decode(scores, np.array([4])).tolist() == [3, 4, 0, 3]


def test_uncalibrated_confidence_is_the_softmax():
    scores = np.log(np.array([[0.7, 0.2, 0.1], [0.5, 0.25, 0.25]]))
    odds = log_odds(scores, np.array([0, 2]))
    assert probability(odds[:, None], None) == pytest.approx([0.7, 0.25])


def test_calibration_recovers_an_overconfident_model():
    generator = np.random.default_rng(0)
    odds = generator.normal(scale=4, size=(20_000, 1))
    right = generator.random(len(odds)) < probability(odds, [0.5, -1.0])
    assert fit(odds, right) == pytest.approx([0.5, -1.0], abs=0.05)
