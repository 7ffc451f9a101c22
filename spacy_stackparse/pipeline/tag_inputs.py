"""The tags that a parser embeds, as the Docs have them now: predicted, given or corrected."""

from functools import lru_cache
from itertools import repeat

import numpy as np
from spacy.strings import get_string_id

from ..doc import attribute_of, read_tags
from ..errors import InputError
from ..ml.words import Ints, Words
from .base import label_ids
from .gold import Gold

_CORRECTED_SHARE = 0.3


def tag_ids(words: Words, tagset: str, known: tuple[str, ...], needed_by: str | None) -> Ints:
    """Each word's place in `known`, from 1, with 0 for an unknown tag.

    `needed_by` names the parser, if it can't do without them.
    """
    if attribute := attribute_of(words.docs, tagset):
        keys = words.tags[attribute].tolist()
        # An attribute is empty where spaCy can't hold the tag.
        if all(keys):
            return np.array(list(map(_ids_by_key(known).get, keys, repeat(0))), np.int64)
    tags = [tag for doc in words.docs for tag in read_tags(doc, tagset)]
    if needed_by and len(words) and not any(tags):
        raise InputError(
            f"'{needed_by}' reads {tagset} tags, and the Docs have none. In use, a tagger "
            "must run before it. In training, they come from stackparse.Jackknifed.v1 "
            "or from a tagger with annotate_in_update."
        )
    return label_ids(tags, known)[0][words.tokens] + 1


def correct_some(
    columns: list[Ints], inputs: dict[str, list[str]], gold: Gold, words: Words
) -> None:
    """Some sentences get their gold tags, so a parser learns to trust a tag above the states."""
    chosen = (np.random.random(len(words.lengths)) < _CORRECTED_SHARE).repeat(words.lengths)
    for ids, (tagset, known) in zip(columns, inputs.items(), strict=True):
        right = label_ids(gold.tags(tagset), known)[0] + 1
        np.copyto(ids, right, where=chosen & (right > 0))


@lru_cache(maxsize=16)
def _ids_by_key(known: tuple[str, ...]) -> dict[int, int]:
    return {get_string_id(tag): i for i, tag in enumerate(known, 1)}
