"""`stackparse.Batcher.v1`: what makes each epoch different.

`spacy train` reads its corpus once, but calls the batcher for every epoch. So this is where tag
corpora are sampled and examples are augmented.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

import spacy
from spacy import registry
from spacy.language import Language
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.vocab import Vocab

from .tag_corpus import TagCorpus


@registry.batchers("stackparse.Batcher.v1")
def create_batcher(
    size: int = 2000,
    tag_corpora: dict[str, Any] | None = None,
    augmenters: dict[str, Any] | None = None,
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """`size` counts the treebank's words: tag corpora make batches larger, not more numerous."""
    return partial(_batches, size, [*(tag_corpora or {}).values()], [*(augmenters or {}).values()])


def _batches(
    size: int, tag_corpora: list[TagCorpus], augmenters: list[Callable], stream: Iterable[Example]
) -> Iterator[list[Example]]:
    treebank = list(stream)
    if not treebank:
        return
    vocab = treebank[0].reference.vocab
    random.shuffle(treebank)
    batches = list(minibatch_by_words(treebank, size, tolerance=0.1))
    for corpus in tag_corpora:
        for i, example in enumerate(corpus.sample(vocab, sum(map(len, treebank)))):
            batches[i % len(batches)].append(example)
    random.shuffle(batches)
    for batch in batches:
        for augment in augmenters:
            batch = [changed for example in batch for changed in augment(_blank(vocab), example)]
        yield batch


@lru_cache(maxsize=1)
def _blank(vocab: Vocab) -> Language:
    """Augmenters take a pipeline, which a batcher isn't given."""
    return spacy.blank(vocab.lang, vocab=vocab)
