"""Giving a lower-case lemma its case: as a network chooses, or else as the treebank mostly does."""

from collections import Counter, defaultdict
from collections.abc import Callable
from os.path import commonprefix

from .sources import Sources
from .treebank import OFTEN, Counts
from .word import NAME, TaggedWord, lower

# The classes whose words in capitals are more often acronyms than shouted.
ACRONYM_CLASSES = ("NOUN", "X", "")
_LONGEST_ACRONYM = 4
_MOSTLY = 0.9


def is_shouted(form: str) -> bool:
    return len(form) > _LONGEST_ACRONYM and form.isupper()


def as_in_word(form: str, lemma: str) -> str:
    shared = len(commonprefix([form.lower(), lemma])) if len(form.lower()) == len(form) else 0
    rest = lemma[shared:]
    return form[:shared] + (rest.upper() if shared > 1 and form.isupper() else rest)


# The network scores them in this order.
CASINGS: tuple[Callable[[str, str], str], ...] = (
    lambda form, lemma: lemma,
    as_in_word,
    lambda form, lemma: lemma.capitalize(),
    lambda form, lemma: lemma.upper(),
)
# Added to the network's scores, which are too ready to change the case of a rare word.
CASING_BIAS = (0.0, 1.0, -1.0, -1.0)


def sure_case(word: TaggedWord, letters: str, sources: Sources) -> str | None:
    """The lemma in its case, unless that depends on the context."""
    form, word_class = word.form, word.word_class
    if _is_unknown_name(word, letters, sources):
        return letters
    if word_class in sources.capitalised:
        return letters.capitalize() if form.istitle() and form.isalpha() else None
    is_plain = word_class in sources.uncapitalised and word_class not in ACRONYM_CLASSES
    if form != lower(form) and not (is_plain and form.istitle()):
        return None
    spellings = sources.lemmas.get((word_class, letters), {letters: 1})
    usual = max(spellings, key=spellings.__getitem__)
    if usual == letters:
        return letters
    return usual if spellings[usual] > _MOSTLY * sum(spellings.values()) >= OFTEN else None


def networks_case(word: TaggedWord, letters: str, casing: int, sources: Sources) -> str:
    """The network's choice, except that names and acronyms keep their capitals."""
    form, dictionary = word.form, sources.dictionary
    cased, kept = CASINGS[casing](form, letters), as_in_word(form, letters)
    if _is_unknown_name(word, letters, sources):
        return letters
    if form[0].isupper() and kept[0].islower() and word.word_class in sources.capitalised:
        # The first letter has changed, as from "Äpfel" to "Apfel".
        return kept[0].upper() + kept[1:] if cased.islower() else cased
    if form.istitle() and word.word_class in sources.uncapitalised and dictionary.exactly(letters):
        # In a headline every word looks like a name, but a noun that isn't inflected may be one.
        if word.word_class not in ACRONYM_CLASSES or letters != lower(form):
            return letters
    if cased == kept or form.islower():
        return cased
    if word.word_class == NAME:
        return cased if is_shouted(form) and cased.istitle() else kept
    if word.word_class in ACRONYM_CLASSES and form[1:] != form[1:].lower() and kept.isalnum():
        if dictionary.exactly(kept) == kept or not sources.entry(letters, word.word_class):
            return kept
    return cased


def _is_unknown_name(word: TaggedWord, letters: str, sources: Sources) -> bool:
    """One in lower case, such as "ios", whose capitals could only be guessed."""
    return word.word_class == NAME and word.form.islower() and (NAME, letters) not in sources.lemmas


class UsualCase:
    def __init__(self, counts: Counts) -> None:
        self._votes: defaultdict[tuple[str, ...], Counter[int]] = defaultdict(Counter)
        self._spellings: dict[tuple[str, str], str] = {}
        for word, lemma in counts:
            letters = lower(lemma)
            fits = [i for i in range(len(CASINGS)) if _cased(i, word.form, letters) == lemma]
            for context in _contexts(word, letters):
                self._votes[context].update(fits)
            if not fits:
                self._spellings[word.form, letters] = lemma

    def of(self, word: TaggedWord, letters: str) -> str:
        if spelling := self._spellings.get((word.form, letters)):
            return spelling
        for context in _contexts(word, letters):
            if votes := self._votes.get(context):
                return _cased(max(sorted(votes), key=votes.__getitem__), word.form, letters)
        casing = CASINGS.index(as_in_word) if word.word_class in (NAME, "X") else 0
        return _cased(casing, word.form, letters)


def _cased(casing: int, form: str, letters: str) -> str:
    lemma = CASINGS[casing](form.replace("İ", "I"), letters)
    return "İ" + lemma[1:] if form.startswith("İ") and lemma.startswith("I") else lemma


def _contexts(word: TaggedWord, letters: str) -> list[tuple[str, ...]]:
    form = word.form
    shape = "Xx" if form.istitle() else "X" if form.isupper() else "x" if form.islower() else ""
    return [(word.word_class, shape, letters), (word.word_class, shape)]
