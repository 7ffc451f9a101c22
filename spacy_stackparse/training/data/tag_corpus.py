"""`stackparse.TagCorpus.v1`: a corpus that teaches one tagset and nothing else."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from spacy import registry
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab

from ...corpus.docs import words_to_doc
from ...corpus.entities import entity_tags, store_entities
from ...corpus.multiwords import as_tokens
from ...corpus.options import Options
from ...corpus.sentence import BLANK, ENTS, Sentence
from ...corpus.streams import Corpus
from ...corpus.tagsets import tag_field
from ...doc import TAGS, TAGS_ONLY, set_columns
from ...errors import InputError
from .readers import make_example

_SENTENCES_PER_DOC = 10
# Some corpora have a paragraph on each line.
_LONG_SENTENCE = 60


@registry.readers("stackparse.TagCorpus.v1")
def create_tag_corpus(
    path: str | Path,
    tagset: str,
    ratio: float = 1.0,
    encoding: str = "utf-8",
    tag_column: int | None = None,
) -> "TagCorpus":
    """A corpus that teaches one tagset. An epoch has `ratio` words of it per treebank word."""
    if ratio <= 0:
        raise InputError(f"The ratio of the tag corpus '{tagset}' must be above 0.")
    return TagCorpus(Corpus(path, options=Options(encoding, tag_column)), tagset, ratio)


class TagCorpus:
    """Streamed from disk for every use, so it need not fit in memory."""

    # Not a dataclass, which spaCy would turn into a dict on its way to `initialize`.
    def __init__(self, corpus: Corpus, tagset: str, ratio: float) -> None:
        """`ratio` is its number of words in an epoch, for each word of the treebank."""
        self.corpus, self.tagset, self.ratio = corpus, tagset, ratio

    def __call__(self, nlp: Language) -> Iterator[Example]:
        return self._examples(nlp.vocab, self._tagged_sentences())

    def sample(self, vocab: Vocab, treebank_words: int) -> list[Example]:
        """A fresh sample for one epoch. A corpus smaller than that is used whole, once."""
        share = self.ratio * treebank_words / self._word_count
        chosen = [item for item in self._tagged_sentences() if random.random() < share]
        random.shuffle(chosen)
        return list(self._examples(vocab, chosen))

    @cached_property
    def _word_count(self) -> int:
        return sum(len(tags) for _, tags in self._tagged_sentences())

    def _tagged_sentences(self) -> Iterator[tuple[Sentence, list[str]]]:
        self.corpus.refuse_raw_text()
        empty = True
        for path, format in self.corpus.files:
            for whole, _ in map(as_tokens, self.corpus.only(path, format).sentences()):
                field = tag_field(whole, format, self.tagset, self.corpus.options.tag_column)
                long = len(whole.words) > _LONG_SENTENCE
                for sentence in whole.split_at_punctuation() if long else [whole]:
                    tags = [word.get(field) for word in sentence.words]
                    tags = entity_tags(sentence) if self.tagset == ENTS else tags
                    if any(tag != BLANK for tag in tags):
                        empty = False
                        yield sentence, ["" if tag == BLANK else tag for tag in tags]
        if empty:
            raise InputError(
                f"The tag corpus '{self.tagset}' is empty: {self.corpus.argument} has no tags."
            )

    def _examples(
        self, vocab: Vocab, tagged: Iterable[tuple[Sentence, list[str]]]
    ) -> Iterator[Example]:
        for group in minibatch(tagged, _SENTENCES_PER_DOC):
            reference = words_to_doc(vocab, [sentence for sentence, _ in group])
            column = [tag for _, tags in group for tag in tags]
            if self.tagset == ENTS:
                store_entities(reference, column)
            else:
                set_columns(reference, TAGS, {self.tagset: column})
            # The tagger checks that it has the tagset named here.
            reference.user_data[TAGS_ONLY] = "" if self.tagset == ENTS else self.tagset
            yield make_example(reference)
