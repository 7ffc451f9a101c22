"""What the lemmatizers share: their treebanks, a user's lexicon, and a cache."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import LEMMA, MORPH, ORTH, POS, TAG
from spacy.tokens import Doc

from ..doc import respelled_forms
from ..lemmas.dictionary import Dictionary
from ..lemmas.learning import learn_treebank
from ..lemmas.lexicon import Lexicon, Source, look_up, read_lexicon
from ..lemmas.ranking import Ranker
from ..lemmas.sources import Sources
from ..lemmas.treebank import Counts, Treebank, count_lemmas
from ..lemmas.word import LONGEST_WORD, TaggedWord, lower

_CACHE_SIZE = 50_000


class Unsettled(NamedTuple):
    text: str
    word: TaggedWord


class Lemmatizing:
    """Goes before spaCy's base class. Call `_set_tables` first."""

    language: str
    overwrite: bool
    # From a form, its class and its lemma to the lemma by other conventions than the treebank's.
    restyle: Callable[[str, str, str], str] | None = None
    _cache: dict[Hashable, Any]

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
                if not self.overwrite and doc.has_annotation(LEMMA):
                    keys = np.where(given := doc.to_array(LEMMA), given, keys)
                doc.from_array([LEMMA], keys)

    def _settled(self, doc: Doc, language: str) -> list[Any]:
        """Each token's lemma if its form and tags are enough, or else an `Unsettled`."""
        attributes = doc.to_array([ORTH, POS, TAG, MORPH])
        keys = attributes.view("V32").ravel().tolist()
        if language:
            keys = [(key, language) for key in keys]
        for i, form in (respelled := respelled_forms(doc)).items():
            keys[i] = keys[i], language, form
        found = list(map(self._cache.get, keys))
        for i in [i for i, lemma in enumerate(found) if lemma is None] if None in found else ():
            if (lemma := self._cache.get(keys[i])) is None:
                form, *tags = map(doc.vocab.strings.__getitem__, attributes[i].tolist())
                lemma = self._settle(language, respelled.get(i, form), *tags)
                if len(form) <= LONGEST_WORD:
                    self._remember(keys[i], lemma)
            found[i] = lemma
        return found

    def _settle(self, language: str, form: str, pos: str, tag: str, features: str) -> Any:
        if own := self._lexicon and look_up(self._lexicon, form, tag, pos):
            return own
        if form.isspace():
            return form
        word = TaggedWord.of(form, pos, tag, features)
        lemma = self._sure_lemma(word, language)
        return Unsettled(form, word) if lemma is None else self._restyled(form, word, lemma)

    def _restyled(self, form: str, word: TaggedWord, lemma: str) -> str:
        return self.restyle(form, word.word_class, lemma) if self.restyle else lemma

    def _remember(self, key: Hashable, value: str | Unsettled) -> None:
        if len(self._cache) > _CACHE_SIZE:
            self._cache = {}
        self._cache[key] = value

    def _sure_lemma(self, word: TaggedWord, language: str) -> str | None:
        raise NotImplementedError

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
