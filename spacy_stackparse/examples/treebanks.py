"""`stackparse.Treebanks.v1`: several treebanks as one corpus, each with an id and a weight."""

import math
import random
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ..errors import InputError
from ..models.encoder import TREEBANK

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
        new.predicted.user_data[TREEBANK] = old.predicted.user_data[TREEBANK]
    return new
