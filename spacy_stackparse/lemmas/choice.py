"""Choosing a word's lemma among those of the treebank, the dictionary and the network."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .casing import CASINGS, as_in_word
from .dictionary import Dictionary
from .treebank import Treebank
from .typos import intended_spellings, unstretched
from .word import TaggedWord

_NAME, _VERBS = "PROPN", ("VERB", "AUX")
# The classes whose words in capitals are more often acronyms than shouted.
_ACRONYM_CLASSES = ("NOUN", "X", "")
_LONGEST_ACRONYM = 4
_LINK = re.compile(r"://|^www\.|\w\.[a-z]{2,3}/")
# A name whose tags are inflected more rarely than this keeps its form.
_RARELY = 0.1
# The trust at which the dictionary overrules the network. Without tags, only the network knows
# the context, so it takes more.
_TRUSTED, _TRUSTED_WITHOUT_TAGS = 0.6, 0.95
_COMPOUNDS_TRUSTED = 0.8
# How many of the network's guesses are searched for a real word.
_SEARCHED = 8


class Guesses(NamedTuple):
    """What the network proposes, in lower case."""

    best: str | None  # None if its best edit tree doesn't fit the word
    casing: int
    # The results of so many best trees, where they fit. Dearer than `best`, so asked for if needed.
    ranked: Callable[[int], Iterable[str]]


@dataclass
class Chooser:
    treebank: Treebank
    dictionary: Dictionary
    top_k: int

    def lemma(self, word: TaggedWord, guesses: Guesses) -> str:
        lower, seen = word.form.lower(), self.treebank.lemmas_of(word)
        if _LINK.search(lower):
            return word.form
        if self._is_bare_name(word):
            return self._with_case(word, lower, guesses)
        if not seen and self._is_acronym(word):
            return word.form
        if not seen and self._is_plural_surname(word):
            return word.form
        fitting = self._fitting(word, seen, guesses.best)
        letters = fitting[0].lower() if fitting else self._unseen(word, guesses)
        cased = self._with_case(word, self._with_double_s(word, letters), guesses)
        has_inner_capital = word.form[1:] != lower[1:]
        is_seen_acronym = has_inner_capital and word.form in fitting and cased not in fitting
        return word.form if is_seen_acronym else cased

    def _is_bare_name(self, word: TaggedWord) -> bool:
        is_name = word.word_class == _NAME and word.form[0].isupper() and word.form[-1].isalpha()
        return is_name and self.treebank.habits_of(word).inflection_rate(word.fine_tag) < _RARELY

    def _is_plural_surname(self, word: TaggedWord) -> bool:
        """The dictionary has true plurals, such as "Americans", with their capital."""
        is_plural_name = word.word_class == _NAME and "Number=Plur" in word.fine_tag
        is_unlisted = self.dictionary.language and not self.dictionary.exactly(word.form)
        return bool(is_plural_name and word.form.istitle() and is_unlisted)

    def _is_acronym(self, word: TaggedWord) -> bool:
        may_be = word.word_class in _ACRONYM_CLASSES and len(word.form) > 1 and word.form.isupper()
        return may_be and self.dictionary.exactly(word.form) == word.form

    def _fitting(self, word: TaggedWord, seen: list[str], best: str | None) -> list[str]:
        """The treebank's spellings of the network's guess, or else of its commonest lemma."""
        is_bare = best == word.form.lower()
        is_inflected = self.treebank.habits_of(word).inflection_rate(word.fine_tag) > 1 - _RARELY
        fitting = [lemma for lemma in seen if lemma.lower() == best]
        if (fitting and not (is_bare and is_inflected)) or (is_bare and not word.word_class):
            return fitting
        return [lemma for lemma in seen if lemma.lower() == seen[0].lower()]

    def _unseen(self, word: TaggedWord, guesses: Guesses) -> str:
        lower, best, habits = word.form.lower(), guesses.best, self.treebank.habits_of(word)
        # Marks that the word lacks are the treebank's own, as between the parts of a compound.
        has_marks = best and any(not char.isalpha() and char not in lower for char in best)
        if has_marks or not any(map(str.isalpha, lower)):
            return self._guess(word, guesses)
        # Swiss German writes "Strasse", which the dictionary takes for a plural of "Strass".
        if habits.capitalised and "ss" in lower[:-1]:
            if self.dictionary.has_lemma(lower.replace("ss", "ß"), capitalised=True):
                return lower
        query = lower, word.word_class, habits.capitalised
        entry = self.dictionary.entry(*query)
        if not entry and best and best != lower and self._is_real(best, word):
            return best
        if not entry and (corrected := self._corrected(word)):
            return corrected
        if not entry and habits.compounds > _COMPOUNDS_TRUSTED:
            entry = self.dictionary.compound_entry(*query)
        if entry:
            return self._weigh(word, entry, guesses)
        if best == lower and habits.inflection_rate(word.fine_tag) < 0.5:
            return lower
        real = self._first_real(word, guesses.ranked(self.top_k))
        # No edit of its ending gives the lemma of a contraction such as "hab's".
        return real or (
            lower
            if "'" in lower[1:-1] and word.word_class in _VERBS
            else self._guess(word, guesses)
        )

    def _weigh(self, word: TaggedWord, entry: str, guesses: Guesses) -> str:
        """The dictionary's entry against the network's guesses."""
        lower, best, habits = word.form.lower(), guesses.best, self.treebank.habits_of(word)
        if entry == best and habits.allows(entry):
            return entry
        if entry != lower:
            # The dictionary takes "Quelle" for a form of "Quell", but "Quellen" shows it's a lemma.
            looks_bare = best == lower and habits.inflection_rate(word.fine_tag) < 0.5
            if looks_bare and self._has_inflections(lower, word):
                return lower
            if self.dictionary.correction(lower, word.word_class) and not word.form.isupper():
                return entry
            needed = _TRUSTED if word.word_class else _TRUSTED_WITHOUT_TAGS
            if lower[0].isalpha() and habits.trust(word, entry) > needed:
                return entry
            if best and best != lower and habits.allows(best):
                if self.dictionary.entry(best, word.word_class, habits.capitalised):
                    return best
        found = self._first_real(word, guesses.ranked(_SEARCHED), entry)
        return found or (entry if habits.allows(entry) else lower)

    def _corrected(self, word: TaggedWord) -> str | None:
        """The lemma of the one known word that this may be a misspelling of."""
        if not self.treebank.corrects_typos or word.word_class == _NAME:
            return None
        forms = unstretched(word.form.lower()) or intended_spellings(word.form)
        forms &= self.treebank.lemmas.get(word.word_class, {}).keys()
        lemmas = {
            self.treebank.lemmas_of(word._replace(form=form))[0].lower()
            for form in forms
            if self.dictionary.exactly(form)
        }
        return lemmas.pop() if len(lemmas) == 1 else None

    def _guess(self, word: TaggedWord, guesses: Guesses) -> str:
        return guesses.best or next(iter(guesses.ranked(self.top_k)), word.form.lower())

    def _first_real(self, word: TaggedWord, lemmas: Iterable[str], entry: str = "") -> str | None:
        """The word itself counts as real, if the dictionary knows it."""
        lower, habits = word.form.lower(), self.treebank.habits_of(word)
        for lemma in filter(habits.allows, lemmas):
            if lemma == lower:
                return lower if entry else None
            if lemma == entry or self._is_real(lemma, word):
                return lemma
        return None

    def _is_real(self, lemma: str, word: TaggedWord) -> bool:
        habits = self.treebank.habits_of(word)
        return habits.allows(lemma) and (
            self.treebank.has_lemma(lemma, word.word_class)
            or self.dictionary.has_lemma(lemma, habits.capitalised)
            or self._has_inflections(lemma, word)
        )

    def _has_inflections(self, lemma: str, word: TaggedWord) -> bool:
        habits = self.treebank.habits_of(word)
        return any(
            self.dictionary.entry(lemma + suffix, word.word_class, habits.capitalised) == lemma
            for suffix in habits.suffixes
        )

    def _with_double_s(self, word: TaggedWord, lemma: str) -> str:
        """German wrote "Fluß" but "Flüsse" until 1996, and our sources often still do."""
        is_old = lemma.endswith("ß") and word.form.lower().startswith("ss", len(lemma) - 1)
        return lemma[:-1] + "ss" if is_old and self.treebank.habits_of(word).capitalised else lemma

    def _with_case(self, word: TaggedWord, lemma: str, guesses: Guesses) -> str:
        """The network's choice, except that names and acronyms keep their capitals."""
        form = word.form
        cased, kept = CASINGS[guesses.casing](form, lemma), as_in_word(form, lemma)
        if form[0].isupper() and kept[0].islower() and self.treebank.habits_of(word).capitalised:
            # The first letter has changed, as from "Äpfel" to "Apfel".
            return kept[0].upper() + kept[1:] if cased.islower() else cased
        if cased == kept or form.islower():
            return cased
        if word.word_class == _NAME:
            is_shouted = form.isupper() and len(form) > _LONGEST_ACRONYM and cased.istitle()
            return cased if is_shouted else kept
        if word.word_class in _ACRONYM_CLASSES and form[1:] != form[1:].lower() and kept.isalnum():
            is_listed = self.dictionary.exactly(kept) == kept
            if is_listed or not self.dictionary.entry(lemma, word.word_class, False):
                return kept
        return cased
