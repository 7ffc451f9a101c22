"""The enhanced graph of Universal Dependencies, by rule from the basic trees."""

from ..ud_rules import is_universal
from .control import add_controlled_subjects
from .coordination import share_dependents, share_heads
from .graph import Arc, Graph
from .markers import add_markers
from .relatives import link_relative_clauses

__all__ = ["Arc", "Graph", "enhance", "is_universal"]


def enhance(graph: Graph) -> list[tuple[Arc, ...]]:
    """Each token's arcs, sorted by head. Later steps build on the arcs of earlier ones."""
    add_markers(graph)
    share_dependents(graph)
    link_relative_clauses(graph)
    add_controlled_subjects(graph)
    share_heads(graph)
    return graph.sorted_arcs()
