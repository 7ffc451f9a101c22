"""Prepositions and conjunctions in the labels, as in `obl:from` and `conj:and`."""

from functools import lru_cache
from unicodedata import category, normalize

from spacy.symbols import VERB

from .graph import Graph

_MARKED = {"nmod": ("case",), "obl": ("case",), "acl": ("mark", "case"), "advcl": ("mark", "case")}


def add_markers(graph: Graph) -> None:
    for kind, marker_kinds in _MARKED.items():
        for token in graph.by_kind[kind]:
            if graph.relations[token] == kind:
                _mark(graph, token, marker(graph, graph.dependents(token, *marker_kinds)))
    for first in dict.fromkeys(graph.heads[token] for token in graph.by_kind["conj"]):
        _mark_conjuncts(graph, graph.dependents(first, "conj"))


def marker(graph: Graph, words: list[int]) -> str:
    if not words:
        return ""
    word = words[-1]
    parts = [_spelling(graph, part) for part in (word, *graph.dependents(word, "fixed"))]
    return "_".join(parts) if all(parts) else ""


def _mark(graph: Graph, token: int, name: str) -> None:
    if name:
        graph.relabel(token, f"{graph.relations[token]}:{name}")


def _mark_conjuncts(graph: Graph, conjuncts: list[int]) -> None:
    """In "a, b and c", the conjunction of c is also that of b."""
    own = [marker(graph, [c for c in graph.dependents(t, "cc") if c < t]) for t in conjuncts]
    name = next(filter(None, reversed(own)), "")
    for token, its_own in zip(reversed(conjuncts), reversed(own), strict=True):
        name = its_own or name
        if graph.relations[token] == "conj":
            _mark(graph, token, name)


def _spelling(graph: Graph, word: int) -> str:
    """The lemma mends "&" and "thru", but a verb such as "including" marks in its own form."""
    token = graph.doc[word]
    lemma = "" if graph.upos[word] == VERB else _as_label(token.lemma_)
    return lemma or _as_label(token.text)


@lru_cache(maxsize=4096)
def _as_label(word: str) -> str:
    """UD allows only lower-case letters and their marks there."""
    word = normalize("NFC", word.lower().rstrip("."))
    return word if all(category(c) in ("Ll", "Lm", "Lo", "Mn", "Mc") for c in word) else ""
