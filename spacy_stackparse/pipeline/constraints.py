"""The heads and relations that a Doc already has, for a parser that must keep them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..errors import InputError
from ..ml.words import Ints, Words
from ..syntax.trees import ANY_HEAD, ANY_WORD, why_no_tree

_ROOT_LABELS = np.array([get_string_id("ROOT"), get_string_id("root")], dtype=np.uint64)


@dataclass
class Given:
    heads: Ints  # a position in the sentence, ANY_WORD or ANY_HEAD
    relations: NDArray[np.uint64]  # string ids, and 0 where the parser is free

    def in_pieces(self, whole: Words, pieces: Words) -> "Given":
        """A piece needs a root of its own, so only the arcs within it bind its tree."""
        starts = pieces.sentence_starts
        heads = whole.sentence_starts + self.heads - 1
        inside = (self.heads > 0) & (starts[heads.clip(min=0)] == starts)
        is_cut = pieces.lengths.repeat(pieces.lengths) < whole.lengths.repeat(whole.lengths)
        others = np.where(is_cut & (self.heads != 0), ANY_HEAD, self.heads)
        return Given(np.where(inside, heads - starts + 1, others), self.relations)


def mend_first_boundary(doc: Doc) -> None:
    """Given a partial tree, spaCy starts the sentence at its left edge, not at the first word."""
    starts = doc.to_array(SENT_START).astype(np.int64)
    if len(doc) and starts[0] == -1 and doc.has_annotation("DEP"):
        starts[np.flatnonzero(starts == 1)[:1]] = -1
        starts[0] = 1
        doc.from_array([SENT_START], starts.astype(np.uint64))


def given_arcs(words: Words) -> Given:
    """A token that is its own head has none, unless its relation is the root's."""
    offsets, relations = words.token_attributes([HEAD, DEP])[words.tokens].T
    offsets = offsets.astype(np.int64)
    is_root = (offsets == 0) & np.isin(relations, _ROOT_LABELS)
    head_words = np.searchsorted(words.tokens, words.tokens + offsets).clip(max=len(words) - 1)
    starts = words.sentence_starts
    heads = np.where(offsets != 0, head_words - starts + 1, np.where(relations, ANY_WORD, ANY_HEAD))
    heads[is_root] = 0

    outside = (starts[head_words] != starts) | (words.tokens[head_words] != words.tokens + offsets)
    for start in np.unique(starts[heads != ANY_HEAD]).tolist():
        end = int(np.searchsorted(starts, start, side="right"))
        doc = int(words.doc_of_token[words.tokens[start]])
        tokens = (words.tokens[start:end] - words.doc_bounds[doc]).tolist()
        forms = [words.docs[doc][token].text for token in tokens]
        if outside[start:end].any():
            cause = f"the head of '{forms[outside[start:end].argmax()]}' is not one of its words"
        else:
            cause = why_no_tree(heads[start:end], forms)
        if cause:
            raise InputError(f"No tree fits the sentence '{' '.join(forms[:30])}': {cause}.")
    return Given(heads, np.where(is_root, 0, relations).astype(np.uint64))
