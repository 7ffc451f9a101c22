"""Coordination, complements, free relatives and clauses side by side."""

from .copulas import raise_copula
from .lexicon import BE, RAISING_VERBS
from .prepositions import BEFORE_CLAUSE
from .tree import SUBJECTS, Node

_AS_A_CLAUSE = {
    "obj": "ccomp", "predicate": "ccomp", "xcomp": "ccomp", "advmod": "advcl", "nsubj": "csubj",
    "nsubj:pass": "csubj:pass", "nsubj:outer": "csubj:outer",
}  # fmt: skip


def chain_conjuncts(word: Node) -> None:
    """Each conjunct hangs from the one before, and so does the conjunction between them."""
    previous = word.head
    for conjunct in previous.dependents(("conj",)):
        conjunct.attach(previous)
        conjunct.settle("conj")
        previous.adopt(c for c in conjunct.dependents(("cc",)) if previous.i < c.i < conjunct.i)
        previous = conjunct


def share_with_last_conjunct(word: Node) -> None:
    """In "read and sign it", what follows both verbs hangs from the nearer one."""
    conjuncts = [child for child in word.head.dependents(("conj",)) if child.i < word.i]
    if conjuncts and word.head.i < word.i and conjuncts[-1].pos == word.head.pos:
        if conjuncts[-1].pos == "VERB" and not conjuncts[-1].child(*SUBJECTS, "obj"):
            word.attach(conjuncts[-1])


def make_small_clause(word: Node) -> None:
    """In "let him go", the object is the subject of a `ccomp`."""
    verb = word.head
    if verb.lower not in RAISING_VERBS:
        return
    subject = verb.child("obj", "iobj", "expl")
    if subject and verb.i < subject.i < word.i:
        subject.attach(word)
        subject.relation = "nsubj:pass" if word.child("aux:pass") else "nsubj"
        word.relation = "ccomp"


def head_free_relative_by_verb(word: Node) -> None:
    """In "I like what you did", "what" is the object of "did"."""
    pronoun = word.head
    if word.i < pronoun.i:
        return
    if not pronoun.tag.startswith("W") or pronoun.lower in ("which", "that"):
        return
    if copula := pronoun.child("cop"):
        if copula.i > pronoun.i:
            return
        raise_copula(copula)
    if own_copula := word.child("cop"):
        raise_copula(own_copula)
        word = own_copula
    if word.head is not pronoun:
        return
    word.take_over(pronoun)
    word.relation = _AS_A_CLAUSE.get(word.relation, word.relation)
    for preposition in word.dependents(("case",)):
        preposition.relation = BEFORE_CLAUSE
    _fill_gap(pronoun, word)


def _fill_gap(pronoun: Node, verb: Node) -> None:
    stranded = [c for c in verb.dependents(("obl",)) if c.pos == "ADP" and not c.children]
    if pronoun.tag == "WRB":
        pronoun.relation = "advmod"
    elif not verb.child(*SUBJECTS):
        pronoun.relation = "nsubj:pass" if verb.child("aux:pass") else "nsubj"
    elif stranded:
        pronoun.attach(stranded[0])
        pronoun.settle("pobj")
    else:
        pronoun.relation = "predicate" if verb.lower in BE else "obj"


def head_by_last_clause(word: Node) -> None:
    """Of clauses side by side, the last is the head and the earlier one its `ccomp`."""
    first = word.head
    if word.i < first.i or not first.is_clause:
        return
    if not word.child(*SUBJECTS) or word.children[0].text in ("(", "["):
        return
    if first.relation == "ccomp" and word.i < first.head.i:
        # Both are quoted, and "she said" follows.
        word.attach(first.head)
        word.relation = "ccomp"
    elif first.is_root and not _interrupts(word, first):
        word.replace(first)
        first.settle("ccomp")
        word.adopt(child for child in first.children if child.i > word.i)


def _interrupts(aside: Node, clause: Node) -> bool:
    later = (child for child in clause.children if child.i > aside.i)
    return any(child.relation not in ("punct", "parataxis", "space") for child in later)
