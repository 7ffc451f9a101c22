"""Guessing a lemma without a network: by how often each change of a start or an end gives it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from heapq import nlargest
from os.path import commonprefix

from .treebank import Counts
from .word import LONGEST_WORD, TaggedWord, lower

Change = tuple[str, str]  # the letters to cut, and those to add
KEEP: Change = ("", "")
# A stem that doesn't open the word must be so much longer than what does.
_CLEAR_LEAD = 2
# How many words a shorter context counts for, beside those of a longer one.
_PRIOR_WORDS = 2
_NEGLIGIBLE = 1e-3
_END_LETTERS, _START_LETTERS = 7, 3
_ENDS_TRIED, _STARTS_TRIED = 5, 2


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
    def __init__(self, counts: Counts) -> None:
        distinct = {(lower(w.form), w.word_class, w.fine_tag, lower(lemma)) for w, lemma in counts}
        edits = [
            (form, word_class, tag, *changes(form, lemma))
            for form, word_class, tag, lemma in sorted(distinct)
            if len(form) <= LONGEST_WORD
        ]
        self._ends = _Edge([(f, c, end) for f, c, _, _, end in edits], _END_LETTERS, True)
        self._fine_ends = _Edge([(f, c + t, end) for f, c, t, _, end in edits], _END_LETTERS, True)
        self._starts = _Edge([(f, c, start) for f, c, _, start, _ in edits], _START_LETTERS, False)

    def shares(
        self, word: TaggedWord, lemmas: Iterable[str], guessing: bool
    ) -> dict[str, tuple[float, float, float]]:
        """How usual each lemma's end is for the fine tag and for the class, and its start.

        With `guessing`, the results of the commonest changes are added to the lemmas.
        """
        form, word_class = lower(word.form), word.word_class
        ends, starts = self._ends.shares(form, word_class), self._starts.shares(form, word_class)
        fine_ends = self._fine_ends.shares(form, word_class + word.fine_tag)
        likely = {end: ends.get(end, 0) + fine_ends.get(end, 0) for end in ends | fine_ends}
        guesses = [
            apply(form, start, end)
            for start in nlargest(_STARTS_TRIED, starts, starts.__getitem__) or [KEEP]
            for end in nlargest(_ENDS_TRIED * guessing, likely, likely.__getitem__)
        ]
        edits = {lemma: changes(form, lemma) for lemma in [*lemmas, *guesses] if lemma}
        return {
            lemma: (fine_ends.get(end, 0), ends.get(end, 0), starts.get(start, 0))
            for lemma, (start, end) in edits.items()
        }


class _Edge:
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
