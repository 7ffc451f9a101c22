"""A teacher labels text once, into a cache from which an interrupted run resumes.

The cache has a `.spacy` file for each shard of the text, named by a hash of that text and of the
teacher's files. So it can never give stale labels, and another file costs only its own shards.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from tqdm import tqdm

from ...batch.digests import digest, pipeline_digest
from ...batch.in_process import Item, annotate, in_batches, text_of
from ...corpus import docbin
from ...corpus.docs import words_to_doc
from ...corpus.files import write_bytes
from ...corpus.multiwords import spelling_of
from ...corpus.sentence import Sentence
from ...corpus.streams import Corpus, as_sentences
from ...corpus.text import Text
from ...errors import InputError
from ...evaluation.systems import as_trained
from ...pipeline.encoder import StackEncoder
from ...pipeline.like_spacy import follow_ud
from ...pipeline.parser import StackParser
from ...pipeline.tagger import StackTagger
from ...pipeline.teaching import annotate_with_distributions

# Part of every shard's name: raise it when what a shard holds changes.
_CACHE_VERSION = "2"
_SHARD_CHARACTERS = 25_000
_SENTENCES_PER_DOC = 10
_DOCS_PER_BATCH = 32


class Teacher:
    def __init__(self, nlp: Language) -> None:
        if not any(isinstance(c, (StackTagger, StackParser)) for _, c in nlp.pipeline):
            raise InputError("A teacher needs a stack_tagger or a stack_parser.")
        follow_ud(nlp)
        self.nlp = nlp

    def fill_cache(self, texts: Sequence[Corpus], folder: Path) -> Iterator[tuple[Path, bool]]:
        """Yields each shard once it is on disk, and whether it had to be labelled."""
        identity = _CACHE_VERSION, pipeline_digest(self.nlp)
        files = (items for corpus in texts for *_, items in corpus.items(self.nlp.vocab))
        with tqdm(unit=" characters", unit_scale=True, disable=None, leave=False) as bar:
            for shard in (s for items in files for s in in_batches(items, _SHARD_CHARACTERS)):
                path = folder / f"{digest([*identity, *map(_content, shard)])}.spacy"
                if is_new := not path.exists():
                    if not (docs := self.label(shard)):
                        continue
                    with write_bytes(path) as stream:
                        stream.write(docbin.to_bytes(docs))
                bar.update(sum(len(text_of(item)) for item in shard))
                yield path, is_new

    def label(self, items: Sequence[Item]) -> list[Doc]:
        """Docs with the teacher's annotation and distributions. What the items had is dropped."""
        passages = minibatch(as_trained(self.nlp, self._sentences(items)), _SENTENCES_PER_DOC)
        docs = (
            words_to_doc(self.nlp.vocab, passage, spelling_of(self.nlp)) for passage in passages
        )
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


def _content(item: Item) -> str:
    """All that the teacher reads of it."""
    if isinstance(item, Text):
        return ascii(item.text)
    if isinstance(item, Sentence):
        return ascii([item.segmented, item.text(), [word.form for word in item.words]])
    return ascii([[token.text, token.whitespace_, token.is_sent_start] for token in item])
