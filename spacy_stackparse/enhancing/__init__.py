"""The enhanced graph of Universal Dependencies, by rule from the basic trees."""

from collections.abc import Collection

from .control import add_controlled_subjects
from .coordination import share_dependents, share_heads
from .graph import Arc, Graph
from .markers import add_markers
from .relatives import link_relative_clauses

__all__ = ["Arc", "Graph", "enhance", "is_universal"]

_RELATIONS = frozenset(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp""".split()
)


def is_universal(labels: Collection[str]) -> bool:
    """Whether all of these are relations of UD version 2, or subtypes of them."""
    return all(label.partition(":")[0].lower() in _RELATIONS for label in labels)


def enhance(graph: Graph) -> list[list[Arc]]:
    """Each token's arcs, sorted by head. Later steps build on the arcs of earlier ones."""
    add_markers(graph)
    share_dependents(graph)
    link_relative_clauses(graph)
    add_controlled_subjects(graph)
    share_heads(graph)
    return graph.sorted_arcs()
