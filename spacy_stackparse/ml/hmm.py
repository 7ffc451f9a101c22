"""The trigram HMM of Brants (2000), as Giesbrecht and Evert describe it, built from counts.

NLTK's `TnT` has no place for a second lexicon, and can only be saved by pickling.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

BOUNDARY = ""
_RARE = 10
_LONGEST_SUFFIX = 10
# The weight, in occurrences, of the suffix guess for a known word, and of a shorter suffix.
_GUESS_WEIGHT = 0.3
_SHORTER_SUFFIX_WEIGHT = 4.0
# Tags that are this much less likely than a word's best are not tried.
_BEAM = 1e-3
_CACHED_WORDS = 50_000

TagCounts = dict[str, dict[str, int]]


@dataclass
class Counts:
    words: TagCounts = field(default_factory=dict)
    trigrams: dict[str, int] = field(default_factory=dict)  # tags joined by tabs
    # From automatically tagged text, for the words that `words` lacks.
    lexicon: TagCounts = field(default_factory=dict)

    def add(self, words: Sequence[str], tags: Sequence[str | None]) -> None:
        """One sentence, with None for a missing tag."""
        add_words(self.words, words, tags)
        padded = [BOUNDARY, BOUNDARY, *tags, BOUNDARY]
        for trigram in zip(padded, padded[1:], padded[2:], strict=False):
            if None not in trigram:
                key = "\t".join(trigram)  # type: ignore[arg-type]
                self.trigrams[key] = self.trigrams.get(key, 0) + 1


def add_words(table: TagCounts, words: Sequence[str], tags: Sequence[str | None]) -> None:
    for word, tag in zip(words, tags, strict=True):
        if tag is not None:
            counts = table.setdefault(word, {})
            counts[tag] = counts.get(tag, 0) + 1


class HiddenMarkovModel:
    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self.tags = [BOUNDARY, *sorted({tag for tags in counts.words.values() for tag in tags})]
        self._ids = {tag: i for i, tag in enumerate(self.tags)}
        totals: Counter[str] = Counter()
        # By whether the word is capitalised, and its suffix.
        self._suffixes: defaultdict[tuple[bool, str], Counter[str]] = defaultdict(Counter)
        for word, tags in counts.words.items():
            totals.update(tags)
            if sum(tags.values()) < _RARE:
                for length in range(min(len(word), _LONGEST_SUFFIX) + 1):
                    self._suffixes[word[0].isupper(), word[len(word) - length :]].update(tags)
        self._priors = self._vector(totals) / totals.total()
        self.weights, self._transitions = self._interpolate()
        self._candidates: dict[str, tuple[Any, Any]] = {}

    def tag(self, words: Sequence[str]) -> list[str]:
        """The likeliest tags, by Viterbi's algorithm over pairs of tags."""
        start = np.zeros(1, dtype=np.int64)
        options, pointers, best = [start, start], [], np.zeros((1, 1))
        for tags, emission in [*map(self._emission, words), (start, 0.0)]:
            paths = best[:, :, None] + self._transitions[np.ix_(options[-2], options[-1], tags)]
            pointers.append(paths.argmax(axis=0))
            best = paths.max(axis=0) + emission
            options.append(tags)
        chosen = [0, int(best.argmax())]
        for pointer in reversed(pointers):
            chosen.append(pointer[chosen[-1], chosen[-2]])
        return [self.tags[tags[i]] for tags, i in zip(options, chosen[::-1], strict=True)][2:-1]

    def _interpolate(self) -> tuple[Any, Any]:
        """Deleted interpolation: each trigram votes for the order that best predicts it unseen."""
        trigrams = np.zeros((len(self.tags),) * 3)
        for key, count in self._counts.trigrams.items():
            trigrams[tuple(self._ids[tag] for tag in key.split("\t"))] = count
        orders = [trigrams.sum(axis=(0, 1)), trigrams.sum(axis=0), trigrams]
        contexts = [order.sum(axis=-1, keepdims=True) for order in orders]
        held_out = [(o - 1) / np.maximum(c - 1, 1) for o, c in zip(orders, contexts, strict=True)]
        winners = np.argmax(np.broadcast_arrays(*held_out), axis=0)
        weights = np.bincount(winners.ravel(), trigrams.ravel(), minlength=3) / max(
            trigrams.sum(), 1
        )
        mixed = sum(
            weight * order / np.maximum(context, 1)
            for weight, order, context in zip(weights, orders, contexts, strict=True)
        )
        return weights, np.log(mixed + 1e-12)

    def _emission(self, word: str) -> tuple[Any, Any]:
        """The tags worth trying, with log P(word | tag) up to a constant."""
        if word not in self._candidates:
            if len(self._candidates) >= _CACHED_WORDS:
                self._candidates.clear()
            seen = self._seen(word)
            shares = (seen + _GUESS_WEIGHT * self._guess(word)) / (seen.sum() + _GUESS_WEIGHT)
            tags = np.flatnonzero(shares > _BEAM * shares.max())
            self._candidates[word] = tags, np.log(shares[tags] / self._priors[tags])
        return self._candidates[word]

    def _seen(self, word: str) -> Any:
        tables = self._counts.words, self._counts.lexicon
        for table in tables:
            if word in table:
                return self._vector(table[word])
        # Web text is careless about case, but another casing is weaker evidence.
        for form in (word.lower(), word.capitalize()):
            for table in tables:
                if form in table and (counts := self._vector(table[form])).any():
                    return counts / counts.sum()
        return np.zeros(len(self.tags))

    def _guess(self, word: str) -> Any:
        shares = self._priors
        for length in range(min(len(word), _LONGEST_SUFFIX) + 1):
            tags = self._suffixes.get((word[0].isupper(), word[len(word) - length :]))
            if tags is None:
                break
            total = tags.total() + _SHORTER_SUFFIX_WEIGHT
            shares = (self._vector(tags) + _SHORTER_SUFFIX_WEIGHT * shares) / total
        return shares

    def _vector(self, counts: Mapping[str, int]) -> Any:
        vector = np.zeros(len(self.tags))
        for tag, count in counts.items():
            if tag in self._ids:
                vector[self._ids[tag]] = count
        return vector
