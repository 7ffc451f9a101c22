"""What conjuncts share: the heads of the first one, and some of its dependents."""

from spacy.symbols import AUX, VERB

from .graph import ROOT, SUBJECTS, Graph, universal
from .markers import MARKED, marker

_NOT_INHERITED = {ROOT, "conj", "parataxis", "ref", "dep", "punct", "goeswith", "discourse", "list"}


def share_dependents(graph: Graph) -> None:
    for conjunct in graph.by_kind["conj"]:
        first = graph.heads[conjunct]
        if _lacks_a_subject(graph, conjunct):
            for subject, relation in graph.enhanced_dependents(first, *SUBJECTS):
                if subject < conjunct:
                    graph.add(conjunct, subject, _in_voice(graph, conjunct, relation))
        _share_objects(graph, first, conjunct)


def share_heads(graph: Graph) -> None:
    for conjunct in graph.by_kind["conj"]:
        first = graph.heads[conjunct]
        for head, relation in graph.arcs[first]:
            # In "a dog that barks and a cat", the cat doesn't bark.
            its_own = first < head < conjunct and head != graph.heads[first]
            if universal(relation) not in _NOT_INHERITED and not its_own:
                graph.add(head, conjunct, _with_own_marker(graph, conjunct, relation))


def _lacks_a_subject(graph: Graph, conjunct: int) -> bool:
    if graph.dependents(conjunct, *SUBJECTS, "expl", "orphan"):
        return False
    if graph.upos[conjunct] in (VERB, AUX):
        return "Imp" not in graph.feature(conjunct, "Mood")
    # A nominal or an adjective is a predicate by its own copula, or by the first conjunct's.
    return bool(graph.dependents(conjunct, "cop") or graph.dependents(graph.heads[conjunct], "cop"))


def _in_voice(graph: Graph, predicate: int, relation: str) -> str:
    kind = universal(relation)
    if relation.endswith(":outer"):
        return relation
    if graph.is_passive(predicate):
        return f"{kind}:pass"
    shares_auxiliary = "Part" in graph.feature(predicate, "VerbForm") and not graph.dependents(
        predicate, "aux", "cop"
    )
    return relation if shares_auxiliary else kind


def _share_objects(graph: Graph, first: int, conjunct: int) -> None:
    """An object of the first verb that comes after the second belongs to both."""
    if not graph.dependents(conjunct, "obj", "ccomp"):
        for token in graph.dependents(first, "obj", "ccomp"):
            if token > conjunct:
                graph.add(conjunct, token, graph.label(token))


def _with_own_marker(graph: Graph, conjunct: int, relation: str) -> str:
    """In "to Rome and from Paris", each conjunct has its own preposition."""
    kind = universal(relation)
    marked = kind in MARKED and graph.relations[graph.heads[conjunct]] == kind
    name = marker(graph, conjunct, kind) if marked else ""
    return f"{kind}:{name}" if name else relation
