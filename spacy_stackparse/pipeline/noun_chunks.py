"""Base noun phrases from Universal Dependencies labels. spaCy's iterators expect other schemes."""

from collections.abc import Collection, Iterator

from spacy.errors import Errors
from spacy.symbols import NOUN, PRON, PROPN
from spacy.tokens import Doc, Span, Token

_NOMINALS = (NOUN, PROPN, PRON)
_LEFT_MODIFIERS = {"det", "amod", "compound", "nummod", "nmod", "flat", "name", "goeswith"}
_NAME_PARTS = {"flat", "name", "goeswith"}
_NEVER_A_PHRASE = {"fixed", "mwe", "case", "mark", "det", "reparandum"}
_OTHER_SCHEMES = {"pobj", "prep", "adpobj", "nk"}


def uses_ud_labels(labels: Collection[str]) -> bool:
    return not _OTHER_SCHEMES.intersection(labels) and "nsubj" in labels


def noun_chunks(doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Each nominal with the modifiers before it and the rest of its name, never nested."""
    doc = doclike.doc
    if not doc.has_annotation("DEP"):
        raise ValueError(Errors.E029)
    label = doc.vocab.strings.add("NP")
    phrases = [_extent(word) for word in doclike if _heads_a_phrase(word)]
    covered = 0
    for start, end in sorted(phrases, key=lambda extent: (extent[0], -extent[1])):
        if start >= covered:
            covered = end
            yield start, end, label


def _relation(token: Token) -> str:
    return token.dep_.partition(":")[0]


def _heads_a_phrase(word: Token) -> bool:
    return word.pos in _NOMINALS and _relation(word) not in _NEVER_A_PHRASE


def _extent(word: Token) -> tuple[int, int]:
    start = word.i
    # A predicate also heads its clause's subject and copula: stop where those begin.
    for child in reversed(list(word.lefts)):
        if _relation(child) in _LEFT_MODIFIERS and not _has_preposition(child):
            start = child.left_edge.i
        elif _relation(child) not in ("punct", "dep", "advmod"):
            break
    while word.doc[start].is_space:
        start += 1
    last = word
    for child in word.rights:
        if _relation(child) in _NAME_PARTS:
            last = child
    return start, last.i + 1


def _has_preposition(word: Token) -> bool:
    return _relation(word) == "nmod" and any(_relation(child) == "case" for child in word.lefts)
