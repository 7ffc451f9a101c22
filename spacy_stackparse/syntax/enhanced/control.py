"""The subjects of open clausal complements: "she" of "leave" in "she wants to leave"."""

from .graph import SUBJECTS, Graph, universal

# spaCy lets a user's heads form a cycle.
_MAX_DEPTH = 50


def add_controlled_subjects(graph: Graph) -> None:
    for complement in sorted(graph.by_kind["xcomp"], key=lambda token: _depth(graph, token)):
        head = graph.heads[complement]
        # In "made it hard to leave", the complement's subject is the clause that "it" stands for.
        if any(head < token < complement for token in graph.dependents(head, "expl")):
            continue
        controllers = (
            graph.enhanced_dependents(head, "obj")
            or graph.enhanced_dependents(head, "iobj")
            or graph.enhanced_dependents(head, *SUBJECTS)
        )
        for predicate in (complement, *graph.dependents(complement, "conj")):
            if not graph.dependents(predicate, *SUBJECTS):
                for subject, relation in controllers:
                    if not relation.endswith(":outer"):
                        kind = "csubj" if universal(relation) == "csubj" else "nsubj"
                        graph.add(predicate, subject, f"{kind}:xsubj")


def _depth(graph: Graph, token: int) -> int:
    """In a chain of complements, the outer one must get its subject first."""
    depth = 0
    while graph.kinds[token] in ("xcomp", "conj") and depth < _MAX_DEPTH:
        token, depth = graph.heads[token], depth + 1
    return depth
