"""Which of the training languages a text is in, if its commonest words make that plain."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from .linear import ANY_LANGUAGE

# Scripts without spaces are read a character at a time.
_UNIT = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W\d_\u0e00-\u0e7f\u3040-\u9fff]+")
_COMMON_UNITS = 300
_RARE = 2e-5
# A related language shares some of the common words, but not so many.
_LEAST_COVERAGE = 0.6
# In log odds, over the second language.
_LEAST_LEAD = 3.0

# For each language, the shares of its commonest units.
Profiles = dict[str, dict[str, float]]


def profile_of(text: str) -> dict[str, float]:
    counts = Counter(_UNIT.findall(text.lower()))
    total = counts.total()
    return {unit: round(n / total, 6) for unit, n in counts.most_common(_COMMON_UNITS)}


class Guesser:
    def __init__(self, profiles: Mapping[str, Mapping[str, float]]) -> None:
        self._usual = {language: sum(shares.values()) for language, shares in profiles.items()}
        self._evidence: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
        for language, shares in profiles.items():
            for unit, share in shares.items():
                self._evidence[unit].append((language, math.log1p(share / _RARE)))

    def __call__(self, text: str) -> str:
        units = Counter(_UNIT.findall(text.lower()))
        odds: defaultdict[str, float] = defaultdict(float)
        covered: Counter[str] = Counter()
        for unit, count in units.items():
            for language, weight in self._evidence.get(unit, ()):
                # A repeated word says little more than it did the first time.
                odds[language] += weight * math.sqrt(count)
                covered[language] += count
        if not odds:
            return ANY_LANGUAGE
        best = max(odds, key=odds.__getitem__)
        lead = odds.pop(best) - max(odds.values(), default=0.0)
        is_covered = covered[best] >= max(2, _LEAST_COVERAGE * self._usual[best] * units.total())
        return best if is_covered and lead >= _LEAST_LEAD else ANY_LANGUAGE
