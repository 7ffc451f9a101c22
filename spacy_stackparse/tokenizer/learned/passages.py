"""Training text: a treebank's tokens as characters, with the label of each gap."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..contractions import WrittenToken, cuts_of
from .characters import INSIDE, SENTENCE, TOKEN, WORD, Array, Characters, plain_characters

_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff]")
_CLOSING = re.compile(r"[.,;:!?)\]»”…،؟।]+")
_OPENING = re.compile(r"[(\[«¿¡]|[^\W\d_]+['’]")
# In tokens. A short passage teaches what the ends of a text look like.
_LENGTHS = (12, 40, 120, 120)


@dataclass
class Passage:
    chars: Characters
    labels: Array  # for each character, of the gap before it
    words: list[str]  # as they are written
    opens: Array  # whether each character starts a sentence


def passages_of(texts: Sequence[Sequence[WrittenToken]]) -> Iterator[Passage]:
    draw = random.Random(0)
    is_spread = _has_no_spacing(texts)
    for text in texts:
        start = 0
        while start < len(text):
            end = start + draw.choice(_LENGTHS)
            while end < len(text) and not text[end - 1].spaced:
                end += 1
            tokens, start = list(text[start:end]), end
            if is_spread:
                tokens = _closed_up(tokens)
            if draw.random() < 0.5:
                tokens = _with_attached_marks(tokens)
            if len((passage := _passage(tokens)).chars) > 1:
                yield passage


def _has_no_spacing(texts: Sequence[Sequence[WrittenToken]]) -> bool:
    """Whether a file spaces all words of a script that is written without spaces."""
    spaced = [
        token.spaced
        for text in texts
        for token, after in pairwise(text)
        if _UNSPACED_SCRIPT.match(token.form[-1]) and _UNSPACED_SCRIPT.match(after.form)
    ]
    return sum(spaced) > 0.9 * len(spaced)


def _closed_up(tokens: list[WrittenToken]) -> list[WrittenToken]:
    return [
        replace(token, spaced=False)
        if _UNSPACED_SCRIPT.search(token.form[-1] + after.form[0])
        else token
        for token, after in zip(tokens, [*tokens[1:], tokens[-1]], strict=True)
    ]


def _with_attached_marks(tokens: list[WrittenToken]) -> list[WrittenToken]:
    """Some treebanks set off all punctuation, as no writer does."""
    tokens, is_quoting = list(tokens), False
    for i, token in enumerate(tokens):
        is_quoting ^= token.form == '"'
        closes = _CLOSING.fullmatch(token.form) or (token.form == '"' and not is_quoting)
        if closes and i and tokens[i - 1].spaced and tokens[i - 1].form[-1] != ".":
            tokens[i - 1] = replace(tokens[i - 1], spaced=False)
        elif _OPENING.fullmatch(token.form) or (token.form == '"' and is_quoting):
            # "po' di" keeps its space.
            is_elided = i + 1 < len(tokens) and tokens[i + 1].form[0].lower() in "aeiouhàèé"
            if len(token.form) == 1 or is_elided:
                tokens[i] = replace(token, spaced=False)
    return tokens


def _passage(tokens: list[WrittenToken]) -> Passage:
    text = "".join(token.form + " " * token.spaced for token in tokens).rstrip()
    labels, start = np.full(len(text) + 1, INSIDE, np.int8), 0
    for token in tokens:
        if len(token.words) > 1:
            labels[[start + cut for cut in cuts_of(token.form, token.words)]] = WORD
        labels[start] = SENTENCE if token.opens_sentence else TOKEN
        start += len(token.form) + token.spaced
    plain, offsets = plain_characters(text)
    # A cut before a character that isn't read passes to the next.
    labels = np.maximum.reduceat(labels, np.append(0, offsets + 1))[:-1]
    cuts = np.flatnonzero(labels).tolist()
    words = [plain[a:b].rstrip() for a, b in zip(cuts, [*cuts[1:], None], strict=False)]
    return Passage(Characters(plain), labels.clip(max=TOKEN), words, labels == SENTENCE)
