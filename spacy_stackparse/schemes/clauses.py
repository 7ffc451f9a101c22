"""Coordination, complements and clauses side by side."""

from .function_words import SUBJECTS, is_clause, raise_copula
from .lexicon import BE, RAISING_VERBS
from .tree import Word


def chain_conjuncts(word: Word) -> None:
    """Each conjunct hangs from the one before, and so does the conjunction between them."""
    if word.relation != "conj" or word.label:
        return
    previous = word.head
    for conjunct in previous.dependents(("conj",)):
        if conjunct.label:
            continue
        conjunct.attach(previous, "conj")
        if previous.i < conjunct.i:
            for child in list(conjunct.children):
                if previous.i < child.i < conjunct.i and child.relation == "cc":
                    child.attach(previous)
        previous = conjunct


def make_small_clause(word: Word) -> None:
    """In "let him go", the object is the subject of a `ccomp`."""
    verb = word.head
    if word.relation != "xcomp" or word.label or verb.lower not in RAISING_VERBS:
        return
    subject = verb.child("obj", "iobj", "expl")
    if subject and verb.i < subject.i < word.i:
        subject.attach(word)
        subject.relation = "nsubj:pass" if word.child("aux:pass") else "nsubj"
        word.label = "ccomp"


def head_free_relative_by_verb(word: Word) -> None:
    """In "I like what you did", "what" is the object of "did"."""
    pronoun = word.head
    if word.relation not in ("acl:relcl", "advcl:relcl") or word.i < pronoun.i:
        return
    if not pronoun.tag.startswith("W") or pronoun.lower in ("which", "that"):
        return
    copula = pronoun.child("cop")
    if copula and copula.i > pronoun.i:
        return
    if copula:
        raise_copula(copula)
    word.replace(pronoun)
    word.adopt(c for c in pronoun.children if c.relation != "space")
    stranded = [c for c in word.dependents(("obl",)) if c.pos == "ADP" and not c.children]
    if pronoun.tag == "WRB":
        pronoun.relation = "advmod"
    elif not word.child(*SUBJECTS):
        pronoun.relation = "nsubj:pass" if word.child("aux:pass") else "nsubj"
    elif stranded:
        pronoun.attach(stranded[0])
        pronoun.settle("pobj")
    else:
        pronoun.relation = "predicate" if word.lower in BE else "obj"
    word.relation = _CLAUSAL.get(word.relation, word.relation)
    for preposition in word.dependents(("case",)):
        preposition.relation = "case:clause"


_CLAUSAL = {
    "obj": "ccomp", "predicate": "ccomp", "xcomp": "ccomp", "advmod": "advcl", "nsubj": "csubj",
    "nsubj:pass": "csubj:pass", "nsubj:outer": "csubj:outer",
}  # fmt: skip


def head_by_last_clause(word: Word) -> None:
    """Of clauses side by side, the last is the head and the earlier one its `ccomp`."""
    first = word.head
    if word.relation != "parataxis" or word.label or word.i < first.i or not first.is_root:
        return
    if not (is_clause(word) and is_clause(first) and word.child(*SUBJECTS)):
        return
    opening = word.children[0]
    if opening.lower in ("(", "[") or any(
        c.i > word.i and c.relation not in ("punct", "parataxis", "space") for c in first.children
    ):
        return
    word.replace(first)
    first.settle("ccomp")
    word.adopt([child for child in first.children if child.i > word.i])


def is_existential(verb: Word) -> bool:
    expletive = verb.child("expl")
    return expletive is not None and expletive.lower == "there" and verb.lower in BE
