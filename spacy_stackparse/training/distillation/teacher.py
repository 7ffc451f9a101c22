"""A teacher labels text once, into a cache from which an interrupted run resumes.

The cache has a `.spacy` file for each shard of the text, named by a hash of that text and of the
teacher's files. So it can never give stale labels, and another file costs only its own shards.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, takewhile
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ...batch.in_process import Item, annotate
from ...corpus import docbin
from ...corpus.docs import words_to_doc
from ...corpus.files import write_bytes
from ...corpus.sentence import Sentence
from ...corpus.streams import as_sentences
from ...corpus.text import Text
from ...errors import InputError
from ...evaluation.systems import as_trained
from ...languages import ANY
from ...pipeline.encoder import StackEncoder
from ...pipeline.parser import StackParser
from ...pipeline.tagger import StackTagger
from ...pipeline.teaching import annotate_with_distributions
from .cache import digest, write_index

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
        self,
        files: Iterable[Iterable[Item]],
        folder: Path,
        report: Callable[[int, bool], None],
        try_out: Callable[[Path], object] = lambda shard: None,
    ) -> Path | None:
        """Gives the file that lists the shards, or None for no text.

        `report` gets each shard's number of characters, and whether it had to be labelled.
        `try_out` gets the first shard, before the others are labelled.
        """
        identity = self._identity()
        shards: list[Path] = []
        for shard in chain.from_iterable(map(_shards, files)):
            path = folder / f"{digest([identity, *map(_content, shard)])}.spacy"
            if is_new := not path.exists():
                if not (docs := self.label(shard)):
                    continue
                with write_bytes(path) as stream:
                    stream.write(docbin.to_bytes(docs))
            if not shards:
                try_out(path)
            shards.append(path)
            report(sum(map(_size, shard)), is_new)
        return write_index(shards) if shards else None

    def label(self, items: Sequence[Item]) -> list[Doc]:
        """Docs with the teacher's annotation and distributions. What the items had is dropped."""
        passages = minibatch(as_trained(self.nlp, self._sentences(items)), _SENTENCES_PER_DOC)
        docs = (words_to_doc(self.nlp.vocab, passage) for passage in passages)
        batches = minibatch(docs, _DOCS_PER_BATCH)
        return [doc for batch in batches for doc in annotate_with_distributions(self.nlp, batch)]

    def _sentences(self, items: Sequence[Item]) -> Iterator[Sentence]:
        is_late = (StackEncoder, StackTagger, StackParser)
        early = takewhile(lambda pair: not isinstance(pair[1], is_late), self.nlp.pipeline)
        with self.nlp.select_pipes(disable=self.nlp.pipe_names[len(list(early)) :]):
            split = list(annotate(self.nlp, items))
        for item in split:
            is_split = isinstance(item, Sentence) or item.has_annotation("SENT_START")
            for sentence in as_sentences([item]):
                yield from [sentence] if is_split else sentence.split_at_punctuation()

    def _identity(self) -> str:
        assert self.nlp.path is not None
        digests = [str(_CACHE_VERSION)]
        # Only the pipeline's own parts: a cache or a log may lie beside them.
        for part in ("config.cfg", "tokenizer", "vocab", *self.nlp.pipe_names):
            top = self.nlp.path / part
            for path in filter(Path.is_file, [top, *sorted(top.rglob("*"))]):
                with path.open("rb") as stream:
                    digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
        # The multilingual pipeline's files are the same for each of its languages.
        if language := told_language(self.nlp):
            digests.append(language)
        return digest(digests)


def told_language(nlp: Language) -> str | None:
    """The language that the multilingual pipeline was loaded for, if any."""
    language = nlp.config["system"].get("language")
    return None if language == ANY else language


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
