"""What the guidelines of Universal Dependencies allow in any language, as tables over labels."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

RELATIONS = frozenset(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp""".split()
)

_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
_ONLY_FOR_UPOS = {
    "advmod": "ADV ADJ CCONJ DET PART SYM",
    "aux": "AUX",
    "case": "ADP ADV CCONJ INTJ NOUN PART SCONJ SYM VERB X",
    "cc": "ADP ADV CCONJ PART SCONJ SYM X",
    "cop": "AUX PRON DET SYM",
    "det": "DET PRON",
    "expl": "PRON DET PART",
    "goeswith": "X",
    "mark": "ADP ADV CCONJ PART SCONJ SYM VERB X",
    "nummod": "NUM NOUN SYM",
    "punct": "PUNCT",
}
_HEAD_FIRST = ("appos", "conj", "fixed", "flat", "goeswith")
_UNDER_ANY_FUNCTION_WORD = "conj goeswith punct reparandum"
# Function words take few dependents.
_ONLY_DEPENDENTS = {
    "aux": f"{_UNDER_ANY_FUNCTION_WORD} fixed cc",
    "case": f"{_UNDER_ANY_FUNCTION_WORD} fixed cc advmod obl",
    "cc": f"{_UNDER_ANY_FUNCTION_WORD} fixed",
    "clf": f"{_UNDER_ANY_FUNCTION_WORD} fixed cc advmod obl",
    "cop": f"{_UNDER_ANY_FUNCTION_WORD} fixed cc",
    "det": f"{_UNDER_ANY_FUNCTION_WORD} fixed cc advmod obl det case clf flat compound discourse "
    "parataxis",
    "fixed": _UNDER_ANY_FUNCTION_WORD,
    "goeswith": "",
    "mark": f"{_UNDER_ANY_FUNCTION_WORD} fixed cc advmod obl",
    "punct": "punct",
}
_UNDER_POSSESSIVES = ("appos", "acl", "nmod")
_NOMINAL_UPOS = ("NOUN", "PROPN", "PRON")
_NOMINAL_RELATIONS = ("nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod")

# Roles that a head gives to one dependent at most.
SUBJECT, OBJECT = 1, 2


def is_universal(labels: Collection[str]) -> bool:
    """Whether all of these are relations of UD version 2, or subtypes of them."""
    return all(label.partition(":")[0].lower() in RELATIONS for label in labels)


def is_mostly_universal(labels: Collection[str]) -> bool:
    """A typo or two in a treebank make no other scheme. UD's version 1 has six or more others."""
    others = sum(not is_universal([label]) for label in labels)
    return others <= min(2, len(labels) // 10)


class WordRules(NamedTuple):
    """What follows from a word's UPOS and features. The tuples are indexed by label."""

    before_head: tuple[bool, ...]  # the labels that it may have on that side of its head
    after_head: tuple[bool, ...]
    dependents: tuple[frozenset[int], ...]  # with each label of its own, those barred below it
    is_negation: bool  # as an adverb, it may modify a function word
    is_nominal: bool


class Rules:
    """The rules for one parser's labels, of which the first is the root's."""

    def __init__(self, labels: Sequence[str]) -> None:
        kinds = (label.partition(":")[0].lower() for label in labels)
        self.kinds = [kind if kind in RELATIONS else "dep" for kind in kinds]
        self.roles = [
            SUBJECT if "subj" in kind and not label.endswith(":outer") else OBJECT * (kind == "obj")
            for label, kind in zip(labels, self.kinds, strict=True)
        ]
        self._cached = cache(self._for_class)

    def for_word(self, upos: str, features: str) -> WordRules:
        """A word without one of UD's tags may have any relation."""
        upos = upos if upos in _UPOS else ""
        values = dict(item.partition("=")[::2] for item in features.split("|"))
        negation = upos in ("PART", "ADV") and values.get("Polarity") == "Neg"
        # The first word of a fixed expression, such as "of course", acts as another class.
        acts_as = values["ExtPos"] if values.get("ExtPos") in _UPOS else upos
        return self._cached(upos, acts_as, negation, values.get("Poss") == "Yes")

    def _for_class(self, upos: str, acts_as: str, negation: bool, possessive: bool) -> WordRules:
        fits = [kind != "root" and _fits(kind, acts_as) for kind in self.kinds]
        before = [ok and kind not in _HEAD_FIRST for ok, kind in zip(fits, self.kinds, strict=True)]
        nominal = upos in _NOMINAL_UPOS
        barred = []
        for own in self.kinds:
            allowed = set(_ONLY_DEPENDENTS[own].split() if own in _ONLY_DEPENDENTS else RELATIONS)
            allowed.update(_UNDER_POSSESSIVES if possessive and own == "det" else ())
            allowed.discard("obl" if nominal and own in _NOMINAL_RELATIONS else "")
            allowed.discard("fixed" if acts_as == "PROPN" else "")
            barred.append(frozenset(i for i, kind in enumerate(self.kinds) if kind not in allowed))
        return WordRules(tuple(before), tuple(fits), tuple(barred), negation, nominal)


def _fits(kind: str, upos: str) -> bool:
    if not upos:
        return True
    if upos == "PUNCT" or kind in _ONLY_FOR_UPOS:
        return upos in _ONLY_FOR_UPOS.get(kind, "").split()
    return (kind, upos) != ("fixed", "PROPN")
