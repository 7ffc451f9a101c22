"""Which of the training languages a text is in, by its commonest words."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ..languages import ANY

# The share of running text that is assumed for a word that a language doesn't list.
_RARE_SHARE = 1e-4
# A text is taken for a language's if it has this part of the usual share of its commonest words.
_LEAST_COVERAGE = 0.55


class Guesser:
    """`profiles` have each language's commonest words, with their shares of running text."""

    def __init__(self, profiles: Mapping[str, Mapping[str, float]]) -> None:
        self._profiles = {language: shares for language, shares in profiles.items() if shares}
        self._evidence: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
        for language, shares in profiles.items():
            for word, share in shares.items():
                self._evidence[word].append((language, math.log(max(share / _RARE_SHARE, 1))))

    def __call__(self, words: Sequence[str]) -> str:
        """`ANY` if the words, which are in lower case, fit no language."""
        counts, odds = Counter(words), dict.fromkeys(self._profiles, 0.0)
        for word, count in counts.items():
            for language, weight in self._evidence.get(word, ()):
                odds[language] += weight * count
        best = max(odds, key=odds.__getitem__, default=ANY)
        shares = self._profiles.get(best, {})
        # One word, such as Hungarian "a", may be the commonest of an unknown language.
        covered = sum(
            min(count, 1 + 2 * shares[word] * len(words))
            for word, count in counts.items()
            if word in shares
        )
        return best if covered > _LEAST_COVERAGE * sum(shares.values()) * len(words) else ANY
