"""The copula, which is a dependent in UD and heads its clause in ClearNLP."""

from .lexicon import ADJUNCT_PREPOSITIONS, HYPHENS, SENTENCE_ADVERBS
from .tree import SUBJECTS, Node

_OF_THE_CLAUSE = frozenset(
    [*SUBJECTS, "aux", "aux:pass", "mark", "advcl", "advcl:relcl", "parataxis", "discourse"]
    + ["vocative", "dislocated", "cc", "list", "reparandum"]
)
_NOMINAL = ("NOUN", "PROPN", "PRON", "SYM", "DET", "X")
# These mark an adjective's own complement: "easy to use", "good at running".
_COMPLEMENT_MARKS = ("to", "than", "at", "of", "about", "in", "with", "for")


def raise_copula(copula: Node) -> None:
    """The predicate keeps what belongs to its own phrase."""
    predicate = copula.head
    embeds_a_clause = _is_outer(copula, predicate)
    copula.replace(predicate)
    if embeds_a_clause:
        copula.adopt(c for c in predicate.children if c.i < copula.i or c.relation == "parataxis")
        predicate.relation = "ccomp"
    else:
        copula.adopt(c for c in predicate.children if _belongs_to_clause(c, predicate, copula))
        predicate.relation = "obl" if predicate.child("case") else "predicate"
    copula.pos = "AUX"


def _is_outer(copula: Node, predicate: Node) -> bool:
    """As in "the plan is to leave" and "the truth is that it is late"."""
    if predicate.child("nsubj:outer", "csubj:outer") or len(predicate.dependents(("cop",))) > 1:
        return True
    marks = predicate.dependents(("mark",))
    return predicate.pos == "VERB" and any(mark.i > copula.i for mark in marks)


def _belongs_to_clause(child: Node, predicate: Node, copula: Node) -> bool:
    relation = child.relation
    if relation == "conj":
        return child.is_clause
    if relation == "space":
        return False
    if child.i < copula.i < predicate.i or predicate.i < copula.i < child.i:
        return True
    if relation == "advmod":
        return _modifies_clause(child, predicate)
    if relation == "obl":
        return predicate.pos != "ADJ" or child.i < predicate.i or _is_adjunct(child, predicate)
    if relation == "advcl" and predicate.pos == "ADJ":
        mark = child.child("mark")
        return mark is None or mark.lower not in _COMPLEMENT_MARKS
    if relation == "obl:unmarked":
        return child.i > predicate.i
    return relation in _OF_THE_CLAUSE


def _modifies_clause(adverb: Node, predicate: Node) -> bool:
    if adverb.i > predicate.i:
        return adverb.lower != "enough"
    if adverb.next.lower in HYPHENS:
        return False
    if adverb.lower in SENTENCE_ADVERBS:
        return True
    openers = predicate.dependents(("det", "case", "nmod:poss"))
    return predicate.pos in _NOMINAL and not any(opener.i < adverb.i for opener in openers)


def _is_adjunct(oblique: Node, adjective: Node) -> bool:
    case = oblique.child("case")
    if case is None or case.previous is adjective:
        return False
    return case.lower in ADJUNCT_PREPOSITIONS or case.previous.text == ","
