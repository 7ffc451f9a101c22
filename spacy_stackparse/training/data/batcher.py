"""`stackparse.Batcher.v1`: what makes each epoch different.

`spacy train` reads its corpus once, but calls the batcher for every epoch. So this is where tag
corpora are sampled and examples are augmented.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import lru_cache, partial
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.vocab import Vocab

from ...corpus.blanks import blank
from .tag_corpus import TagCorpus
from .treebanks import by_weight, keep_treebank

# With `max_epochs = -1`, so many batches are read and shuffled at a time.
_STREAMED_BATCHES = 20


@registry.batchers("stackparse.Batcher.v1")
def create_batcher(
    size: int = 2000,
    tag_corpora: dict[str, Any] | None = None,
    augmenters: dict[str, Any] | None = None,
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Shuffled batches, mixed with a fresh sample of the `tag_corpora` and then augmented.

    `size` counts the treebank's words: tag corpora make batches larger, not more numerous.
    """
    return partial(_batches, size, [*(tag_corpora or {}).values()], [*(augmenters or {}).values()])


def _batches(
    size: int, tag_corpora: list[TagCorpus], augmenters: list[Callable], stream: Iterable[Example]
) -> Iterator[list[Example]]:
    for treebank in pools(stream, _STREAMED_BATCHES * size):
        yield from _pool_batches(size, tag_corpora, augmenters, treebank)


def pools(stream: Iterable[Example], words: int) -> Iterable[list[Example]]:
    """A list is one pool. A stream, which may be endless, comes about `words` at a time."""
    if isinstance(stream, Sized):
        return filter(None, [list(stream)])
    return minibatch_by_words(stream, words, tolerance=0.1)


def _pool_batches(
    size: int, tag_corpora: list[TagCorpus], augmenters: list[Callable], treebank: list[Example]
) -> Iterator[list[Example]]:
    vocab = treebank[0].reference.vocab
    treebank = list(by_weight(treebank)) or treebank[:1]
    random.shuffle(treebank)
    batches = list(minibatch_by_words(treebank, size, tolerance=0.1))
    for corpus in tag_corpora:
        for i, example in enumerate(corpus.sample(vocab, sum(map(len, treebank)))):
            batches[i % len(batches)].append(example)
    random.shuffle(batches)
    for batch in batches:
        for augment in augmenters:
            batch = [
                keep_treebank(old, new) for old in batch for new in augment(_blank(vocab), old)
            ]
        yield batch


@lru_cache(maxsize=1)
def _blank(vocab: Vocab) -> Language:
    """Augmenters take a pipeline, which a batcher isn't given."""
    return blank(vocab.lang, vocab)
