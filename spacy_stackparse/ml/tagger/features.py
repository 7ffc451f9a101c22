"""Choosing a UPOS and features that go together."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

# A feature that fewer of a UPOS's words have is a slip of the annotators.
_LEAST_SHARE = 0.003


def attested_features(words: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """For each UPOS, the values such as "Number=Sing" that a corpus's (UPOS, features) give it."""
    found: dict[str, set[str]] = {}
    for upos, features in set(words):
        if upos and features:
            found.setdefault(upos, set()).update(_values(features))
    return {upos: sorted(values) for upos, values in sorted(found.items())}


def usual_names(words: Counter[tuple[str, str]]) -> dict[str, str]:
    """For each UPOS, the features that it has in one language, as in "Gender Number"."""
    totals: Counter[str] = Counter()
    found: dict[str, Counter[str]] = {}
    for (upos, features), count in words.items():
        if upos and features:
            totals[upos] += count
            names = (value.partition("=")[0] for value in _values(features))
            found.setdefault(upos, Counter()).update(dict.fromkeys(names, count))
    return {
        upos: " ".join(
            sorted(n for n, count in own.items() if count >= _LEAST_SHARE * totals[upos])
        )
        for upos, own in sorted(found.items())
    }


def compatible(
    upos_tags: Sequence[str], bundles: Sequence[str], attested: Mapping[str, Sequence[str]]
) -> NDArray[np.bool_]:
    """`[UPOS, bundles]`. A tag or a value that `attested` doesn't mention goes with anything."""
    known = set().union(*attested.values())
    values = [_values(bundle) & known for bundle in bundles]
    allowed = [set(attested.get(upos, known)) for upos in upos_tags]
    return np.array([[bundle <= own for bundle in values] for own in allowed], dtype=bool)


def reconcile(
    upos_scores: NDArray[np.floating],
    bundle_scores: NDArray[np.floating],
    upos: Ints,
    bundles: Ints,
    allowed: NDArray[np.bool_],
) -> None:
    """Where a word's best UPOS and features clash, put in the likeliest allowed pair."""
    for word in (~allowed[upos, bundles]).nonzero()[0].tolist():
        pairs = np.where(allowed, upos_scores[word, :, None] + bundle_scores[word], -np.inf)
        if np.isfinite(pairs.max()):
            upos[word], bundles[word] = divmod(int(pairs.argmax()), pairs.shape[1])


def _values(features: str) -> set[str]:
    return set(features.split("|")) - {"_"}
