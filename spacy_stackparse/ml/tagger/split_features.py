"""Predicting each morphological feature by itself, where there are too many bundles to list.

A classifier's columns are then values such as "Case=Nom", and "Case=" for a word without a case.
They may come in any order, so a trained classifier can gain more at its end.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

_NO_FEATURES = "_"


def values_in(bundles: Iterable[str]) -> set[str]:
    """The columns that these bundles need."""
    values = {value for bundle in set(bundles) for value in bundle.split("|") if "=" in value}
    return values | set(map(_absence, values))


class SplitFeatures:
    """`attested` has the values that each UPOS can take. One that it lacks takes any."""

    def __init__(
        self, upos_tags: Sequence[str], values: Sequence[str], attested: Mapping[str, Sequence[str]]
    ) -> None:
        self.values, self._upos_tags = list(values), list(upos_tags)
        self._column = {value: i for i, value in enumerate(values)}
        absences = sorted({_absence(value) for value in values})
        self._feature_of = np.array([absences.index(_absence(value)) for value in values])
        self._absent = np.array([self._column[absence] for absence in absences])
        self._order = np.argsort(self._feature_of, kind="stable")
        self._starts = np.flatnonzero(np.diff(self._feature_of[self._order], prepend=-1))
        known = set().union(*attested.values())
        allowed = [set(attested.get(upos, known)) for upos in upos_tags]
        self._forbidden = np.array(
            [[v in known and v not in own for v in values] for own in allowed]
        )

    def foreign(self, names: Mapping[str, str]) -> NDArray[np.bool_]:
        """`[UPOS, values]`: those of features that a language's `usual_names` don't give it."""
        parts = [value.partition("=") for value in self.values]
        usual = (names.get(upos, "").split() for upos in self._upos_tags)
        return np.array([[bool(v) and name not in own for name, _, v in parts] for own in usual])

    def best(self, scores: Floats, upos: Ints | None = None) -> tuple[list[str], Ints]:
        """The distinct bundles, and each word's among them."""
        if upos is not None:
            scores = np.where(self._forbidden[upos], -np.inf, scores)
        ordered = scores[:, self._order]
        is_best = ordered == self._each(np.maximum, scores)[:, self._order]
        chosen = np.minimum.reduceat(
            np.where(is_best, self._order, len(self.values)), self._starts, 1
        )
        rows, ids = np.unique(chosen, axis=0, return_inverse=True)
        bundles = ("|".join(self.values[i] for i in row[row != self._absent]) for row in rows)
        return [bundle or _NO_FEATURES for bundle in bundles], ids.ravel()

    def targets(self, bundles: Sequence[str]) -> Floats:
        """`[words, values]`, with a 1 for each feature whose value is given and known."""
        distinct = {bundle: row for row, bundle in enumerate(dict.fromkeys(bundles))}
        table = np.zeros((len(distinct), len(self.values)), dtype=np.float32)
        for bundle, row in distinct.items():
            table[row, self._absent] = bool(bundle)
            for value in bundle.split("|"):
                if (absence := self._column.get(_absence(value))) is not None:
                    table[row, absence] = 0
                if value in self._column:
                    table[row, self._column[value]] = 1
        return table[[distinct[bundle] for bundle in bundles]]

    def winning_columns(self, bundles: Sequence[str]) -> Ints:
        """`[words, values]`: for each column its feature's given value, or else itself."""
        own = np.arange(len(self.values))
        winners = self._each(np.maximum, np.where(self.targets(bundles), own, -1))
        return np.where(winners < 0, own, winners)

    def loss(self, scores: Floats, bundles: Sequence[str]) -> tuple[float, Floats | None]:
        """The sum of each feature's cross-entropy, and its gradient; None without gold."""
        targets = self.targets(bundles)
        if not targets.any():
            return 0.0, None
        shares = np.exp(scores - self._each(np.maximum, scores))
        shares /= self._each(np.add, shares)
        loss = -np.log(np.maximum(shares[targets > 0], 1e-30)).sum()
        return float(loss), shares * self._each(np.add, targets) - targets

    def _each(self, reduction: np.ufunc, table: Floats) -> Floats:
        """In each column, the result over the columns of its feature."""
        return reduction.reduceat(table.T[self._order], self._starts)[self._feature_of].T


def _absence(value: str) -> str:
    return value.partition("=")[0] + "="
