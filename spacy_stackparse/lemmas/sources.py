"""The lemmas that a treebank and a dictionary offer for a word, and how far to trust them."""

from collections import Counter, defaultdict

from ..ml.spelling import normalise
from .dictionary import Dictionary
from .treebank import Treebank
from .typos import intended_spellings, unstretched
from .word import NAME, TaggedWord, lower

# These sources are slow, so they are asked only about words for which they have this much trust.
_NEEDED_TRUST = {"compound": 0.8, "typo": 0.5}
# How many words a word class's rate counts for, beside those of a narrower context.
_PRIOR_WORDS = 2
# A narrower context's rate also leans to the class's by this much, since taggers confuse tags.
_TAGGER_ERRORS = 0.1
_NOUNS = ("NOUN", NAME, "X", "SYM", "")


class Sources:
    """All lemmas are in lower case."""

    def __init__(self, treebank: Treebank, dictionary: Dictionary) -> None:
        self.treebank, self.dictionary = treebank, dictionary
        self._by_form: dict[str, list[tuple[TaggedWord, str, int]]] = {}
        # By class and lemma, how often it is written in each case.
        self.lemmas: dict[tuple[str, str], dict[str, int]] = {}
        for (word, lemma), count in treebank.counts.items():
            form, letters = lower(word.form), lower(lemma)
            self._by_form.setdefault(form, []).append((word, letters, count))
            spellings = self.lemmas.setdefault((word.word_class, letters), {})
            spellings[lemma] = spellings.get(lemma, 0) + count
        capitals = Counter(
            (word_class, lemma[:1].isupper())
            for (word_class, _), spellings in self.lemmas.items()
            for lemma in spellings
        )
        # The word classes whose lemmas mostly have a capital, as German nouns do.
        self.capitalised = {c for c, _ in capitals if capitals[c, True] > capitals[c, False]}
        titles = Counter(
            (word.word_class, lemma[:1].isupper())
            for word, lemma in treebank.counts
            if word.form.istitle()
        )
        # Those whose lemmas hardly ever keep the word's capital, as verbs don't.
        self.uncapitalised = {c for c, _ in titles if 20 * titles[c, True] < titles[c, False]}

    def seen(self, word: TaggedWord) -> list[dict[str, int]]:
        """How often the form had each lemma: with the same fine tag, the same class, and at all."""
        found: list[dict[str, int]] = [{}, {}, {}]
        pairs = self._by_form.get(lower(word.form)) or self._by_form.get(
            lower(normalise(word.form))
        )
        for other, letters, count in pairs or ():
            narrowest = (
                2 if other.word_class != word.word_class else other.fine_tag != word.fine_tag
            )
            for counts in found[narrowest:]:
                counts[letters] = counts.get(letters, 0) + count
        return found

    def entry(self, letters: str, word_class: str) -> str | None:
        is_capitalised = word_class == NAME or word_class in self.capitalised
        entry = self.dictionary.entry(letters, word_class, is_capitalised)
        # The dictionary spells out abbreviations, as if "OG" could only be "oganesson".
        is_spelled_out = entry and len(entry) >= 2 * len(letters) and word_class in _NOUNS
        return letters if is_spelled_out and letters.isascii() and letters.isalpha() else entry

    def uses(self, lemma: str, word_class: str) -> int:
        return sum(self.lemmas.get((word_class, lemma), {}).values())

    def offers(self, word: TaggedWord, ask_all: bool = False) -> dict[str, str | None]:
        """By source. Only a word that the dictionary lacks is taken for a compound or a typo."""
        form, word_class = lower(word.form), word.word_class
        offers = {"form": form, "entry": self.entry(form, word_class)}
        for source, ask in ("compound", self._by_last_part), ("typo", self._corrected):
            is_trusted = ask_all or self.trust(source, word_class) > _NEEDED_TRUST[source]
            offers[source] = ask(word) if is_trusted and not offers["entry"] else None
        return offers

    def trust(self, source: str, word_class: str, context: str = "") -> float:
        """How often the source is right. A context is a fine tag, or ">" and its last letter."""
        key, rates = f"{source} {word_class} ", self.treebank.trust
        return rates.get(key + context, rates.get(key, 0.5))

    def measure_trust(self) -> dict[str, float]:
        """Over the treebank's distinct words, since it is the rare ones that need it."""
        answers: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
        counts = self.treebank.counts
        for word, lemma in {(w._replace(form=lower(w.form)), lower(lemma)) for w, lemma in counts}:
            if not any(map(str.isalpha, word.form)):
                continue
            for source, offer in self.offers(word, ask_all=True).items():
                if offer and (source, offer) != ("entry", word.form):
                    contexts = {"form": [word.fine_tag], "entry": [word.fine_tag, f">{offer[-1]}"]}
                    for context in {"", *contexts.get(source, ())}:
                        answers[f"{source} {word.word_class} ", context].append(offer == lemma)
        trust: dict[str, float] = {}
        for (key, context), right in sorted(answers.items()):
            weight = _PRIOR_WORDS + _TAGGER_ERRORS * len(right) * bool(context)
            share = (sum(right) + weight * trust.get(key, 0.5)) / (len(right) + weight)
            trust[key + context] = round(share, 2)
        return trust

    def _by_last_part(self, word: TaggedWord) -> str | None:
        is_capitalised = word.word_class in self.capitalised
        return self.dictionary.compound_entry(lower(word.form), word.word_class, is_capitalised)

    def _corrected(self, word: TaggedWord) -> str | None:
        """The lemma of the one known word that this may be a misspelling of."""
        if word.word_class == NAME:
            return None
        forms = unstretched(lower(word.form)) or intended_spellings(word.form)
        lemmas = {
            max(seen, key=seen.__getitem__)
            for form in self._by_form.keys() & forms
            if (seen := self.seen(word._replace(form=form))[1]) and self.dictionary.exactly(form)
        }
        return lemmas.pop() if len(lemmas) == 1 else None
