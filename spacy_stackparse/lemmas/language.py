"""One language's share of a lemmatizer that has no network."""

import lzma
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import srsly

from .dictionary import Dictionary
from .ranking import USUAL_WEIGHTS, Counts, Ranker, fit_weights
from .word import TaggedWord, difference

_FOLDS = 5
# More words than these tell no more about so few weights.
_ENOUGH_TRIED = 2000
_COMMONEST = 200


@dataclass
class LanguageLemmas:
    counts: Counter[tuple[TaggedWord, str]] = field(default_factory=Counter)
    weights: list[float] = field(default_factory=lambda: list(USUAL_WEIGHTS))

    @classmethod
    def learn(cls, docs: Sequence[Counts], dictionary: Dictionary) -> "LanguageLemmas":
        """The folds are runs of Docs, since neighbours share their rare words."""
        folds: list[Counter] = [Counter() for _ in range(_FOLDS)]
        for i, counts in enumerate(docs):
            folds[i * _FOLDS // len(docs)].update(counts)
        whole = sum(folds, Counter())
        trials: list[tuple[Ranker, Counts]] = []
        for fold in folds:
            if sum(len(tried) for _, tried in trials) < _ENOUGH_TRIED:
                trials.append((Ranker(whole - fold, dictionary), fold))
        return cls(whole, fit_weights(trials))

    def overrule(self, counts: Counts) -> list[str]:
        """Put these words' lemmas in place of those that they had. Gives the new lemmas."""
        known = {lemma for _, lemma in self.counts}
        given = {(word.form.lower(), word.word_class) for word, _ in counts}
        for word, lemma in list(self.counts):
            if (word.form.lower(), word.word_class) in given:
                del self.counts[word, lemma]
        self.counts.update(counts)
        return sorted({lemma for _, lemma in counts} - known)

    def commonest_words(self) -> dict[str, float]:
        """With their shares of running text. They tell the language of a text."""
        forms: Counter[str] = Counter()
        for (word, _), count in self.counts.items():
            forms[word.form.lower()] += count * word.form.isalpha()
        total = forms.total()
        return {form: round(n / total, 5) for form, n in forms.most_common(_COMMONEST) if n}

    def to_bytes(self) -> bytes:
        """In columns, and each lemma as a change of its form: that compresses to a third."""
        rows = []
        for (word, lemma), count in sorted(self.counts.items()):
            cut, added = difference(word.form, lemma)
            rows.append((*word, len(cut), added, count))
        saved = {"columns": list(zip(*rows, strict=True)), "weights": self.weights}
        return lzma.compress(srsly.msgpack_dumps(saved))

    @classmethod
    def from_bytes(cls, data: bytes) -> "LanguageLemmas":
        saved = srsly.msgpack_loads(lzma.decompress(data))
        counts = {
            (TaggedWord(form, word_class, tag), form[: len(form) - cut] + added): count
            for form, word_class, tag, cut, added, count in zip(*saved["columns"], strict=True)
        }
        return cls(Counter(counts), list(saved["weights"]))
