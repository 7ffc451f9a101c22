from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_stackparse.syntax.projective import is_projective, projective_tree
from spacy_stackparse.syntax.trees import never_reach_a_root


def trees(n):
    for heads in product(range(n + 1), repeat=n):
        if heads.count(0) == 1 and all(head != word for word, head in enumerate(heads, 1)):
            parents = np.array([head - 1 if head else i for i, head in enumerate(heads)])
            if not never_reach_a_root(parents).any():
                yield heads


def has_crossing_arcs(heads):
    spans = sorted(sorted(arc) for arc in enumerate(heads, 1))
    return any(a < c < b < d for (a, b), (c, d) in combinations(spans, 2))


TREES = {n: list(trees(n)) for n in range(1, 6)}


def test_is_projective():
    assert all(is_projective(heads) != has_crossing_arcs(heads) for heads in TREES[5])


@given(st.integers(1, 5), st.integers(0, 10**6), st.sampled_from([0, 0.3, 0.6]))
def test_the_best_projective_tree_is_found(n, seed, forbidden):
    rng = np.random.default_rng(seed)
    scores = np.where(rng.random((n, n + 1)) < forbidden, -np.inf, rng.normal(size=(n, n + 1)))
    totals = {t: scores[range(n), t].sum() for t in TREES[n] if not has_crossing_arcs(t)}
    found, best = projective_tree(scores), max(totals.values())
    assert found is None if best == -np.inf else totals[tuple(found)] == pytest.approx(best)
