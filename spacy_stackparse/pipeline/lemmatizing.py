"""What the lemmatizers share: their treebanks, a user's lexicon, and the way through a batch."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np
from spacy.attrs import LEMMA, MORPH, ORTH, POS, TAG
from spacy.tokens import Doc

from ..lemmas.dictionary import Dictionary
from ..lemmas.learning import learn_treebank
from ..lemmas.lexicon import Lexicon, Source, look_up, read_lexicon
from ..lemmas.ranking import Ranker
from ..lemmas.sources import Sources
from ..lemmas.treebank import Counts, Treebank, count_lemmas
from ..lemmas.word import LONGEST_WORD, TaggedWord, lower
from ..ml.words import Ints, Words
from .base import MISSING

_CACHE_SIZE = 50_000

# From a word and its number in the batch to its lemma, and whether that may be cached.
Choose = Callable[[TaggedWord, int], tuple[str, bool]]


class Lemmatizing:
    """Goes before spaCy's base class. Call `_set_tables` first."""

    language: str
    overwrite: bool
    _cache: dict[bytes, str]

    def add_lexicon(self, lexicon: Source) -> None:
        """Give words lemmas of your own, which win over all others and are saved with the pipeline.

        `lexicon` is a file, a dict from form to lemma, or rows of a form, perhaps a tag, and a
        lemma. An entry replaces an earlier lexicon's for the same form and tag.
        """
        for form, by_tag in read_lexicon(lexicon, self._known_tags()).items():
            self._lexicon[form] = self._lexicon.get(form, {}) | by_tag
        self._cache = {}

    def learn_more(self, docs: Iterable[Doc]) -> list[str]:
        """Take these Docs' lemmas for the component's language. Gives those that are new."""
        counted = [count_lemmas([doc]) for doc in docs]
        if not (by_doc := [counts for counts, _ in counted if counts]):
            return []
        treebank, users = self._unpack(self.language), self._learn(self.language, by_doc)
        users.tags = [tag for _, tags in counted for tag in tags]
        gained = treebank.overrule(users)
        self._store(self.language, treebank)
        return gained

    def known_forms(self) -> set[str]:
        """The words that it has seen in the component's language, in lower case."""
        return {lower(word.form) for word, _ in self._unpack(self.language).counts}

    def set_annotations(self, docs: Iterable[Doc], batch: list[list[str]]) -> None:
        for doc, lemmas in zip(docs, batch, strict=True):
            if lemmas:
                keys = np.array([*map(doc.vocab.strings.add, lemmas)], dtype=np.uint64)
                given = doc.to_array(LEMMA)
                doc.from_array([LEMMA], keys if self.overwrite else np.where(given, given, keys))

    def _lemmas(self, words: Words, context: Ints, choose: Choose) -> list[list[str]]:
        """For each Doc, each token's lemma. They are cached by form, tags and `context`.

        That has a row for each word, with all else that `choose` reads for a lemma to be cached.
        """
        attributes = words.token_attributes([ORTH, POS, TAG, MORPH])
        table = np.hstack([attributes.view(np.int64), words.of_tokens(context, MISSING)])
        keys = table.view(f"V{table.strides[0]}").ravel().tolist()
        if len(self._cache) > _CACHE_SIZE:
            self._cache = {}
        cache = self._cache
        lemmas = list(map(cache.get, keys))
        if None not in lemmas:
            return words.by_doc(lemmas)
        numbers = words.of_tokens(np.arange(len(words)), MISSING).tolist()
        for i in [i for i, lemma in enumerate(lemmas) if lemma is None]:
            if not (lemma := cache.get(keys[i])):
                strings = words.docs[words.doc_of_token[i]].vocab.strings
                form, pos, tag, features = (strings[key] for key in attributes[i].tolist())
                own = self._lexicon and look_up(self._lexicon, form, tag, pos)
                if own or numbers[i] == MISSING:
                    lemma, is_constant = own or form, True
                else:
                    lemma, is_constant = choose(TaggedWord.of(form, pos, tag, features), numbers[i])
                if is_constant and len(form) <= LONGEST_WORD:
                    cache[keys[i]] = lemma
            lemmas[i] = lemma
        return words.by_doc(lemmas)

    def _dictionary(self, language: str) -> Dictionary:
        raise NotImplementedError

    def _known_tags(self) -> Collection[str]:
        return self._unpack(self.language).tags

    def _learn(self, language: str, docs: Sequence[Counts]) -> Treebank:
        whole: Counts = Counter()
        for counts in docs:
            whole.update(counts)
        return learn_treebank(whole, self._dictionary(language))

    def _ranker(self, language: str) -> Ranker:
        if (found := self._rankers.get(language)) is None:
            sources = Sources(self._unpack(language), self._dictionary(language))
            found = self._rankers[language] = Ranker(sources)
        return found

    def _unpack(self, language: str) -> Treebank:
        packed = self._packed.get(language)
        return Treebank.from_bytes(packed) if packed else Treebank()

    def _store(self, language: str, treebank: Treebank) -> None:
        self._set_tables(self._packed | {language: treebank.to_bytes()}, self._lexicon)

    def _set_tables(self, packed: dict[str, bytes], lexicon: Lexicon) -> None:
        """`packed` has each language's treebank, which is unpacked when it is first needed."""
        self._packed, self._lexicon = packed, lexicon
        self._rankers: dict[str, Ranker] = {}
        self._cache = {}
