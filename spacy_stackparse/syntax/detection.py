"""Which scheme a Doc's trees are in."""

from zlib import crc32

from spacy.attrs import DEP, HEAD
from spacy.symbols import ADP, NOUN, PRON, PROPN
from spacy.tokens import Doc, Token

# In the form of an extension's key, as `Doc.from_docs` warns of any other.
_REWRITTEN = ("._.", "stackparse.clearnlp", 0, None)

# Labels of spaCy's English pipelines, by the versions of UD that have them too.
_IN_NO_VERSION = frozenset(
    """acomp agent attr dative intj meta npadvmod oprd pcomp pobj poss preconj predet prep prt
    quantmod relcl""".split()
)
_IN_VERSION_1 = frozenset("auxpass csubjpass dobj neg nsubjpass".split())
# Without "cc", "dep" and "punct", which spaCy's German pipelines have too.
_IN_BOTH_VERSIONS = frozenset(
    """acl advcl advmod amod appos aux case ccomp compound conj csubj det expl mark nmod nsubj
    nummod parataxis xcomp""".split()
)
_ONLY_UD = frozenset(
    """clf cop discourse dislocated fixed flat goeswith iobj list mwe name obj obl orphan
    reparandum vocative""".split()
)


def mark_rewritten(doc: Doc) -> None:
    """Labels don't tell the schemes apart in "cats and dogs". A new parse voids the mark."""
    doc.user_data[_REWRITTEN] = _checksum(doc)


def is_clearnlp(doc: Doc) -> bool:
    """Whether `stack_clearnlp` made the trees, or their labels are those of spaCy's English."""
    if _is_marked(doc):
        return True
    labels = labels_in(doc)
    return bool(labels & _IN_NO_VERSION or labels & _IN_VERSION_1 and not _shows_ud(doc, labels))


def is_mixed(doc: Doc) -> bool:
    labels = labels_in(doc)
    return bool(labels & _IN_NO_VERSION and labels & _ONLY_UD) and not _is_marked(doc)


def labels_in(doc: Doc) -> set[str]:
    return {doc.vocab.strings[key] for key in set(doc.to_array(DEP).tolist())}


def _shows_ud(doc: Doc, labels: set[str]) -> bool:
    subtyped = {label.partition(":")[0] for label in labels if ":" in label}
    if (labels | subtyped) & _ONLY_UD or subtyped & (_IN_BOTH_VERSIONS | {"cc"}):
        return True
    if doc.lang_ != "en":
        return bool(labels & _IN_BOTH_VERSIONS)
    return any(map(_is_attached_as_in_ud, doc))


def _is_attached_as_in_ud(token: Token) -> bool:
    label, head = token.dep_, token.head
    if label == "case":
        return token.i < head.i and token.pos == ADP
    if label == "cc":
        return token.i < head.i and head.dep_ == "conj"
    if label == "nsubj":
        return any(sibling.dep_ == "expl" for sibling in head.lefts)
    if label in ("xcomp", "parataxis") and token.pos in (NOUN, PROPN, PRON):
        # In spaCy's trees, such a noun is a mistagged verb or an aside in brackets.
        return not any(child.dep_ == "aux" or child.is_bracket for child in token.lefts)
    return False


def _is_marked(doc: Doc) -> bool:
    return _REWRITTEN in doc.user_data and doc.user_data[_REWRITTEN] == _checksum(doc)


def _checksum(doc: Doc) -> int:
    return crc32(doc.to_array([HEAD, DEP]).tobytes())
