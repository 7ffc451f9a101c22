"""Lemmas without a network: a few candidates for each word, ranked by weighted evidence.

The evidence is what a treebank and a dictionary say. Its weights are fitted for each language, on
words that the treebank's other sentences are asked about, since dictionaries differ in quality.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import log

import numpy as np
from numpy.typing import NDArray

from .affixes import KEEP, Affixes, apply, changes
from .casing import CASINGS, as_in_word
from .dictionary import Dictionary
from .word import TaggedWord

Counts = Mapping[tuple[TaggedWord, str], int]

# In the order of `Ranker.evidence`. A language with few words stays near these.
USUAL_WEIGHTS = (0.5, 0.3, 0.5, 0.3, 3, 3, 1, 1.5, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0.5)
_CLASSES = ("NOUN", "VERB", "ADJ", "PROPN")
_END_LETTERS, _START_LETTERS, _LEMMA_END_LETTERS = 7, 3, 2
_ENDS_TRIED, _STARTS_TRIED = 5, 2
_AS_IN_WORD = CASINGS.index(as_in_word)
_FLOOR = 1e-3
_LONGEST_WORD = 60
_FITTING_STEPS, _PULL_TO_USUAL = 12, 1.5
_STEP_SHARES = (1, 0.5, 0.2, 0.05, 0.01, 0.001, 0)


class Ranker:
    def __init__(
        self, counts: Counts, dictionary: Dictionary, weights: Sequence[float] = USUAL_WEIGHTS
    ) -> None:
        self._dictionary, self._weights = dictionary, np.array(weights)
        self._seen: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._casings: defaultdict[tuple[str, ...], Counter[int]] = defaultdict(Counter)
        self._spellings: dict[tuple[str, str], str] = {}
        distinct = set()
        for (word, lemma), count in counts.items():
            form, letters = _lower(word.form), _lower(lemma)
            for context in _contexts(word):
                self._seen[context][letters] += count
            if len(form) <= _LONGEST_WORD:
                distinct.add((form, word.word_class, word.fine_tag, letters))
            fits = [i for i in range(len(CASINGS)) if _cased(i, word.form, letters) == lemma]
            for context in _case_contexts(word, letters):
                self._casings[context].update(fits)
            if not fits:
                self._spellings[word.form, letters] = lemma
        edits = [(f, c, tag, *changes(f, lemma)) for f, c, tag, lemma in sorted(distinct)]
        self._ends = Affixes([(f, c, end) for f, c, _, _, end in edits], _END_LETTERS, True)
        self._fine_ends = Affixes([(f, c + t, e) for f, c, t, _, e in edits], _END_LETTERS, True)
        self._starts = Affixes([(f, c, s) for f, c, _, s, _ in edits], _START_LETTERS, False)
        self._lemmas = {(word_class, lemma) for _, word_class, _, lemma in distinct}
        self._lemma_ends = Counter((c, lemma[-_LEMMA_END_LETTERS:]) for c, lemma in self._lemmas)

    def lemma(self, word: TaggedWord) -> str:
        if len(word.form) > _LONGEST_WORD:
            return word.form
        candidates, evidence = self.evidence(word)
        return self._with_case(word, candidates[int((evidence @ self._weights).argmax())])

    def evidence(self, word: TaggedWord) -> tuple[list[str], NDArray[np.float64]]:
        """The candidates in lower case, and a row for each."""
        form, word_class = _lower(word.form), word.word_class
        ends = self._ends.shares(form, word_class)
        fine_ends = self._fine_ends.shares(form, word_class + word.fine_tag)
        starts = self._starts.shares(form, word_class)
        likely = {end: ends.get(end, 0) + fine_ends.get(end, 0) for end in ends | fine_ends}
        guesses = [
            apply(form, start, end)
            for start in nlargest(_STARTS_TRIED, starts, starts.__getitem__) or [KEEP]
            for end in nlargest(_ENDS_TRIED, likely, likely.__getitem__)
        ]
        seen = [self._seen.get(context, Counter()) for context in _contexts(word)]
        entry = self._dictionary.entry(form, word_class, word_class == "PROPN")
        candidates = list(dict.fromkeys(filter(None, [form, *seen[-1], entry, *guesses])))
        rows = []
        for lemma in candidates:
            start, end = changes(form, lemma)
            own_entry = self._dictionary.entry(lemma, word_class, word_class == "PROPN")
            shares = fine_ends.get(end, 0), ends.get(end, 0), starts.get(start, 0)
            rows.append(
                [
                    *(log(share + _FLOOR) for share in shares),
                    log(1 + self._lemma_ends[word_class, lemma[-_LEMMA_END_LETTERS:]]),
                    *(found[lemma] / (found.total() + 0.5) for found in seen),
                    (word_class, lemma) in self._lemmas,
                    lemma == form,
                    lemma == entry,
                    lemma == entry == form,
                    *(lemma == entry and word_class == name for name in _CLASSES),
                    own_entry == lemma,
                    own_entry not in (None, lemma),
                    own_entry is not None and own_entry == entry,
                ]
            )
        return candidates, np.array(rows, dtype=np.float64)

    def _with_case(self, word: TaggedWord, letters: str) -> str:
        if spelling := self._spellings.get((word.form, letters)):
            return spelling
        for context in _case_contexts(word, letters):
            if votes := self._casings.get(context):
                return _cased(max(sorted(votes), key=votes.__getitem__), word.form, letters)
        return _cased(_AS_IN_WORD if word.word_class in ("PROPN", "X") else 0, word.form, letters)


def fit_weights(trials: Sequence[tuple[Ranker, Counts]]) -> list[float]:
    """The likeliest weights for rankers and words that they haven't seen."""
    tables = []
    for ranker, counts in trials:
        for word, lemma in counts:
            candidates, evidence = ranker.evidence(word)
            if _lower(lemma) in candidates and len(candidates) > 1:
                tables.append(evidence - evidence[candidates.index(_lower(lemma))])
    return likeliest_weights(tables).round(2).tolist()


def likeliest_weights(tables: Sequence[NDArray[np.float64]]) -> NDArray[np.float64]:
    """By Newton's method. A table has each candidate's evidence, less that of the right one."""
    weights = usual = np.array(USUAL_WEIGHTS, dtype=np.float64)
    if not tables:
        return weights
    sizes = [len(table) for table in tables]
    rows, starts = np.concatenate(tables), np.cumsum(sizes) - sizes

    def loss(weights: NDArray[np.float64]) -> float:
        surprise = np.logaddexp.reduceat(rows @ weights, starts).sum()
        return surprise + _PULL_TO_USUAL / 2 * np.square(weights - usual).sum()

    for _ in range(_FITTING_STEPS):
        scores = rows @ weights
        shares = np.exp(scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes))
        means = np.add.reduceat(rows * shares[:, None], starts)
        gradient = means.sum(axis=0) + _PULL_TO_USUAL * (weights - usual)
        curvature = (rows.T * shares) @ rows - means.T @ means + _PULL_TO_USUAL * np.eye(len(usual))
        step = np.linalg.solve(curvature, gradient)
        # While the weights are far off, a whole step can overshoot, and never come back.
        weights = min((weights - share * step for share in _STEP_SHARES), key=loss)
    return weights


def _lower(text: str) -> str:
    """Python makes two characters of Turkish İ."""
    return text.replace("İ", "i").lower()


def _cased(casing: int, form: str, letters: str) -> str:
    lemma = CASINGS[casing](form.replace("İ", "I"), letters)
    return "İ" + lemma[1:] if form.startswith("İ") and lemma.startswith("I") else lemma


def _contexts(word: TaggedWord) -> list[tuple[str, ...]]:
    form = _lower(word.form)
    return [(form, word.word_class, word.fine_tag), (form, word.word_class), (form,)]


def _case_contexts(word: TaggedWord, letters: str) -> list[tuple[str, ...]]:
    form = word.form
    shape = "Xx" if form.istitle() else "X" if form.isupper() else "x" if form.islower() else ""
    return [(word.word_class, shape, letters), (word.word_class, shape)]
