"""What a lemmatizer remembers of one language's treebank."""

import lzma
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import srsly
from spacy.tokens import Doc

from ..doc import respelled_forms
from ..migrations import upgrade_lemma_table
from .word import TaggedWord, difference, lower, spell

# How often each word has each lemma.
Counts = Counter[tuple[TaggedWord, str]]
# A word that was seen less often than this may have its lemma by an annotator's slip.
OFTEN = 3


@dataclass
class Treebank:
    counts: Counts = field(default_factory=Counter)
    # How often a source's lemma is right, by source, word class and perhaps a narrower context.
    trust: dict[str, float] = field(default_factory=dict)
    weights: list[float] = field(default_factory=list)  # of the evidence, if they were fitted
    tags: list[str] = field(default_factory=list)  # that a user's lexicon may name

    def overrule(self, users: "Treebank") -> list[str]:
        """Add a user's words. One with a new lemma loses its old ones. Gives the new lemmas."""
        old = {(lower(word.form), word.word_class, lemma) for word, lemma in self.counts}
        new = {(lower(word.form), word.word_class, lemma) for word, lemma in users.counts} - old
        changed = {(form, word_class) for form, word_class, _ in new}
        for word, lemma in list(self.counts):
            if (lower(word.form), word.word_class) in changed:
                del self.counts[word, lemma]
        self.counts.update({pair: max(count, OFTEN) for pair, count in users.counts.items()})
        self.trust, self.weights = users.trust | self.trust, self.weights or users.weights
        self.tags = sorted({*self.tags, *users.tags})
        return sorted({lemma for *_, lemma in new} - {lemma for *_, lemma in old})

    def to_bytes(self) -> bytes:
        """In columns, and each lemma as a change of its form: that compresses to a third."""
        rows = []
        for (word, lemma), count in sorted(self.counts.items()):
            cut, added = difference(word.form, lemma)
            rows.append((*word, len(cut), added, count))
        saved = {"trust": self.trust, "weights": self.weights, "tags": self.tags}
        return lzma.compress(srsly.msgpack_dumps(saved | {"columns": [*zip(*rows, strict=True)]}))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Treebank":
        saved = upgrade_lemma_table(lzma.decompress(data))
        counts = {
            (TaggedWord(form, word_class, tag), form[: len(form) - cut] + added): count
            for form, word_class, tag, cut, added, count in zip(*saved["columns"], strict=True)
        }
        return cls(Counter(counts), saved["trust"], list(saved["weights"]), list(saved["tags"]))


def count_lemmas(docs: Iterable[Doc]) -> tuple[Counts, set[str]]:
    """Also gives the tags."""
    raw: Counter[tuple[str, str, str, str, str]] = Counter()
    for doc in docs:
        strings, respelled = doc.vocab.strings, respelled_forms(doc)
        raw.update(
            (respelled.get(t.i, t.text), t.pos_, t.tag_, strings[t.morph.key], t.lemma_)
            for t in doc
            if t.lemma and not t.is_space
        )
    counts: Counts = Counter()
    for (form, pos, tag, features, lemma), count in raw.items():
        counts[TaggedWord.of(form, pos, tag, features), spell(lemma)] += count
    return counts, {tag for _, _, tag, _, _ in raw if tag}
