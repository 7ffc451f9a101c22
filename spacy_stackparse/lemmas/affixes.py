"""How often each change of a word's start or end gives the lemma, by its letters and tags."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from os.path import commonprefix

Change = tuple[str, str]  # the letters to cut, and those to add
KEEP: Change = ("", "")
# A stem that doesn't open the word must be so much longer than what does.
_CLEAR_LEAD = 2
# How many words a shorter context counts for, beside those of a longer one.
_PRIOR_WORDS = 2
_NEGLIGIBLE = 1e-3


def changes(form: str, lemma: str) -> tuple[Change, Change]:
    """Those of the start and of the end, as in Welsh *gathod* and *cath*."""
    start = lemma_start = 0
    size = len(commonprefix([form, lemma]))
    if size + _CLEAR_LEAD <= min(len(form), len(lemma)):
        match = SequenceMatcher(None, form, lemma, autojunk=False).find_longest_match()
        if match.size >= size + _CLEAR_LEAD:
            start, lemma_start, size = match
    return (form[:start], lemma[:lemma_start]), (form[start + size :], lemma[lemma_start + size :])


def apply(form: str, start: Change, end: Change) -> str | None:
    stem = form[len(start[0]) : len(form) - len(end[0])]
    return start[1] + stem + end[1] if stem or len(form) == len(end[0]) else None


class Affixes:
    """The changes at one edge of words, counted by a tag and up to `reach` letters of that edge."""

    def __init__(self, words: Sequence[tuple[str, str, Change]], reach: int, at_end: bool) -> None:
        self._reach, self._at_end = reach, at_end
        self._counts: defaultdict[tuple[str, str], Counter[Change]] = defaultdict(Counter)
        for form, tag, change in words:
            # Fewer letters than the change cuts would offer it to words that it doesn't fit.
            for edge in self._edges(form)[len(change[0]) :]:
                self._counts[tag, edge][change] += 1
        self._totals: Counter[tuple[str, str]] = Counter()
        for form, tag, _ in words:
            self._totals.update((tag, edge) for edge in self._edges(form))

    def shares(self, form: str, tag: str) -> dict[Change, float]:
        """Each longer edge that was seen refines the shares of the shorter."""
        shares: dict[Change, float] = {}
        for edge in self._edges(form):
            if not (total := self._totals[tag, edge]):
                break
            scale = 1 / (total + _PRIOR_WORDS)
            shares = {c: s * _PRIOR_WORDS * scale for c, s in shares.items() if s > _NEGLIGIBLE}
            for change, count in self._counts.get((tag, edge), {}).items():
                shares[change] = shares.get(change, 0) + count * scale
        return shares

    def _edges(self, form: str) -> list[str]:
        sizes = range(min(self._reach, len(form)) + 1)
        return [form[len(form) - n :] if self._at_end else form[:n] for n in sizes]
