"""The tags that a parser embeds, as the Docs have them now: predicted, given or corrected."""

from functools import lru_cache
from itertools import repeat

import numpy as np
from spacy.strings import get_string_id

from ..annotations import attribute_of, read_tags
from ..errors import InputError
from ..models.words import Ints, Words
from .base import label_ids


def tag_ids(words: Words, tagset: str, known: tuple[str, ...], parser: str) -> Ints:
    """Each word's place in `known`, from 1, with 0 for an unknown tag."""
    if attribute := attribute_of(words.docs, tagset):
        keys = words.of_words(words.token_attributes([attribute]))[:, 0].tolist()
        # An attribute is empty where spaCy can't hold the tag.
        if all(keys):
            return np.array(list(map(_ids_by_key(known).get, keys, repeat(0))), np.int64)
    tags = [tag for doc in words.docs for tag in read_tags(doc, tagset)]
    if len(words) and not any(tags):
        raise InputError(
            f"'{parser}' reads {tagset} tags, and the Docs have none. In use, a tagger "
            "must run before it. In training, they come from stackparse.Jackknifed.v1 "
            "or from a tagger with annotate_in_update."
        )
    return label_ids(tags, known)[0][words.tokens] + 1


@lru_cache(maxsize=16)
def _ids_by_key(known: tuple[str, ...]) -> dict[int, int]:
    return {get_string_id(tag): i for i, tag in enumerate(known, 1)}
