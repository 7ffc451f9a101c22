"""Whether one system really beats another."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..errors import require
from . import analysis
from .alignment import Alignment
from .genres import genres
from .measures import Counts, absent_from_gold, count_all, f1
from .report import Table, display_name
from .rows import Row

_COMPARED = ("upos", "xpos", "ufeats", "lemmas", "uas", "las", "elas")


def compare(
    a: Alignment,
    b: Alignment,
    *,
    tagset: str | None = None,
    genre_key: str | None = None,
    folds: int | None = None,
    ignore_punct: bool = False,
    trials: int = 10_000,
    seed: int = 0,
) -> dict[str, Any]:
    """Differences are B minus A, and tests are two-sided."""
    counts_a, counts_b = count_all(a, ignore_punct), count_all(b, ignore_punct)
    groups = None if folds else genres(a.gold.sentences, genre_key)
    size = len(a.gold.sentences)
    labels = np.array(groups) if groups else np.arange(size) * min(folds or 10, size) // size
    absent = absent_from_gold(a.gold)
    result: dict[str, Any] = {"measures": []}
    for name in counts_a:
        if (name in _COMPARED or name.startswith("tags_")) and name not in absent:
            if None not in (f1(counts_a[name]), f1(counts_b[name])):
                result["measures"].append(name)
                result[name] = _differences(counts_a[name], counts_b[name], labels, trials, seed)
    result["groups"] = {"kind": "genres" if groups else "folds", "count": len(set(labels))}
    result["tagset"] = tagset = tagset or analysis.default_tagset(a.gold, a.system, b.system)
    result["by_tag"] = _by_tag(a, b, tagset, ignore_punct)
    return result


def tables(result: dict[str, Any]) -> Iterator[Table]:
    rows = [
        {
            "measure": display_name(name),
            **{key: result[name][key] for key in ("a", "b", "difference")},
            "p, randomised": _p(result[name]["p_randomised"]),
            "p, t-test over {count} {kind}".format(**result["groups"]): _p(
                result[name]["p_t_test"]
            ),
        }
        for name in result["measures"]
    ]
    if rows:
        yield Table.of("B against A", rows)
    if result["by_tag"]:
        yield Table.of(f"Change by gold tag ({result['tagset']})", result["by_tag"])


def randomised_test(a: Counts, b: Counts, trials: int, seed: int) -> float:
    """Bikel's test: how often swapping the systems' sentences at random gives as large a gap."""
    differing = (a != b).any(axis=1)
    if differing.sum() < 2:
        return 1.0
    shared = a[~differing].sum(axis=0)
    rows = np.concatenate([a[differing], b[differing]])
    right, total = rows[:, 0], rows[:, 1] + rows[:, 2]

    def score(chosen: Any, axis: int) -> Any:
        words = total[chosen].sum(axis) + shared[1] + shared[2]
        return 2 * (right[chosen].sum(axis) + shared[0]) / words

    test = _stats().permutation_test(
        np.arange(len(rows)).reshape(2, -1),
        lambda x, y, axis: np.abs(score(x, axis) - score(y, axis)),
        permutation_type="samples",
        vectorized=True,
        n_resamples=trials,
        batch=200,
        alternative="greater",
        rng=seed,
    )
    return float(test.pvalue)


def paired_t_test(a: Sequence[float], b: Sequence[float]) -> float | None:
    differences = np.subtract(b, a)
    if len(differences) < 2:
        return None
    if np.ptp(differences) < 1e-12:
        return 1.0 if math.isclose(differences[0], 0, abs_tol=1e-12) else 0.0
    return float(_stats().ttest_rel(b, a).pvalue)


def _stats() -> Any:
    """Imported late, so that `evaluate` works without SciPy."""
    require("scipy", "Comparing systems")
    from scipy import stats

    return stats


def _differences(a: Counts, b: Counts, labels: Any, trials: int, seed: int) -> Row:
    def exact(counts: Counts) -> float:
        return float(200 * counts[:, 0].sum() / counts[:, 1:].sum())

    groups = [mask for label in np.unique(labels) if a[mask := labels == label, 1].any()]
    return {
        "a": f1(a),
        "b": f1(b),
        "difference": round(exact(b) - exact(a), 2),
        "p_randomised": randomised_test(a, b, trials, seed),
        "p_t_test": paired_t_test([exact(a[g]) for g in groups], [exact(b[g]) for g in groups]),
    }


def _by_tag(a: Alignment, b: Alignment, tagset: str, ignore_punct: bool) -> list[Row]:
    """Figure 5 of Zhang et al."""
    before, after = (
        analysis.grouped(analysis.outcomes(side, tagset, None, ignore_punct), lambda word: word.tag)
        for side in (a, b)
    )

    def change(tag: str, answer: str) -> float | None:
        old, new = (analysis.share(getattr(w, answer) for w in s[tag]) for s in (before, after))
        return None if old is None or new is None else round(new - old, 2)

    tags = sorted(filter(None, before), key=lambda tag: -len(before[tag]))[: analysis.TOP]
    return [
        {
            "tag": tag,
            "words": len(before[tag]),
            "tagging": change(tag, "tag_right"),
            "las": change(tag, "arc_right"),
        }
        for tag in tags
    ]


def _p(value: float | None) -> str | None:
    return None if value is None else "< 0.0001" if value < 0.00005 else f"{value:.4f}"
