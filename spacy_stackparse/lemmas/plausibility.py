"""Which of the lemmas that affixes make up are words of the language."""

from collections import Counter
from collections.abc import Collection

from .sources import Sources
from .treebank import OFTEN
from .word import TaggedWord, lower

_VERB = "VERB"
_VERBS = (_VERB, "AUX")
# The classes that seldom gain a word. Their short words are too often spelled like a verb's form.
_CLOSED, _SHORT = ("ADV", "PRON", "DET", "ADP", "CCONJ", "SCONJ", "INTJ", "PART"), 3
# The share of a class's words that a dictionary must have, judged on a sample of the treebank's.
_COVERED, _SAMPLE = 0.95, 200
# Verbs' lemmas are infinitives if `_MOST` of them end in letters that each end `_MANY`.
_MOST, _MANY = 0.85, 0.1


class Plausibility:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._coverage: dict[str, tuple[bool, bool]] = {}
        ends = Counter(lemma[-1] for word_class, lemma in sources.lemmas if word_class == _VERB)
        usual = {end: n for end, n in ends.items() if n > _MANY * ends.total()}
        self._infinitive_ends = tuple(usual) if sum(usual.values()) > _MOST * ends.total() else ()

    def choose(self, word: TaggedWord, lemmas: Collection[str]) -> Collection[str]:
        """Where the dictionary covers the class, a lemma that it lacks is hardly a word."""
        sources, form, is_verb = self._sources, lower(word.form), word.word_class in _VERBS
        entry = sources.entry(form, word.word_class)
        has_forms, has_lemmas = self._covers(_VERB if is_verb else word.word_class)
        # New nouns and adjectives are too common for any dictionary, but new verbs are not.
        if not (has_lemmas and (entry or (is_verb and has_forms))):
            return lemmas
        real = [lemma for lemma in lemmas if lemma in (form, entry) or self._is_word(lemma, word)]
        verbs = [lemma for lemma in real if is_verb and self._may_be_verb(lemma, word)]
        if entry not in verbs or entry == form:
            return verbs or real
        # A guess may be another verb by chance, so it must be a commoner one than the entry.
        known = {form, entry, *sources.seen(word)[2]}
        is_rare = not sources.uses(entry, _VERB)
        return [verb for verb in verbs if verb in known or (is_rare and sources.uses(verb, _VERB))]

    def is_mistagged_verb(self, word: TaggedWord) -> bool:
        """Taggers that learned from news take a verb in the first person for an adverb, say."""
        sources = self._sources
        if word.word_class not in _CLOSED or len(word.form) <= _SHORT or sources.seen(word)[2]:
            return False
        entry = sources.entry(lower(word.form), _VERB) or ""
        return entry.endswith(self._infinitive_ends) and sources.uses(entry, _VERB) > 0

    def _is_word(self, lemma: str, word: TaggedWord) -> bool:
        if self._sources.uses(lemma, word.word_class) >= OFTEN:
            return True
        entry = self._sources.entry(lemma, word.word_class)
        # A noun may be listed only as a verb's form, but an infinitive is listed as itself.
        is_infinitive = word.word_class in _VERBS and self._infinitive_ends
        return entry == lemma if is_infinitive else entry is not None

    def _may_be_verb(self, lemma: str, word: TaggedWord) -> bool:
        if not self._infinitive_ends or lemma.endswith(self._infinitive_ends):
            return bool(self._infinitive_ends)
        # Some verbs end otherwise, such as Romanian "hotărî". One that is its form may be a slip.
        return self._sources.uses(lemma, word.word_class) > (lemma == lower(word.form))

    def _covers(self, word_class: str) -> tuple[bool, bool]:
        """Whether the dictionary has the class's forms, and the lemmas of those that it has."""
        if word_class not in self._coverage:
            sources = self._sources
            pairs = {
                (lower(word.form), lower(lemma))
                for word, lemma in sources.treebank.counts
                if word.word_class == word_class and word.form.isalpha()
            }
            sample = sorted(pairs)[:: len(pairs) // _SAMPLE + 1]
            listed = [lemma for form, lemma in sample if sources.entry(form, word_class)]
            both = [lemma for lemma in listed if sources.entry(lemma, word_class)]
            self._coverage[word_class] = (
                len(listed) > _COVERED * len(sample),
                len(both) > _COVERED * len(listed),
            )
        return self._coverage[word_class]
