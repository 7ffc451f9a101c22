"""Phrases such as "because of", which UD heads by their first word whatever their syntax."""

from .lexicon import COMPARATIVES
from .tree import Node

# With the label of the other words.
_HEADED_BY_LAST = {
    "such as": "amod", "as well": "advmod", "instead of": "advmod", "rather than": "advmod",
    "kind of": "advmod", "sort of": "advmod", "each other": "det", "one another": "det",
}  # fmt: skip


def rearrange_fixed(word: Node) -> None:
    first = word.head
    if first.i > word.i:
        return
    rest = first.dependents(("fixed",))
    parts, last = [first, *rest], rest[-1]
    phrase = " ".join(part.lower for part in parts)
    if first.relation == "cc" or phrase in _HEADED_BY_LAST:
        last.take_over(first)
        for part in parts[:-1]:
            part.settle(_HEADED_BY_LAST.get(phrase, "advmod"))
    elif first.relation == "advmod" and first.head.pos in ("NUM", "SYM"):
        for part in parts:
            part.attach(first.head)
            part.settle("amod" if part.lower in COMPARATIVES else "quantmod")
    elif first.pos == "ADP" and last.pos in ("NOUN", "PROPN") and first.relation != "case":
        _make_prepositional(first, rest)
    elif phrase in ("because of", "due to"):
        last.settle("pcomp")
    elif first.relation in ("case", "mark", "advmod"):
        for part in rest:
            part.attach(first.head)
            part.relation = first.relation
    else:
        for part in rest:
            part.settle("advmod")


def _make_prepositional(preposition: Node, nouns: list[Node]) -> None:
    """The clause after "in order" or "in case" is the noun's."""
    clause = preposition.head
    if preposition.relation == "mark" and not clause.is_root:
        preposition.replace(clause)
        clause.attach(nouns[-1])
        clause.settle("acl")
    preposition.settle("prep")
    for noun in nouns:
        noun.settle("pobj")
