"""The ClearNLP label of a word whose place in the tree is final."""

from collections.abc import Callable

from .clauses import is_existential
from .function_words import SUBJECTS, is_clause
from .lexicon import (
    BE,
    HYPHENS,
    MONTHS,
    NEGATIONS,
    NOUNS_WITH_INFINITIVES,
    PARTICLES,
    SEEMING_VERBS,
)
from .nominals import NOUNS
from .tree import Word

_COMPOUNDING = ("compound", "nmod:desc", "space")
_RENAMED = {
    "root": "ROOT", "nsubj:pass": "nsubjpass", "nsubj:outer": "nsubj", "csubj:pass": "csubjpass",
    "csubj:outer": "csubj", "aux:pass": "auxpass", "nmod:poss": "poss", "acl:relcl": "relcl",
    "advcl:relcl": "advcl", "compound:prt": "prt", "cc:preconj": "preconj", "det:predet": "predet",
    "nmod:desc": "compound", "flat": "compound", "goeswith": "compound", "vocative": "npadvmod",
    "discourse": "intj", "list": "appos", "obl:unmarked": "npadvmod", "obl:agent": "npadvmod",
    "dislocated": "npadvmod", "obj": "dobj",
}  # fmt: skip
_KEPT = frozenset("appos aux case cc conj csubj det nummod parataxis punct".split())


def label(word: Word) -> str:
    if word.is_root:
        return "ROOT"
    if word.label:
        return word.label
    relation = word.relation
    if relation in _RULES:
        return _RULES[relation](word)
    return relation if relation in _KEPT else _RENAMED.get(relation, "dep")


def _acl(word: Word) -> str:
    noun = word.head
    mark = word.child("mark")
    if mark and mark.lower == "to" and noun.lower not in NOUNS_WITH_INFINITIVES:
        return "relcl"
    return "acl"


def _advcl(word: Word) -> str:
    mark, head = word.child("mark"), word.head
    if mark and mark.lower == "to" and word.i > head.i:
        if head.pos == "ADJ" or head.lower in ("use", "uses", "used", "using"):
            return "xcomp"
    return "advcl"


def _ccomp(word: Word) -> str:
    mark = word.child("mark")
    is_bare = word.tag == "VBG" and not word.child("aux") or mark and mark.lower == "to"
    return "xcomp" if is_bare and not word.child(*SUBJECTS) else "ccomp"


def _advmod(word: Word) -> str:
    if word.lower in NEGATIONS:
        return "neg"
    head = word.head
    if word.lower in PARTICLES and head.pos == "VERB" and word.i > head.i and not word.children:
        return "prt"
    return "advmod"


def _amod(word: Word) -> str:
    in_name = word.head.pos == "PROPN" and word.text.istitle() and word.pos == "ADJ"
    return _compound(word) if word.pos in NOUNS else _in_compound(word) if in_name else "amod"


def _in_compound(word: Word) -> str:
    """A `compound` is followed by nothing but other compounds and its head."""
    if word.child("conj"):
        return "nmod"
    for sibling in word.head.children:
        if word.i < sibling.i < word.head.i and sibling.relation not in _COMPOUNDING:
            if sibling.lower not in HYPHENS and not (
                sibling.relation == "amod" and sibling.text.istitle()
            ):
                return "nmod"
    return "compound"


def _compound(word: Word) -> str:
    head = word.head
    if word.next.lower in HYPHENS and head.pos in ("VERB", "ADJ") and word.pos in NOUNS:
        return "npadvmod"
    if word.pos in ("VERB", "ADJ") and not word.tag.startswith("NNP"):
        return "amod"
    if word.pos == "NUM" and head.pos in NOUNS and word.next.lower not in HYPHENS:
        return "nummod"
    return _in_compound(word)


def _expl(word: Word) -> str:
    if word.lower == "there":
        return "expl"
    if word.i > word.head.i and word.head.pos == "VERB":
        return "dobj"
    return "nsubjpass" if word.head.child("aux:pass") else "nsubj"


def _csubj(word: Word) -> str:
    if word.i > word.head.i and word.head.child("expl"):
        return "ccomp" if word.child(*SUBJECTS) else "xcomp"
    return "csubjpass" if word.relation == "csubj:pass" else "csubj"


def _iobj(word: Word) -> str:
    return "dative" if word.head.child("obj") else "dobj"


def _mark(word: Word) -> str:
    if word.lower in ("to", "na", "ta"):
        return "aux"
    return "advmod" if word.tag == "WRB" else "mark"


def _nmod(word: Word) -> str:
    if word.pos == "ADP":
        return "prep"
    if word.pos == "NUM" and word.head.lower in MONTHS:
        return "nummod"
    if word.i < word.head.i:
        return "nmod" if word.head.pos in NOUNS else "npadvmod"
    return "npadvmod"


def _nsubj(word: Word) -> str:
    return "attr" if is_existential(word.head) else "nsubj"


def _obl(word: Word) -> str:
    return "prep" if word.pos == "ADP" else "npadvmod"


def _predicate(word: Word) -> str:
    if word.pos in ("ADJ", "VERB") and not word.child("det"):
        return "acomp"
    if word.pos == "ADP":
        return "prep"
    return "advmod" if word.pos == "ADV" else "attr"


def _xcomp(word: Word) -> str:
    verb = word.head
    if is_clause(word):
        return "xcomp"
    if verb.child("obj", "aux:pass", "nsubj:pass") or verb.tag == "VBN" and not verb.child("aux"):
        return "oprd"
    return "oprd" if verb.lower in SEEMING_VERBS else _predicate(word)


_RULES: dict[str, Callable[[Word], str]] = {
    "acl": _acl, "advcl": _advcl, "ccomp": _ccomp, "advmod": _advmod, "amod": _amod, "compound": _compound, "csubj": _csubj,
    "csubj:pass": _csubj, "expl": _expl, "iobj": _iobj, "mark": _mark, "nmod": _nmod,
    "nmod:unmarked": _nmod, "nsubj": _nsubj, "obl": _obl, "predicate": _predicate,
    "xcomp": _xcomp,
}  # fmt: skip
