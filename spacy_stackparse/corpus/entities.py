"""Entities in sentences: `NE=B-ORG` and `NE=I-ORG` in MISC, which `spacy convert` reads too.

In a sentence that `has_entities`, a word without the key is in no entity, and `NE=_` is unknown.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.tokens import Doc

from ..doc.entities import BEGINS, INSIDE, OUTSIDE
from .sentence import BLANK, ENTITY_KEY, ENTS, Sentence

# IOB1, IOB2, BILUO, and the schemes that have E and S for L and U, or M for I.
ENTITY_TAG = re.compile(r"([BILUESM])-(.+)")


def as_iob2(tags: Iterable[str]) -> Iterator[str]:
    """A sentence's tags in any scheme. What is no such tag becomes BLANK."""
    open_label = None
    for tag in tags:
        if match := ENTITY_TAG.fullmatch(tag):
            position, label = match.groups()
            yield f"{'I' if position in 'ILEM' and label == open_label else 'B'}-{label}"
            open_label = label if position in "BIM" else None
        else:
            yield "O" if tag == "O" else BLANK
            open_label = None


def entity_tags(sentence: Sentence) -> list[str]:
    """In IOB2, with BLANK where nothing is known."""
    if not sentence.has_entities:
        return [BLANK] * len(sentence.words)
    return list(as_iob2(word.get(ENTS) for word in sentence.words))


def set_entity_tags(sentence: Sentence, tags: Iterable[str]) -> None:
    """Where they mean the same as the sentence's own, those keep their spelling."""
    tags = list(as_iob2(tags))
    is_known = any(tag != BLANK for tag in tags)
    if any(ENTITY_KEY in word.misc for word in sentence.words):
        sentence.has_entities = True
        if tags == entity_tags(sentence):
            return
        drop_entities(sentence)
    sentence.has_entities = is_known
    for word, tag in zip(sentence.words, tags, strict=True):
        if is_known and tag != "O":
            word.set_tag(ENTS, tag)


def drop_entities(sentence: Sentence) -> None:
    sentence.has_entities = False
    for word in sentence.words:
        word.drop_misc(f"{ENTITY_KEY}=")


def noticing_entities(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Once a file has left O unwritten, its sentences without any tag have no entities."""
    omits_outside = False
    for sentence in sentences:
        marked = [
            w for w in sentence.words if ENTITY_KEY in w.misc and ENTITY_KEY in w.misc_values()
        ]
        is_tagged = any(tag != BLANK for tag in as_iob2(word.get(ENTS) for word in marked))
        omits_outside |= is_tagged and len(marked) < len(sentence.words)
        sentence.has_entities |= is_tagged or omits_outside
        yield sentence


def store_entities(doc: Doc, tags: Iterable[str]) -> None:
    """From each token's IOB2 tag. Anything else is unknown."""
    marks, add = {"B": BEGINS, "I": INSIDE, "O": OUTSIDE}, doc.vocab.strings.add
    rows = [(marks.get(tag[:1], 0), add(tag[2:])) for tag in tags]
    doc.from_array([ENT_IOB, ENT_TYPE], np.array(rows, np.uint64))
