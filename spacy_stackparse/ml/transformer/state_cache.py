"""What a frozen transformer made of each sentence, so that training pays for it only once."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ..network import Array


class StateCache:
    """Once it is full it takes no more: under shuffling, evicting would gain nothing."""

    def __init__(self, megabytes: int) -> None:
        self._limit = megabytes * 1_000_000
        self.clear()

    def clear(self) -> None:
        self._states: dict[tuple[str, ...], Array] = {}
        self._bytes = 0

    def is_in_use(self, is_train: bool) -> bool:
        """It serves training and its evaluations. A pipeline that only predicts keeps nothing."""
        return self._limit > 0 and (is_train or bool(self._states))

    def states(
        self,
        forms: list[str],
        lengths: Sequence[int],
        read: Callable[[list[str], list[int]], Array],
    ) -> Array:
        """A row for each word. `read` gives the same, for the sentences that are new."""
        sentences = [tuple(forms[a:b]) for a, b in pairwise(accumulate(lengths, initial=0))]
        fresh = {}
        if new := [s for s in dict.fromkeys(sentences) if s not in self._states]:
            sizes = [len(sentence) for sentence in new]
            rows = read([form for sentence in new for form in sentence], sizes)
            fresh = dict(zip(new, np.split(rows, np.cumsum(sizes)[:-1]), strict=True))
            if self._bytes + rows.nbytes <= self._limit:
                self._states |= fresh
                self._bytes += rows.nbytes
        return np.concatenate([fresh[s] if s in fresh else self._states[s] for s in sentences])

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_states": {}, "_bytes": 0}
