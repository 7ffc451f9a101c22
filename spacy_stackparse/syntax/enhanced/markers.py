"""Prepositions and conjunctions in the labels, as in `obl:from` and `conj:and`."""

from functools import lru_cache
from unicodedata import category, normalize

from spacy.symbols import VERB

from .graph import Graph

MARKED = ("nmod", "obl", "acl", "advcl")


def add_markers(graph: Graph) -> None:
    for kind in MARKED:
        for token in graph.by_kind[kind]:
            if graph.relations[token] == kind:
                _mark(graph, token, marker(graph, token, kind))
    for first in dict.fromkeys(graph.heads[token] for token in graph.by_kind["conj"]):
        _mark_conjuncts(graph, graph.dependents(first, "conj"))


def marker(graph: Graph, token: int, kind: str) -> str:
    """What marks the token as a dependent of that kind; empty if nothing does."""
    words = graph.dependents(token, "mark") if kind in ("acl", "advcl") else []
    if not words and kind == "advcl":
        adverbs = [word for word in graph.dependents(token, "advmod") if word < token]
        words = [word for word in adverbs[:1] if "Int" in graph.feature(word, "PronType")]
    words = words or graph.dependents(token, "case")
    # In "at Mary's" the preposition marks, and of several the last.
    before = [word for word in words if word < token]
    return _expression(graph, before[-1] if before else words[0]) if words else ""


def _expression(graph: Graph, word: int) -> str:
    parts = [spelling(graph, part) for part in (word, *graph.dependents(word, "fixed"))]
    return "_".join(parts) if all(parts) else ""


def _mark(graph: Graph, token: int, name: str) -> None:
    if name:
        graph.relabel(token, f"{graph.relations[token]}:{name}")


def _mark_conjuncts(graph: Graph, conjuncts: list[int]) -> None:
    """In "a, b and c", the conjunction of c is also that of b."""
    conjunctions = [graph.dependents(token, "cc") for token in conjuncts]
    own = [_expression(graph, words[0]) if words else "" for words in conjunctions]
    name = next(filter(None, reversed(own)), "")
    for token, its_own in zip(reversed(conjuncts), reversed(own), strict=True):
        name = its_own or name
        if graph.relations[token] == "conj":
            _mark(graph, token, name)


def spelling(graph: Graph, word: int) -> str:
    """The lemma mends "&" and "thru", but a verb such as "including" marks in its own form."""
    token = graph.doc[word]
    lemma = "" if graph.upos[word] == VERB else _as_label(token.lemma_)
    return lemma or _as_label(token.text)


@lru_cache(maxsize=4096)
def _as_label(word: str) -> str:
    """UD allows only lower-case letters and their marks there."""
    word = normalize("NFC", word.lower().rstrip("."))
    return word if all(category(c) in ("Ll", "Lm", "Lo", "Mn", "Mc") for c in word) else ""
