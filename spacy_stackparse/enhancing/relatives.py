"""Relative clauses: the noun takes the place of the pronoun, which hangs from it as `ref`."""

from spacy.symbols import ADV, VERB

from .graph import SUBJECTS, Graph


def link_relative_clauses(graph: Graph) -> None:
    for clause in graph.by_kind["acl"] + graph.by_kind["advcl"]:
        if not graph.relations[clause].endswith(":relcl"):
            continue
        noun = graph.heads[clause]
        for predicate in (clause, *graph.dependents(clause, "conj")):
            pronoun = _pronoun(graph, predicate)
            if pronoun is not None:
                _replace(graph, pronoun, noun)
            elif predicate == clause:
                _fill_gap(graph, clause, noun)


def _pronoun(graph: Graph, clause: int) -> int | None:
    for token in range(graph.left_edge(clause), clause + 1):
        if "Rel" in graph.feature(token, "PronType"):
            return token
    return None


def _replace(graph: Graph, pronoun: int, noun: int) -> None:
    arcs, graph.arcs[pronoun] = graph.arcs[pronoun], [(noun, "ref")]
    for head, relation in arcs:
        graph.added[head] = [arc for arc in graph.added[head] if arc[0] != pronoun]
        graph.add(head, noun, "obl" if relation == "advmod" and graph.upos[noun] != ADV else relation)


def _fill_gap(graph: Graph, clause: int, noun: int) -> None:
    if not graph.dependents(clause, *SUBJECTS):
        graph.add(clause, noun, "nsubj")
        return
    while inner := graph.dependents(clause, "xcomp"):
        clause = inner[0]
    if graph.upos[clause] == VERB and not graph.dependents(clause, "obj"):
        graph.add(clause, noun, "obj")
