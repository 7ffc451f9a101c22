"""Whether most of a sentence has been seen before.

Texts are compared by their runs of letters. So it doesn't matter how they were cut into words and
sentences, whether their script has spaces, or what case, punctuation, numbers and links they have.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..ml.spelling import is_link
from .prose import is_letter

_RUN = 8  # letters
_MIN_SHARE_SEEN = 0.7
# To find a passage, it is enough to index some of its runs.
_INDEXED_EVERY = 4
_PASSAGE = 200  # runs
_CANDIDATES = 3
# Not all that lies between spaces, since a link may stand in a script that has none.
_ASCII_WORD = re.compile("[!-~]+")
_USER_NAME = re.compile(r"@\w+", re.ASCII)
_POWERS = np.cumprod(np.full(_RUN, 0x9E3779B97F4A7C15, dtype=np.uint64))


class SeenTexts:
    """A text is `in` it if one passage, with those before and after it, has most of its letters."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._passages: list[NDArray[np.uint64]] = []
        self._passage_of: dict[int, int] = {}
        self._whole: set[int] = set()
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        runs = _runs(text)
        self._whole.add(hash(runs.tobytes()))
        for start in range(0, len(runs), _PASSAGE):
            passage = runs[start : start + _PASSAGE]
            for run in passage[::_INDEXED_EVERY].tolist():
                self._passage_of.setdefault(run, len(self._passages))
            self._passages.append(passage)

    def __contains__(self, text: str) -> bool:
        if not self._passages:
            return False
        runs = _runs(text)
        if hash(runs.tobytes()) in self._whole:
            return True
        votes = Counter(self._passage_of[run] for run in runs.tolist() if run in self._passage_of)
        for at, _ in votes.most_common(_CANDIDATES):
            seen = np.isin(runs, np.concatenate(self._passages[max(0, at - 1) : at + 2]))
            if (np.convolve(seen, np.ones(_RUN)) > 0).mean() >= _MIN_SHARE_SEEN:
                return True
        return False


def _runs(text: str) -> NDArray[np.uint64]:
    """A hash of each run of letters. A text that is shorter is one run."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    unlinked = _ASCII_WORD.sub(lambda word: "" if is_link(word[0]) else word[0], plain)
    letters = _USER_NAME.sub("", unlinked).translate(_LETTERS) or plain
    codes = np.frombuffer(letters.ljust(_RUN).encode("utf-32-le", "surrogatepass"), "<u4")
    return sliding_window_view(codes, _RUN) @ _POWERS


class _Letters(dict[int, str]):
    """A table for `translate`. A Chinese character or a syllable counts as three letters."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        weight = 3 if unicodedata.east_asian_width(char) == "W" else 1
        self[code] = char * weight if is_letter(char) else ""
        return self[code]


_LETTERS = _Letters()
