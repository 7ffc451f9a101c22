"""Prepositions, which are dependents in UD and head their phrases in ClearNLP."""

from .lexicon import CONJUNCTIONS, GIVING_VERBS, HYPHENS, POSSESSIVES, PREPOSITIONS
from .tree import SUBJECTS, Node

# The relation of a preposition whose object has become a clause.
BEFORE_CLAUSE = "case:clause"
_ALSO_CONJUNCTIONS = ("after", "as", "before", "since", "until", "for")
_ADVERBS = {("at", "least"), ("at", "most"), ("at", "best"), ("at", "all"), ("as", "such")}


def raise_preposition(word: Node) -> None:
    """Each preposition heads the next, and the last one its object."""
    relation, head = word.relation, word.head
    if relation == "case":
        if word.tag == "POS" or word.i > head.i and (word.lower in POSSESSIVES or _strand(word)):
            return
        if head.relation in SUBJECTS and word.lower in _ALSO_CONJUNCTIONS and word.i < head.i:
            # A subject has no preposition: the parser missed a clause's marker.
            word.attach(head.head)
            word.settle("mark")
            return
        if word.next is head and (word.lower, head.lower) in _ADVERBS:
            word.settle("advmod")
            if head.relation in ("nmod", "obl"):
                head.relation = "advmod"
            return
    elif relation == "mark" and not _is_preposition(word):
        return
    takes_noun = relation == "case" and head.pos not in ("VERB", "ADV")
    word.replace(head)
    head.settle("pobj" if takes_noun else "pcomp")
    word.adopt(c for c in head.children if _belongs_to_preposition(c, head, word))
    if word.relation not in ("conj", "root"):
        word.label = _label(word, head)
    word.pos = "ADP"


def _label(preposition: Node, complement: Node) -> str:
    if preposition.relation == "obl:agent":
        return "agent"
    if preposition.pos in ("ADV", "ADJ") and complement.child("case", "mark"):
        return "advmod"  # "prior to"
    if preposition.next.lower in HYPHENS and preposition.i < preposition.head.i:
        return "nmod"  # "in-house staff"
    gives = preposition.lower == "to" and preposition.head.lower in GIVING_VERBS
    return "dative" if gives and complement.label == "pobj" else "prep"


def _strand(preposition: Node) -> bool:
    """In "the house which I live in", the preposition stays with the verb."""
    noun = preposition.head
    verb = noun.head
    if not noun.i < verb.i < preposition.i:
        return False
    preposition.attach(verb)
    preposition.settle("prep")
    noun.attach(preposition)
    noun.settle("pobj")
    return True


def _is_preposition(mark: Node) -> bool:
    """As in "after leaving", and not in "after he left"."""
    verb = mark.head
    if mark.tag == "TO" or mark.pos == "PART" or mark.lower in CONJUNCTIONS or mark.i > verb.i:
        return False
    if mark.lower in PREPOSITIONS:
        return mark.lower != "to" or bool(mark.tag) and verb.tag != "VB"
    first_verb = verb.child("aux", "aux:pass") or verb
    return first_verb.tag == "VBG" and not verb.child(*SUBJECTS)


def _belongs_to_preposition(child: Node, complement: Node, preposition: Node) -> bool:
    if child.relation == "conj":
        mark = child.child("mark")
        own_case = any(case.i < child.i for case in child.dependents(("case", BEFORE_CLAUSE)))
        return own_case or child.pos == "ADP" or mark is not None and _is_preposition(mark)
    if child.relation in ("space", "case"):
        return False
    return child.i < preposition.i < complement.i or child.relation == "parataxis"
