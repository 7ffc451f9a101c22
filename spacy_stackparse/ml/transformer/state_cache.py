"""What a frozen transformer made of each sentence, so that training pays for it only once."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from ..network import Array


class StateCache:
    """Once it is full it takes no more: under shuffling, evicting would gain nothing."""

    def __init__(self, megabytes: int) -> None:
        self._limit = megabytes * 1_000_000
        self.clear()

    def clear(self) -> None:
        self._states: dict[tuple, Array] = {}
        self._bytes = 0

    def is_in_use(self, is_train: bool) -> bool:
        """It serves training and its evaluations. A pipeline that only predicts keeps nothing."""
        return self._limit > 0 and (is_train or bool(self._states))

    def states(self, sentences: Iterable[Sequence], read: Callable[[list], Array]) -> Array:
        """A row for each of their words or pieces. `read` gives the same for new ones."""
        keys, fresh = list(map(tuple, sentences)), {}
        if new := [key for key in dict.fromkeys(keys) if key not in self._states]:
            rows = read(new)
            fresh = dict(zip(new, np.split(rows, np.cumsum(list(map(len, new)))[:-1]), strict=True))
            if self._bytes + rows.nbytes <= self._limit:
                self._states |= fresh
                self._bytes += rows.nbytes
        return np.concatenate([fresh[key] if key in fresh else self._states[key] for key in keys])

    def word_states(
        self, forms: list[str], lengths: list[int], read: Callable[[list[str], list[int]], Array]
    ) -> Array:
        """The same, for sentences that are given as their words and lengths."""
        sentences = (forms[a:b] for a, b in pairwise(accumulate(lengths, initial=0)))
        return self.states(sentences, lambda new: read([*chain(*new)], [*map(len, new)]))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_states": {}, "_bytes": 0}
