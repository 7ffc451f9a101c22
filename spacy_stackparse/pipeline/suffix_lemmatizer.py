"""`stack_suffix_lemmatizer`: lemmas from tags, endings and a dictionary, for several languages.

A network would need a class for every edit of every language, which makes tens of thousands.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import validate_get_examples
from spacy.vocab import Vocab

from ..doc.keys import TREEBANK
from ..languages import ANY
from ..lemmas.dictionary import Dictionary
from ..lemmas.learning import fit_weights
from ..lemmas.treebank import Counts, Treebank, count_lemmas
from ..lemmas.word import TaggedWord
from ..migrations import check_format
from ..ml.guessing import language_of
from .base import GetExamples, new_cfg
from .lemmatizing import Lemmatizing


class SuffixLemmatizer(Lemmatizing, Pipe):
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
        self.cfg = new_cfg(tags=[])
        self._set_tables({}, {})

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, lexicon: Any = None
    ) -> None:
        """An example's language is its treebank's name, or else the component's."""
        validate_get_examples(get_examples, "SuffixLemmatizer.initialize")
        by_language: defaultdict[str, list[Counts]] = defaultdict(list)
        self.cfg = new_cfg(tags=[])
        self._set_tables({}, self._lexicon)
        for example in get_examples():
            counts, tags = count_lemmas([example.reference])
            self.cfg["tags"] = sorted(tags.union(self.cfg["tags"]))
            if counts:
                by_language[example.predicted.user_data.get(TREEBANK, self.language)].append(counts)
        for language, docs in sorted(by_language.items()):
            self._store(language, self._learn(language, docs))
        if lexicon is not None:
            self.add_lexicon(lexicon)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], [self._settled(doc, self._language_of(doc))])
        return doc

    def _sure_lemma(self, word: TaggedWord, language: str) -> str:
        return self._ranker(language).lemma(word)

    def _language_of(self, doc: Doc) -> str:
        told = self.language
        if told == ANY and (ANY in self._packed or isinstance(self._setting, str)):
            return ANY
        if told == ANY and len(self._packed) == 1:
            (told,) = self._packed
        return language_of(doc, told, self._packed)

    def _dictionary(self, language: str) -> Dictionary:
        return Dictionary.for_setting(self._setting, language)

    def _known_tags(self) -> Collection[str]:
        return self.cfg["tags"]

    def _learn(self, language: str, docs: Sequence[Counts]) -> Treebank:
        treebank = super()._learn(language, docs)
        treebank.weights = fit_weights(docs, self._dictionary(language))
        return treebank

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(
            {"cfg": self.cfg, "languages": self._packed, "lexicon": self._lexicon}
        )

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "SuffixLemmatizer":
        saved = srsly.msgpack_loads(bytes_data)
        check_format(f"'{self.name}'", saved["cfg"]["format_version"])
        self.cfg = saved["cfg"]
        self._set_tables(saved["languages"], saved["lexicon"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, "model").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SuffixLemmatizer":
        return self.from_bytes(Path(path, "model").read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,), self.__dict__ | {"_rankers": {}, "_cache": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
