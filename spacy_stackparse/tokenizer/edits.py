"""Tokenising an edited copy of a text, and cutting the text itself at the same places."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX, NORM, SPACY
from spacy.tokens import Doc

# The last character of an edit that keeps a period with its word: a letter, which no rule parts.
GLUE = "\u0298"


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for start, end, replacement in edits:
        pieces += [text[done:start], replacement]
        done = end
    return "".join(pieces) + text[done:]


def tokenize_edited(text: str, edits: Sequence[Edit], tokenize: Callable[[str], Doc]) -> Doc:
    """`edits` are in order and apart. They may add a space between two other characters."""
    if not edits:
        return tokenize(text)
    # For each edit: the offset in the copy from which its shift applies.
    limits, shifts = [], [0]
    for start, end, replacement in edits:
        shift = shifts[-1] + end - start - len(replacement)
        # What was deleted goes to the token before it, or after a space to the one after it.
        limits.append(end - shift + (not replacement and not text[start - 1 : start].strip()))
        shifts.append(shift)
    copy = tokenize(edited(text, edits))
    offsets, spaced, norms = copy.to_array([IDX, SPACY, NORM]).T
    offsets = offsets.astype(np.int64)
    starts = offsets + np.array(shifts)[np.searchsorted(limits, offsets, side="right")]
    bounds = np.minimum.accumulate(np.append(starts, len(text))[::-1])[::-1]
    # A cut inside a ligature leaves an empty token.
    kept = np.flatnonzero(np.diff(bounds))
    words = [text[start:end] for start, end in pairwise(bounds.tolist()) if start < end]
    spaces = [s and w[-1] == " " for w, s in zip(words, spaced[kept].tolist(), strict=True)]
    doc = Doc(copy.vocab, [w[:-1] if s else w for w, s in zip(words, spaces, strict=True)], spaces)
    doc.from_array([NORM], norms[kept])
    for start, _, replacement in edits:
        if replacement == GLUE:
            token = doc[int(np.searchsorted(bounds[kept], start, side="right")) - 1]
            token.norm_ = token.lex.norm_
    return doc
