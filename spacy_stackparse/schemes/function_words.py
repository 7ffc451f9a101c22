"""Copulas and prepositions, which are dependents in UD and heads in ClearNLP."""

from .lexicon import CONJUNCTIONS, GIVING_VERBS, PREPOSITIONS
from .tree import Word

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass", "expl")
_OUTER_SUBJECTS = ("nsubj:outer", "csubj:outer")
_OF_THE_CLAUSE = frozenset(
    [*SUBJECTS, "aux", "aux:pass", "mark", "advcl", "advcl:relcl", "parataxis", "discourse"]
    + ["vocative", "dislocated", "punct", "cc", "obl:unmarked", "list", "reparandum"]
)
_VERBAL = ("VERB", "AUX")
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X")
_INSIDE_A_CLAUSE = frozenset([*SUBJECTS, "cop", "aux", "aux:pass"])


def is_clause(word: Word) -> bool:
    return word.pos in _VERBAL or any(c.relation in _INSIDE_A_CLAUSE for c in word.children)


def rearrange_fixed(word: Word) -> None:
    """UD heads "because of" and "as well as" by their first word, whatever their syntax."""
    if word.relation != "fixed" or word.head.i > word.i:
        return
    first = word.head
    parts = [first, *first.dependents(("fixed",))]
    last = parts[-1]
    phrase = " ".join(part.lower for part in parts)
    if first.is_root:
        for part in parts[1:]:
            part.settle("dep")
    elif first.relation == "cc" or phrase in _HEADED_BY_LAST:
        last.replace(first)
        last.adopt(first.children)
        for part in parts[:-1]:
            part.settle(_HEADED_BY_LAST.get(phrase, "advmod"))
    elif first.head.pos in ("NUM", "SYM") and first.relation == "advmod":
        for part in parts:
            part.attach(first.head)
            part.settle("amod" if part.pos == "ADJ" or part.lower in _COMPARATIVES else "quantmod")
    elif first.pos == "ADP" and last.pos in ("NOUN", "PROPN") and first.relation != "case":
        first.settle("prep")
        for part in parts[1:]:
            part.settle("pobj")
        clause = first.head
        if phrase == "in order" and not clause.is_root:
            first.replace(clause)
            first.settle("prep")
            clause.attach(last)
            clause.settle("acl")
    elif phrase in ("because of", "due to"):
        last.settle("pcomp")
    else:
        for part in parts[1:]:
            if first.relation in ("case", "mark", "advmod"):
                part.attach(first.head)
                part.relation = first.relation
            else:
                part.settle("advmod")


_COMPARATIVES = ("more", "less", "fewer")
_HEADED_BY_LAST = {
    "such as": "amod", "as well": "advmod", "instead of": "advmod", "rather than": "advmod",
    "kind of": "advmod", "sort of": "advmod", "each other": "det", "one another": "det",
}  # fmt: skip


def raise_copula(word: Word) -> None:
    """The copula heads its clause, and the predicate keeps what belongs to its own phrase."""
    if word.relation != "cop":
        return
    predicate = word.head
    outer = predicate.child(*_OUTER_SUBJECTS) or len(predicate.dependents(("cop",))) > 1
    embeds_a_clause = bool(outer) or predicate.pos == "VERB" and _has_mark_after(predicate, word)
    word.replace(predicate)
    predicate.relation = "predicate"
    if embeds_a_clause:
        word.adopt(child for child in predicate.children if child.i < word.i)
        word.adopt(predicate.dependents(("parataxis",)))
        predicate.relation = "ccomp" if predicate.child(*SUBJECTS) else "xcomp"
        predicate.label = predicate.relation
    else:
        word.adopt([c for c in predicate.children if _belongs_to_clause(c, predicate, word)])
        if predicate.child("case"):
            predicate.relation = "obl"
    word.pos = "AUX"


def _has_mark_after(predicate: Word, copula: Word) -> bool:
    return any(mark.i > copula.i for mark in predicate.dependents(("mark",)))


def _belongs_to_clause(child: Word, predicate: Word, copula: Word) -> bool:
    relation = child.relation
    if relation == "conj":
        return is_clause(child)
    if relation == "space":
        return False
    if child.i < copula.i < predicate.i or predicate.i < copula.i < child.i:
        return relation != "case" or child.i > copula.i
    if relation == "advmod":
        if child.i > predicate.i:
            return child.lower != "enough"
        if child.lower in _SENTENCE_ADVERBS:
            return True
        return predicate.pos in _NOMINAL and _opens_phrase(child, predicate)
    if relation == "obl":
        return predicate.pos != "ADJ" or child.i < predicate.i or _is_adjunct(child)
    if relation == "advcl" and predicate.pos == "ADJ":
        mark = child.child("mark")
        return mark is None or mark.lower not in ("to", "than", "at", "of", "about", "in", "with")
    if relation == "obl:unmarked":
        return child.i > predicate.i
    if relation == "punct":
        return child.lower != "-"
    return relation in _OF_THE_CLAUSE


_SENTENCE_ADVERBS = frozenset(
    """not n't n’t nt never also still always now already often probably actually definitely
    usually currently certainly therefore however thus then generally sometimes obviously clearly
    apparently indeed again once typically perhaps simply""".split()
)


def _opens_phrase(adverb: Word, predicate: Word) -> bool:
    return predicate.pos != "NUM" and not any(
        c.i < adverb.i and c.relation in ("det", "case", "nmod:poss") for c in predicate.children
    )


def _is_adjunct(oblique: Word) -> bool:
    case = oblique.child("case")
    return case is not None and case.lower in _ADJUNCT_PREPOSITIONS


_ADJUNCT_PREPOSITIONS = frozenset(
    "in at on during after before since because despite until under as by without".split()
)


def raise_preposition(word: Word) -> None:
    """Each preposition heads the next, and the last one its object."""
    if word.relation not in ("case", "case:clause", "mark") or word.label:
        return
    head = word.head
    if word.relation == "case":
        if word.tag == "POS" or word.pos == "PART" and word.i > head.i:
            return
        if word.i > head.i and _strand(word):
            return
        if (
            word.lower == "at"
            and head.lower in ("least", "most", "best", "all")
            or (word.lower == "as" and head.lower == "such")
        ):
            if word.next is head:
                word.settle("advmod")
                head.relation = "advmod"
                return
    elif word.relation == "mark" and not _is_prepositional_mark(word):
        return
    clausal = word.relation != "case" or head.pos in ("VERB", "ADV")
    relation = head.relation
    word.replace(head, "pcomp" if clausal else "pobj")
    head.relation = "object"
    word.adopt([c for c in head.children if _belongs_to_preposition(c, head, word)])
    if word.label in ("pobj", "pcomp"):
        word.label = "prep"
    elif relation == "obl:agent":
        word.label = "agent"
    elif relation not in ("conj", "root") and not word.label:
        word.label = "prep"
        if word.lower == "to" and word.head.lower in GIVING_VERBS and not clausal:
            word.label = "dative"
    if word.label == "prep" and word.pos in ("ADV", "ADJ") and head.child("case", "mark"):
        word.label = "advmod"
    word.pos = "ADP"


def _strand(preposition: Word) -> bool:
    """In "the house that I live in", the preposition stays with the verb."""
    noun = preposition.head
    verb = noun.head
    if noun.is_root or not noun.i < verb.i < preposition.i:
        return False
    preposition.attach(verb)
    preposition.settle("prep")
    noun.attach(preposition)
    noun.settle("pobj")
    return True


def _is_prepositional_mark(mark: Word) -> bool:
    verb = mark.head
    if mark.tag == "TO" or mark.pos == "PART" or mark.lower in CONJUNCTIONS or mark.i > verb.i:
        return False
    if mark.lower == "with" and verb.child(*SUBJECTS) and verb.tag != "VBG":
        return False
    if mark.lower in PREPOSITIONS:
        return mark.lower != "to" or verb.tag != "VB"
    first_verb = verb.child("aux", "aux:pass") or verb
    return first_verb.tag == "VBG" and not verb.child(*SUBJECTS)


def _belongs_to_preposition(child: Word, noun: Word, preposition: Word) -> bool:
    if child.relation == "conj":
        if child.child("case") or child.relation == "conj" and child.pos == "ADP":
            return True
        mark = child.child("mark")
        return mark is not None and _is_prepositional_mark(mark)
    if child.relation in ("space", "case"):
        return False
    return child.i < preposition.i < noun.i or child.relation == "parataxis"
