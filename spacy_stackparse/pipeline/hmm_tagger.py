"""`hmm_tagger`: the baseline that trains in seconds, by counting."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import srsly
from spacy.attrs import POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab

from ..corpus.options import Options
from ..corpus.sentence import BLANK
from ..corpus.streams import Corpus
from ..corpus.tagsets import mostly_among
from ..doc import TAGS, read_tags, register_extensions, set_columns
from ..errors import InputError
from ..migrations import check_format
from ..ml.hmm import Counts, HiddenMarkovModel, add_words
from ..ml.words import Words
from .base import GetExamples, new_cfg
from .roles import HasTagsets, KnowsWords

# The transition table is cubic in this.
MAX_TAGS = 300


class HMMTagger(HasTagsets, KnowsWords, Pipe):
    model = None
    _hmm: HiddenMarkovModel | None

    def __init__(
        self,
        vocab: Vocab,
        name: str = "hmm_tagger",
        *,
        tagset: str = "xpos",
        scorer: Callable | None = None,
    ) -> None:
        self.vocab, self.name, self.tagset, self.scorer = vocab, name, tagset, scorer
        self.cfg = new_cfg()
        self._reset(Counts(), [])
        register_extensions()

    @property
    def is_trainable(self) -> bool:
        return True

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({tag for tags in self.counts.words.values() for tag in tags}))

    @property
    def tagsets(self) -> dict[str, list[str]]:
        return {self.tagset: list(self.labels)}

    @property
    def known_words(self) -> set[str]:
        return {*self.counts.words, *self.counts.lexicon}

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        lexicon: str | None = None,
    ) -> None:
        """Counts the training data. `lexicon` is a corpus that any tagger has tagged."""
        validate_get_examples(get_examples, "HMMTagger.initialize")
        self._reset(Counts(), [])
        for example in get_examples():
            self._count(example.reference)
        if not 0 < len(self.labels) <= MAX_TAGS:
            raise InputError(
                f"'{self.name}' needs from 1 to {MAX_TAGS} {self.tagset} tags, and the training "
                f"data has {len(self.labels)}."
            )
        if lexicon:
            self._learn_lexicon(lexicon)

    def _learn_lexicon(self, corpus: str) -> None:
        for sentence in Corpus(corpus, options=Options(tagset=self.tagset)).sentences():
            tags = [word.get(self.tagset) for word in sentence.words]
            forms = [word.form for word in sentence.words]
            add_words(self.counts.lexicon, forms, [None if t == BLANK else t for t in tags])
        found = (tag for tags in self.counts.lexicon.values() for tag in tags)
        if not mostly_among(found, set(self.labels)):
            raise InputError(f"The lexicon {corpus} lacks the training data's {self.tagset} tags.")

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **_: Any
    ) -> dict[str, float]:
        """Counts the examples that it hasn't yet, so more epochs change nothing."""
        examples = list(examples)
        validate_examples(examples, "HMMTagger.update")
        for example in examples:
            if self._fingerprint(example.reference) not in self._counted:
                self._count(example.reference)
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        return losses

    def __call__(self, doc: Doc) -> Doc:
        if not self.counts.words:
            raise InputError(f"'{self.name}' is untrained: call nlp.initialize() or load a model.")
        self._hmm = self._hmm or HiddenMarkovModel(self.counts)
        tags = [""] * len(doc)
        for tokens in _sentences(doc):
            for i, tag in zip(tokens, self._hmm.tag([doc[i].text for i in tokens]), strict=True):
                tags[i] = tag
        for token, tag in zip(doc, tags, strict=True):
            token.tag_ = tag or "_SP"
            if self.tagset == "upos" and tag in UNIVERSAL_TAGS:
                token.pos_ = tag or "SPACE"
        register_extensions()
        universal = self.tagset == "upos" and all(tag in UNIVERSAL_TAGS for tag in tags)
        fills = dict.fromkeys([TAG, POS] if universal else [TAG], self.tagset)
        set_columns(doc, TAGS, {self.tagset: tags}, fills)
        return doc

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        fills = dict.fromkeys([TAG, POS] if self.tagset == "upos" else [TAG], self.tagset)
        scores = super().score(examples, tagsets=[self.tagset], fills=fills, **kwargs)
        return {name: value for name, value in scores.items() if value is not None}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        saved = {"cfg": self.cfg, "counts": asdict(self.counts), "counted": sorted(self._counted)}
        return srsly.json_dumps(saved).encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "HMMTagger":
        saved = srsly.json_loads(bytes_data)
        check_format(f"'{self.name}'", saved["cfg"]["format_version"])
        self._reset(Counts(**saved["counts"]), saved["counted"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, "counts.json").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "HMMTagger":
        return self.from_bytes(Path(path, "counts.json").read_bytes())

    def _reset(self, counts: Counts, counted: Iterable[str]) -> None:
        self.counts, self._counted = counts, set(counted)
        self._hmm = None

    def _count(self, doc: Doc) -> None:
        tags = read_tags(doc, self.tagset)
        for tokens in _sentences(doc):
            self.counts.add([doc[i].text for i in tokens], [tags[i] or None for i in tokens])
        self._counted.add(self._fingerprint(doc))
        self._hmm = None

    def _fingerprint(self, doc: Doc) -> str:
        content = "\t".join([doc.text, *read_tags(doc, self.tagset)])
        return hashlib.blake2b(content.encode(), digest_size=8).hexdigest()


def _sentences(doc: Doc) -> Iterator[list[int]]:
    words, start = Words([doc]), 0
    for length in words.lengths.tolist():
        yield words.tokens[start : start + length].tolist()
        start += length
