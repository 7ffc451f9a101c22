"""The ClearNLP label of a word whose place in the tree is final."""

from collections.abc import Callable

from . import lexicon
from .lexicon import HYPHENS
from .tree import NOUNS, SUBJECTS, Node

# As in every parser's labels, the root's and the unspecified one come first.
LABELS = tuple(
    """ROOT dep acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj
    csubj csubjpass dative det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod
    oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp""".split()
)
_KEPT = frozenset("appos aux case cc conj nummod parataxis punct".split())
_RENAMED = {
    "acl:relcl": "relcl", "advcl:relcl": "advcl", "aux:pass": "auxpass", "cc:preconj": "preconj",
    "compound:prt": "prt", "csubj:outer": "csubj", "det:predet": "predet", "discourse": "intj",
    "dislocated": "npadvmod", "flat": "compound", "goeswith": "compound", "list": "appos",
    "nmod:desc": "compound", "nmod:poss": "poss", "nsubj:outer": "nsubj",
    "nsubj:pass": "nsubjpass", "obl:agent": "npadvmod", "vocative": "npadvmod",
}  # fmt: skip


def label(word: Node) -> str:
    if word.is_root:
        return "ROOT"
    if word.label:
        return word.label
    relation = word.relation
    if relation in _RULES:
        return _RULES[relation](word)
    return relation if relation in _KEPT else _RENAMED.get(relation, "dep")


def _infinitive_mark(verb: Node) -> Node | None:
    return next((c for c in verb.children if c.relation == "mark" and c.lower == "to"), None)


def _acl(word: Node) -> str:
    is_complement = word.head.lower in lexicon.NOUNS_WITH_INFINITIVES
    return "relcl" if _infinitive_mark(word) and not is_complement else "acl"


def _advcl(word: Node) -> str:
    head, to = word.head, _infinitive_mark(word)
    if to and word.i > head.i:
        if head.pos == "ADJ" or head.lower in lexicon.USE or to.previous is head:
            return "xcomp"
    if word.previous is head and word.tag in ("VBG", "VBN") and head.tag == "VBN":
        return "xcomp"
    return "prep" if word.lower in lexicon.PREPOSITIONAL_PARTICIPLES else "advcl"


def _advmod(word: Node) -> str:
    head = word.head
    if word.lower in lexicon.NEGATIONS or word.lower == "no" and word.next.lower == "longer":
        return "neg"
    if word.lower in lexicon.PARTICLES and not word.children:
        if head.pos == "VERB" and word.i > head.i:
            return "prt"
        if head.pos == "NUM" and word.i < head.i:
            return "quantmod"
    return "advmod"


def _amod(word: Node) -> str:
    in_name = word.head.pos == "PROPN" and word.pos == "ADJ" and word.text.istitle()
    return _compound(word) if word.pos in NOUNS or in_name else "amod"


def _ccomp(word: Node) -> str:
    is_bare = word.tag == "VBG" and not word.child("aux") or _infinitive_mark(word)
    return "xcomp" if is_bare and not word.child(*SUBJECTS) else "ccomp"


def _compound(word: Node) -> str:
    head, hyphenated = word.head, word.next.lower in HYPHENS
    if hyphenated and head.pos in ("VERB", "ADJ") and word.pos in NOUNS:
        return "npadvmod"
    if word.pos in ("VERB", "ADJ") and head.pos not in NOUNS:
        return "amod"
    if word.pos == "NUM" and head.pos in NOUNS and not hyphenated:
        return "nummod"
    # A `compound` has nothing but other compounds between it and its head.
    following = word.next
    if following is head or hyphenated:
        return "compound"
    if word.child("conj") or following.relation == "punct" or following.pos == "NUM":
        return "nmod"
    return "nmod" if following.pos == "ADJ" and not following.text.istitle() else "compound"


def _csubj(word: Node) -> str:
    if word.i > word.head.i and word.head.child("expl"):
        return "ccomp" if word.child(*SUBJECTS) else "xcomp"
    return "csubjpass" if word.relation == "csubj:pass" else "csubj"


def _det(word: Node) -> str:
    return "quantmod" if word.lower == "a" and word.head.lower in lexicon.SCALES else "det"


def _expl(word: Node) -> str:
    if word.lower == "there":
        return "expl"
    if word.i > word.head.i and word.head.pos == "VERB":
        return "dobj"
    return "nsubjpass" if word.head.child("aux:pass") else "nsubj"


def _iobj(word: Node) -> str:
    verb = word.head
    return "dative" if verb.child("obj") and verb.lower not in lexicon.NAMING_VERBS else "dobj"


def _mark(word: Node) -> str:
    if word.lower in ("to", "na", "ta"):
        return "aux"
    return "advmod" if word.tag == "WRB" else "mark"


def _nmod(word: Node) -> str:
    head = word.head
    if word.pos == "ADP":
        return "prep"
    if word.pos == "NUM" and head.lower in lexicon.MONTHS:
        return "nummod"
    if word.i < head.i:
        if head.pos not in NOUNS:
            return "npadvmod"
        return "compound" if word.next is head else "nmod"
    return "appos" if word.tag == "PRP" else "npadvmod"


def _nsubj(word: Node) -> str:
    expletive = word.head.child("expl") if word.head.lower in lexicon.BE else None
    return "attr" if expletive and expletive.lower == "there" else "nsubj"


def _obj(word: Node) -> str:
    verb = word.head
    if verb.lower in lexicon.NAMING_VERBS:
        if verb.child("obj", "iobj", "aux:pass") is not word:
            return "oprd"
    if verb.i < word.i and word is not verb.dependents(("obj",))[-1]:
        return "dative"
    return "npadvmod" if verb.pos == "ADJ" else "dobj"


def _obl(word: Node) -> str:
    return "prep" if word.pos == "ADP" else "npadvmod"


def _predicate(word: Node) -> str:
    if word.pos in ("ADJ", "VERB") and not word.child("det"):
        return "acomp"
    return {"ADP": "prep", "ADV": "advmod"}.get(word.pos, "attr")


def _xcomp(word: Node) -> str:
    verb = word.head
    if word.is_clause or _infinitive_mark(word):
        return "xcomp"
    if word.lower == "sure" and verb.lower in lexicon.RAISING_VERBS:
        return "ccomp"
    is_passive = verb.child("aux:pass") or verb.tag == "VBN" and not verb.child("aux")
    if is_passive or verb.child("obj") or verb.lower in lexicon.SEEMING_VERBS:
        return "oprd"
    return _predicate(word)


_RULES: dict[str, Callable[[Node], str]] = {
    "acl": _acl, "advcl": _advcl, "advmod": _advmod, "amod": _amod, "ccomp": _ccomp,
    "compound": _compound, "csubj": _csubj, "csubj:pass": _csubj, "det": _det, "expl": _expl,
    "iobj": _iobj, "mark": _mark, "nmod": _nmod, "nmod:unmarked": _nmod, "nsubj": _nsubj,
    "obj": _obj, "obl": _obl, "obl:unmarked": _obl, "predicate": _predicate, "xcomp": _xcomp,
}  # fmt: skip
