"""A Doc's entities as a tag for each token."""

from spacy.attrs import ENT_IOB, IS_SPACE
from spacy.tokens import Doc

# The values of `token.ent_iob`. It is 0 where nothing is known.
INSIDE, OUTSIDE, BEGINS = 1, 2, 3


def biluo_tags(doc: Doc) -> list[str]:
    """Such as "B-ORG", or "" where nothing is known. Whitespace is no entity's first or last."""
    marks, spaces = doc.to_array([ENT_IOB, IS_SPACE]).reshape(-1, 2).T.tolist()
    tags = ["O" if mark == OUTSIDE else "" for mark in marks]
    for entity in doc.ents if BEGINS in marks else ():
        words = [i for i in range(entity.start, entity.end) if not spaces[i]]
        positions = "U" if len(words) == 1 else f"B{'I' * (len(words) - 2)}L"
        for i, position in zip(words, positions, strict=False):
            tags[i] = f"{position}-{entity.label_}"
    return tags
