"""`stackparse.Corpus.v1`: training and dev examples from any of the corpus formats."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from typing import Literal

from spacy import registry
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from ...corpus.docs import doc_to_sentences, sentences_to_doc
from ...corpus.multiwords import spelling_of
from ...corpus.options import Options
from ...corpus.sentence import Sentence, passages
from ...corpus.streams import Corpus
from ...doc import get_parts, set_parts
from ...doc.multiwords import original_text
from ...doc.words import Part
from ...errors import InputError, warn


@registry.readers("stackparse.Corpus.v1")
def create_reader(
    path: str | Path | None,
    gold_sentences: bool = True,
    multiword_tokens: Literal["split", "merged"] | None = None,
    sentences_per_doc: int = 10,
    limit: int = 0,
    encoding: str = "utf-8",
    tag_column: int | None = None,
) -> "ExampleReader":
    """Examples from a file or folder in any corpus format. `limit` counts Docs, and 0 is all.

    `gold_sentences` gives the pipeline the boundaries: true for training, and false for dev.
    The configs of earlier releases repeat their tokenizer's `multiword_tokens` here.
    """
    if path is None:
        raise InputError("A corpus has no path. Give --paths.train FILE and --paths.dev FILE.")
    corpus = Corpus(path, options=Options(encoding, tag_column))
    return ExampleReader(corpus, gold_sentences, sentences_per_doc, limit)


@dataclass
class ExampleReader:
    """Examples with the gold tokens and, if `gold_sentences`, the gold boundaries."""

    corpus: Corpus
    gold_sentences: bool
    sentences_per_doc: int
    limit: int  # of Docs; 0 for all
    _read: list[Example] = field(default_factory=list)

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if nlp.config["training"]["max_epochs"] == -1:
            return self._examples(nlp)
        # Unless it streams, training holds the corpus anyway, and each component asks for it.
        if not self._read or self._read[0].reference.vocab is not nlp.vocab:
            self._read = list(self._examples(nlp))
        return iter(self._read)

    def _examples(self, nlp: Language) -> Iterator[Example]:
        empty, factories = True, set(nlp.pipe_factories.values())
        lacks_table = "stack_parser" in factories and "stack_words" not in factories
        for reference in islice(filter(len, self._references(nlp)), self.limit or None):
            empty = False
            if lacks_table and any(len(parts) > 1 for parts in get_parts(reference).values()):
                lacks_table = False
                warn(
                    f"{self.corpus.argument} has fused forms, which this pipeline will write as "
                    "one word. To spell them out, add stack_words at its end."
                )
            yield make_example(reference, self.gold_sentences)
        if empty:
            raise InputError(f"The corpus {self.corpus.argument} is empty: it has no sentences.")

    def _references(self, nlp: Language) -> Iterator[Doc]:
        for path, format in self.corpus.files:
            file = self.corpus.only(path, format)
            if format.raw:
                raise InputError(
                    f"{path} is raw text, with nothing to learn from. "
                    "If it is tagged, name its format as FORMAT:PATH."
                )
            if not format.holds_docs:
                for passage in passages(file.sentences(), self.sentences_per_doc):
                    yield self._to_doc(nlp, passage)
                continue
            # Docs are used as they are where possible, since they can have entities and more.
            for doc in self._join_single_sentences(file.docs(nlp.vocab)):
                # Unless they were made for the other way with fused forms.
                if get_parts(doc) if spelling_of(nlp) else doc.text != original_text(doc):
                    doc = self._to_doc(nlp, doc_to_sentences(doc))
                yield doc

    def _to_doc(self, nlp: Language, sentences: list[Sentence]) -> Doc:
        return sentences_to_doc(nlp.vocab, sentences, False, spelling_of(nlp))

    def _join_single_sentences(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        """`spacy convert` makes a Doc of each sentence, which would teach a splitter nothing."""
        for joinable, run in groupby(docs, _is_bare_sentence):
            if joinable:
                yield from map(Doc.from_docs, minibatch(run, self.sentences_per_doc))
            else:
                yield from run


def make_example(reference: Doc, gold_sentences: bool = True) -> Example:
    strings = reference.vocab.strings
    orths, spaces = reference.to_array([ORTH, SPACY]).T.tolist()
    predicted = Doc(reference.vocab, [strings[orth] for orth in orths], list(map(bool, spaces)))
    set_parts(
        predicted,
        {i: [Part(own[0].form)] for i, own in get_parts(reference).items() if len(own) == 1},
    )
    if gold_sentences:
        predicted.from_array([SENT_START], reference.to_array(SENT_START))
    return Example(predicted, reference)


def _is_bare_sentence(doc: Doc) -> bool:
    starts = doc.to_array(SENT_START)
    return bool(
        len(doc) and (starts[1:].astype(int) == -1).all() and not (doc.user_data or doc.cats)
    )
