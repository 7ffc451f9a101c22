"""`stack_suffix_lemmatizer`: lemmas from tags, endings and a dictionary, for several languages.

A network would need a class for every edit of every language, which makes tens of thousands.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import log
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.attrs import LEMMA, MORPH, ORTH, POS, TAG
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import validate_get_examples
from spacy.vocab import Vocab

from ..languages import ANY
from ..lemmas.dictionary import Dictionary
from ..lemmas.language import LanguageLemmas
from ..lemmas.lexicon import Lexicon, Source, look_up, read_lexicon
from ..lemmas.ranking import Counts, Ranker
from ..lemmas.treebank import count_lemmas
from ..lemmas.word import TaggedWord
from ..migrations import check_format
from ..ml.encoder.architecture import TREEBANK
from .base import GetExamples, new_cfg

_CACHE_SIZE = 30_000
# A text is taken for a language's if it has this part of the usual share of its commonest words.
_LEAST_COVERAGE = 0.55
_RARE_SHARE = 1e-4


class SuffixLemmatizer(Pipe):
    def __init__(
        self,
        vocab: Vocab,
        name: str = "stack_suffix_lemmatizer",
        *,
        language: str = ANY,
        dictionary: bool | str = True,
        overwrite: bool = False,
        scorer: Callable | None = None,
    ) -> None:
        self.vocab, self.name, self.scorer = vocab, name, scorer
        self.language, self.overwrite = language, overwrite
        self._setting = dictionary
        self._dictionary(language)  # A wrong setting is refused at once.
        self.cfg = new_cfg(commonest={}, tags=[])
        self._packed: dict[str, bytes] = {}  # A language is unpacked when it is first needed.
        self._lexicon: Lexicon = {}
        self._lemmatizers: dict[str, Callable[[TaggedWord], str]] = {}

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, lexicon: Any = None
    ) -> None:
        """An example's language is its treebank's name, or else the component's."""
        validate_get_examples(get_examples, "SuffixLemmatizer.initialize")
        by_language: defaultdict[str, list[Counts]] = defaultdict(list)
        self._packed, self.cfg = {}, new_cfg(commonest={}, tags=[])
        for example in get_examples():
            counts, tags = count_lemmas([example.reference])
            self.cfg["tags"] = sorted(tags.union(self.cfg["tags"]))
            if counts:
                by_language[example.predicted.user_data.get(TREEBANK, self.language)].append(counts)
        for language, docs in sorted(by_language.items()):
            self._store(language, LanguageLemmas.learn(docs, self._dictionary(language)))
        if lexicon is not None:
            self.add_lexicon(lexicon)

    def learn_more(self, docs: Iterable[Doc]) -> list[str]:
        """Take these Docs' lemmas for the component's language. Gives those that are new."""
        by_doc = [counts for doc in docs if (counts := count_lemmas([doc])[0])]
        if not by_doc:
            return []
        learned = LanguageLemmas.learn(by_doc, self._dictionary(self.language))
        lemmas = self._unpack(self.language)
        lemmas.weights = lemmas.weights if lemmas.counts else learned.weights
        gained = lemmas.overrule(learned.counts)
        self._store(self.language, lemmas)
        return gained

    def known_forms(self) -> set[str]:
        """The words that it has seen in the component's language, in lower case."""
        return {word.form.lower() for word, _ in self._unpack(self.language).counts}

    def add_lexicon(self, lexicon: Source) -> None:
        """As `stack_lemmatizer`'s: your own lemmas, which win over all others."""
        for form, by_tag in read_lexicon(lexicon, set(self.cfg["tags"])).items():
            self._lexicon[form] = self._lexicon.get(form, {}) | by_tag

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        strings = doc.vocab.strings
        rows = [[strings[k] for k in row] for row in doc.to_array([ORTH, POS, TAG, MORPH]).tolist()]
        lemma_of = self._lemmatizer(self._language_of(doc, [row[0] for row in rows]))
        lemmas = (
            form
            if form.isspace()
            else look_up(self._lexicon, form, tag, pos)
            or lemma_of(TaggedWord.of(form, pos, tag, morph))
            for form, pos, tag, morph in rows
        )
        keys, given = np.array([*map(strings.add, lemmas)], dtype=np.uint64), doc.to_array(LEMMA)
        return doc.from_array([LEMMA], keys if self.overwrite else np.where(given, given, keys))

    def _language_of(self, doc: Doc, forms: list[str]) -> str:
        language = doc.user_data.get(TREEBANK, self.language)
        if language != ANY or ANY in self._packed or isinstance(self._setting, str):
            return language
        words, known = [form.lower() for form in forms if form.isalpha()], self.cfg["commonest"]

        def likelihood(language: str) -> float:
            return sum(log(known[language].get(word, _RARE_SHARE)) for word in words)

        if words and known:
            shares = known[best := max(known, key=likelihood)]
            # One word, such as Hungarian "a", may be the commonest of an unknown language.
            found = Counter(word for word in words if word in shares)
            covered = sum(min(n, 1 + 2 * shares[w] * len(words)) for w, n in found.items())
            if covered > _LEAST_COVERAGE * sum(shares.values()) * len(words):
                return best
        return ANY

    def _lemmatizer(self, language: str) -> Callable[[TaggedWord], str]:
        if (found := self._lemmatizers.get(language)) is None:
            lemmas = self._unpack(language)
            ranker = Ranker(lemmas.counts, self._dictionary(language), lemmas.weights)
            found = self._lemmatizers[language] = lru_cache(_CACHE_SIZE)(ranker.lemma)
        return found

    def _dictionary(self, language: str) -> Dictionary:
        return Dictionary.for_setting(self._setting, language)

    def _unpack(self, language: str) -> LanguageLemmas:
        packed = self._packed.get(language)
        return LanguageLemmas.from_bytes(packed) if packed else LanguageLemmas()

    def _store(self, language: str, lemmas: LanguageLemmas) -> None:
        self._packed[language] = lemmas.to_bytes()
        self.cfg["commonest"][language] = lemmas.commonest_words()
        self._lemmatizers = {}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(
            {"cfg": self.cfg, "languages": self._packed, "lexicon": self._lexicon}
        )

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "SuffixLemmatizer":
        saved = srsly.msgpack_loads(bytes_data)
        check_format(f"'{self.name}'", saved["cfg"]["format_version"])
        self.cfg, self._packed, self._lexicon = saved["cfg"], saved["languages"], saved["lexicon"]
        self._lemmatizers = {}
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, "model").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SuffixLemmatizer":
        return self.from_bytes(Path(path, "model").read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,), self.__dict__ | {"_lemmatizers": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
