"""Gold annotation, lined up with the words that the networks see."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.attrs import DEP, HEAD, ORTH, SENT_START
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.training import Example

from ..doc import read_tags
from ..doc.entities import biluo_tags
from ..errors import InputError
from ..ml.words import Ints, Words
from ..syntax.trees import never_reach_a_root
from .base import MISSING
from .distributions import Choices, taught_heads, taught_labels

_BLANK = get_string_id("_")


def aligned_tokens(example: Example) -> Ints:
    """For each predicted token, the reference token with the same extent, or MISSING."""
    if np.array_equal(example.x.to_array(ORTH), example.y.to_array(ORTH)):
        return np.arange(len(example.x))
    x2y, y2x = example.alignment.x2y, example.alignment.y2x
    matches = np.full(len(example.x), MISSING)
    for i in np.flatnonzero(x2y.lengths == 1).tolist():
        j = int(x2y[i][0])
        if y2x.lengths[j] == 1:
            matches[i] = j
    return matches


def head_tokens(doc: Doc) -> Ints:
    """Each token's head, where a root is its own, or MISSING. Never projectivised."""
    offsets, deps = doc.to_array([HEAD, DEP]).reshape(-1, 2).T
    heads = np.arange(len(doc)) + offsets.astype(np.int64)
    cyclic = np.flatnonzero(never_reach_a_root(heads))
    if len(cyclic):
        context = doc[max(0, int(cyclic[0]) - 3) : int(cyclic[0]) + 8].text
        raise InputError(f"The gold heads form a cycle near '{context}'.")
    # `spacy convert` makes a word with _ for its head and relation a root labelled "_".
    return np.where((offsets != 0) | ((deps != 0) & (deps != _BLANK)), heads, MISSING)


def has_heads(doc: Doc) -> bool:
    return bool(doc.to_array([HEAD, DEP]).any())


def give_gold_sentences(examples: Iterable[Example]) -> None:
    """Train sentence by sentence also where the reader left the boundaries unset."""
    for example in examples:
        predicted = example.predicted
        if len(predicted) < 2 or predicted.has_annotation("SENT_START"):
            continue
        if example.reference.has_annotation("SENT_START"):
            matches = aligned_tokens(example)
            opens = (example.reference.to_array(SENT_START) == 1)[matches] & (matches != MISSING)
            opens[0] = True
            predicted.from_array([SENT_START], np.where(opens, 1, -1).astype(np.uint64))


class Gold:
    def __init__(self, examples: Sequence[Example], words: Words) -> None:
        self._references = [example.reference for example in examples]
        self._words = words
        sizes = [len(reference) for reference in self._references]
        self._offsets = np.cumsum(sizes) - sizes
        self._size = sum(sizes)
        # MISSING indexes the last element, so arrays over the references get a spare one there.
        self._matches = self._concatenate(map(aligned_tokens, examples))[words.tokens]

    def tags(self, tagset: str) -> list[str]:
        return self._pick([tag for doc in self._references for tag in read_tags(doc, tagset)])

    def relations(self) -> list[str]:
        return self._pick([token.dep_ for doc in self._references for token in doc])

    def lemmas(self) -> list[str]:
        return self._pick([token.lemma_ for doc in self._references for token in doc])

    def entities(self) -> list[str]:
        """BILUO tags, with "" where nothing is known."""
        return self._pick([tag for doc in self._references for tag in biluo_tags(doc)])

    def heads(self) -> Ints:
        """Positions in the word's sentence, with 0 for the root; MISSING if outside it."""
        word_of_token = np.full(self._size + 1, MISSING)
        word_of_token[self._matches] = np.arange(len(self._words))
        word_of_token[MISSING] = MISSING
        heads = np.append(self._concatenate(map(head_tokens, self._references)), MISSING)
        head_words = word_of_token[heads[self._matches]]
        starts = self._words.sentence_starts
        known = (head_words != MISSING) & (starts[head_words] == starts)
        positions = np.where(head_words == np.arange(len(starts)), 0, head_words - starts + 1)
        return np.where(known, positions, MISSING)

    def taught_labels(self, name: str, labels: Sequence[str]) -> Choices | None:
        return taught_labels(self._references, self._matches, name, labels)

    def taught_heads(self) -> Choices | None:
        return taught_heads(self._references, self._matches, self._words)

    def sentence_starts(self) -> Ints:
        """1 where a word opens a sentence, 0 where it doesn't, or MISSING."""
        gold = Words(self._references, max_length=max(1, self._size))
        opens = np.full(self._size + 1, MISSING)
        first_words = gold.sentence_starts == np.arange(len(gold))
        known = gold.token_attributes([SENT_START])[gold.tokens, 0] != 0
        opens[gold.tokens] = np.where(first_words, 1, np.where(known, 0, MISSING))
        return opens[self._matches]

    def _concatenate(self, indices: Iterable[Ints]) -> Ints:
        return np.concatenate(
            [
                np.where(part == MISSING, MISSING, part + offset)
                for part, offset in zip(indices, self._offsets, strict=True)
            ]
        )

    def _pick(self, values: list[str]) -> list[str]:
        values.append("")
        return [values[i] for i in self._matches.tolist()]
