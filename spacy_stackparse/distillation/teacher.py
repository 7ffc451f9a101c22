"""A teacher labels text once, into a cache from which an interrupted run resumes.

The cache has a `.spacy` file for each shard of the text, named by a hash of that text and of the
teacher's files. So it can never give stale labels, and another file costs only its own shards.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, takewhile
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..annotating import Item, annotate
from ..annotations import CONFIDENCE
from ..corpus import docbin
from ..corpus.docs import words_to_doc
from ..corpus.files import write_bytes, write_text
from ..corpus.sentence import Sentence
from ..corpus.streams import as_sentences
from ..corpus.text import Text
from ..errors import InputError
from ..evaluation.systems import as_trained
from ..pipeline import distributions
from ..pipeline.encoder import StackEncoder
from ..pipeline.parser import StackParser
from ..pipeline.tagger import StackTagger

# Part of every shard's name: raise it when what a shard holds changes.
_CACHE_VERSION = 1
_SHARD_CHARACTERS = 25_000
_SENTENCES_PER_DOC = 10
_DOCS_PER_BATCH = 32


class Teacher:
    def __init__(self, nlp: Language) -> None:
        if not any(isinstance(c, (StackTagger, StackParser)) for _, c in nlp.pipeline):
            raise InputError("A teacher needs a stack_tagger or a stack_parser.")
        self.nlp = nlp

    def fill_cache(
        self, files: Iterable[Iterable[Item]], folder: Path, report: Callable[[int, bool], None]
    ) -> Path | None:
        """Gives the file that lists the shards, or None for no text.

        `report` gets each shard's number of characters, and whether it had to be labelled.
        """
        identity, names = self._identity(), []
        for shard in chain.from_iterable(map(_shards, files)):
            path = folder / f"{_digest([identity, *map(_content, shard)])}.spacy"
            if is_new := not path.exists():
                if not (docs := self.label(shard)):
                    continue
                with write_bytes(path) as stream:
                    stream.write(docbin.to_bytes(docs))
            names.append(path.name)
            report(sum(map(_size, shard)), is_new)
        if not names:
            return None
        write_text(index := folder / f"{_digest(names)}.json", json.dumps(names))
        return index

    def label(self, items: Sequence[Item]) -> list[Doc]:
        """Docs with the teacher's annotation and distributions. What the items had is dropped."""
        passages = minibatch(as_trained(self.nlp, self._sentences(items)), _SENTENCES_PER_DOC)
        docs = (words_to_doc(self.nlp.vocab, passage) for passage in passages)
        return [doc for batch in minibatch(docs, _DOCS_PER_BATCH) for doc in self._run(batch)]

    def _sentences(self, items: Sequence[Item]) -> Iterator[Sentence]:
        is_late = (StackEncoder, StackTagger, StackParser)
        early = takewhile(lambda pair: not isinstance(pair[1], is_late), self.nlp.pipeline)
        with self.nlp.select_pipes(disable=self.nlp.pipe_names[len(list(early)) :]):
            split = list(annotate(self.nlp, items))
        for item in split:
            is_split = isinstance(item, Sentence) or item.has_annotation("SENT_START")
            for sentence in as_sentences([item]):
                yield from [sentence] if is_split else sentence.split_at_punctuation()

    def _run(self, docs: list[Doc]) -> list[Doc]:
        for name, component in self.nlp.pipeline:
            if isinstance(component, StackTagger):
                tagging = component.predict(docs)
                component.set_annotations(docs, tagging)
                for kind, scores in tagging.scores.items():
                    distributions.store_labels(tagging.words, kind, scores, component.tagsets[kind])
            elif isinstance(component, StackParser):
                parse = component.predict(docs)
                component.set_annotations(docs, parse)
                if (output := parse.output) is not None:
                    distributions.store_heads(parse.words, output.arc_scores)
                    distributions.store_labels(
                        parse.words, distributions.RELATIONS, output.label_scores, component.labels
                    )
            else:
                with self.nlp.select_pipes(enable=name):
                    docs = list(self.nlp.pipe(docs))
        for doc in docs:
            doc.tensor = np.zeros((0,), dtype=np.float32)
            doc.user_data.pop(CONFIDENCE, None)
        return docs

    def _identity(self) -> str:
        assert self.nlp.path is not None
        digests = [str(_CACHE_VERSION)]
        # Only the pipeline's own parts: a cache or a log may lie beside them.
        for part in ("config.cfg", "tokenizer", "vocab", *self.nlp.pipe_names):
            top = self.nlp.path / part
            for path in filter(Path.is_file, [top, *sorted(top.rglob("*"))]):
                with path.open("rb") as stream:
                    digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
        return _digest(digests)


def _shards(items: Iterable[Item]) -> Iterator[list[Item]]:
    shard, size = [], 0
    for item in items:
        shard.append(item)
        size += _size(item)
        if size >= _SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def _size(item: Item) -> int:
    return len(item.text() if isinstance(item, Sentence) else item.text)


def _content(item: Item) -> object:
    """All that the teacher reads of it."""
    if isinstance(item, Text):
        return item.text
    if isinstance(item, Sentence):
        return [item.segmented, item.text(), [word.form for word in item.words]]
    return [[token.text, token.whitespace_, token.is_sent_start] for token in item]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]
