"""How well a system's confidences predict its errors."""

from typing import Any

import numpy as np

from ..corpus.docs import CONFIDENCE_KEYS
from ..corpus.sentence import BLANK
from .alignment import Alignment, relation
from .measures import is_attached
from .rows import Cases, Row, RowWithCases

_BINS = 10
_SURE = 0.9


def confidence_scores(alignment: Alignment, ignore_punct: bool) -> dict[str, Any]:
    """For each kind of decision that has confidences, over the words that match a gold word."""
    found: dict[str, list[tuple[float, bool, int]]] = {name: [] for name in CONFIDENCE_KEYS}
    for g, s in alignment.pairs:
        gold, word = alignment.gold.words[g], alignment.system.words[s]
        right = {}
        # The tag's confidence is for `token.tag_`, or for `token.pos_` where there is no other.
        column = "upos" if word.xpos == BLANK else "xpos"
        if gold.get(column) != BLANK:
            right["tag"] = gold.get(column) == word.get(column)
        if is_attached(gold, ignore_punct):
            right["head"] = alignment.same_head(g, s)
            right["dep"] = relation(gold) == relation(word)
        values = word.misc_values()
        for name, is_right in right.items():
            if (value := _number(values.get(CONFIDENCE_KEYS[name], ""))) is not None:
                found[name].append((value, is_right, g))
    return {name: _summary(words) for name, words in found.items() if len(words) >= _BINS}


def _number(text: str) -> float | None:
    try:
        return float(text) if 0 <= float(text) <= 1 else None
    except ValueError:
        return None


def _summary(words: list[tuple[float, bool, int]]) -> Row:
    pairs = (word[:2] for word in words)
    table = 100 * np.array(sorted(pairs, key=lambda pair: pair[0]), dtype=np.float64)
    bins = np.array([part.mean(axis=0) for part in np.array_split(table, _BINS)])

    def surest(share: int) -> float:
        return round(float(table[-max(1, len(table) * share // 100) :, 1].mean()), 2)

    cells = {
        "words": len(table),
        "accuracy": surest(100),
        "mean_confidence": round(float(table[:, 0].mean()), 2),
        "calibration_error": round(float(np.abs(bins[:, 0] - bins[:, 1]).mean()), 2),
        "accuracy_of_surest_70": surest(70),
        "reliability": [{"confidence": c, "accuracy": a} for c, a in bins.round(2).tolist()],
        "by_coverage": [
            {"coverage": share, "accuracy": surest(share)} for share in range(5, 101, 5)
        ],
    }
    wrong = [(value, g) for value, is_right, g in words if not is_right]
    sure = Cases(f"wrong, yet over {_SURE:.0%} sure", [g for value, g in wrong if value > _SURE])
    return RowWithCases(cells, sure, otherwise=Cases("wrong", [g for _, g in wrong]))
