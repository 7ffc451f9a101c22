"""Several treebanks as one corpus, each with an id and a weight."""

import heapq
import math
import random
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, partial
from itertools import zip_longest
from operator import itemgetter
from pathlib import Path
from statistics import median
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ...doc.keys import TREEBANK
from ...errors import InputError
from .readers import ExampleReader, create_reader, make_example

_WEIGHT = "stackparse.weight"


@registry.readers("stackparse.Treebanks.v1")
def create_treebanks(
    corpora: dict[str, Any], weights: dict[str, float] | None = None
) -> Callable[[Language], Iterator[Example]]:
    """The examples of each reader in `corpora`, marked with its name for `stackparse.Encoder.v2`.

    Under `stackparse.Batcher.v1`, a treebank's weight is how often an epoch has it: by default 1.
    """
    check_weights(corpora, weights or {})
    return partial(_examples, corpora, weights or {})


@registry.readers("stackparse.TreebankFolder.v1")
def create_treebank_folder(
    path: str | Path | None, balance: float = 0.0, sentences_per_doc: int = 10
) -> Callable[[Language], Iterator[Example]]:
    """`stackparse.Treebanks.v1` over a folder's CoNLL-U files, each named as its file is.

    With a `balance` of 0 every word weighs the same, and with 1 every treebank.
    """
    files = sorted(Path(path).glob("*.conllu")) if path else []
    if not files:
        raise InputError(f"The folder of treebanks, {path}, has no .conllu file.")
    corpora = {f.stem: create_reader(f, sentences_per_doc=sentences_per_doc) for f in files}
    count_words = cache(partial(_word_counts, corpora))
    return lambda nlp: _evenly(corpora, count_words(), balance, nlp)


@registry.augmenters("stackparse.unnamed_treebank.v1")
def unnamed_treebank(level: float, name: str = "xx") -> Callable:
    """Give that share of the examples another treebank's name, which so comes to stand for any."""
    return partial(_rename, level, name)


def _rename(level: float, name: str, nlp: Language, example: Example) -> Iterator[Example]:
    if random.random() < level:
        example = make_example(example.reference)
        example.predicted.user_data[TREEBANK] = name
    yield example


def _word_counts(corpora: dict[str, ExampleReader]) -> dict[str, int]:
    return {n: sum(len(s.words) for s in c.corpus.sentences()) or 1 for n, c in corpora.items()}


def _evenly(
    corpora: dict[str, ExampleReader], words: dict[str, int], balance: float, nlp: Language
) -> Iterator[Example]:
    """Each treebank is spread over the whole epoch, so that a stream forgets none."""

    def placed(name: str) -> Iterator[tuple[float, Example]]:
        weight, done = (median(words.values()) / words[name]) ** balance, 0
        for example in corpora[name](nlp):
            example.predicted.user_data |= {TREEBANK: name, _WEIGHT: weight}
            yield done / words[name], example
            done += len(example)

    return (example for _, example in heapq.merge(*map(placed, corpora), key=itemgetter(0)))


def check_weights(names: Container[str], weights: dict[str, float]) -> None:
    for name, weight in weights.items():
        if name not in names:
            raise InputError(f"There is a weight for '{name}', but no treebank of that name.")
        if not 0 < weight < math.inf:
            raise InputError(f"The weight of the treebank '{name}' must be a number above 0.")


def _examples(
    corpora: dict[str, Any], weights: dict[str, float], nlp: Language
) -> Iterator[Example]:
    # In turn, so that the start of a stream has all their labels.
    for examples in zip_longest(*(corpus(nlp) for corpus in corpora.values())):
        for name, example in zip(corpora, examples, strict=True):
            if example is not None:
                example.predicted.user_data |= {TREEBANK: name, _WEIGHT: weights.get(name, 1.0)}
                yield example


def by_weight(examples: Iterable[Example]) -> Iterator[Example]:
    """An example of weight 1.5 comes once, and a second time in half of the epochs."""
    for example in examples:
        times, chance = divmod(example.predicted.user_data.get(_WEIGHT, 1.0), 1)
        yield from [example] * (int(times) + bool(chance and random.random() < chance))


def keep_treebank(old: Example, new: Example) -> Example:
    """For an augmenter's result, which is a new Doc."""
    if TREEBANK in old.predicted.user_data:
        new.predicted.user_data.setdefault(TREEBANK, old.predicted.user_data[TREEBANK])
    return new
