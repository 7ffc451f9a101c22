"""Where spaCy's English pipelines always give another tag or lemma than UD's treebanks do."""

from collections.abc import Container, Mapping
from contextlib import ExitStack
from itertools import compress, count
from typing import Any, NamedTuple

from spacy.attrs import POS, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc


class Retagging(NamedTuple):
    tag: str
    pos: str
    attribute: str = ""  # With it, only the tokens that have one of the values there change.
    values: Container[str] = ()


Rules = Mapping[int, Retagging]  # by the sum of the ids of the tag and the word class


def _rules(by_tags: Mapping[str, Retagging]) -> Rules:
    pairs = ((tags.split(), rule) for tags, rule in by_tags.items())
    return {get_string_id(tag) + get_string_id(pos): rule for (tag, pos), rule in pairs}


_NOUN_ROLES = {"nsubj", "nsubjpass", "dobj", "pobj", "attr"}
RETAGGINGS = {
    "tagger": _rules(
        {
            "WRB ADV": Retagging("WRB", "SCONJ"),
            "NNP ADJ": Retagging("NNP", "PROPN"),
            "NN SYM": Retagging("NN", "NOUN", "text", {"%"}),
            ", PUNCT": Retagging(":", "PUNCT", "text", {";", "-", "--", "–", "—", "...", "…"}),
        }
    ),
    "parser": _rules(
        {
            "WRB ADV": Retagging("WRB", "SCONJ"),
            "IN SCONJ": Retagging("IN", "ADP", "dep_", {"prep", "agent"}),
            "RB ADV": Retagging("RP", "ADP", "dep_", {"prt"}),
            "DT DET": Retagging("DT", "PRON", "dep_", _NOUN_ROLES),
        }
    ),
}

# The parser has never seen "when" as a conjunction, and would do worse with it.
_FOR_THE_PARSER = _rules({"WRB SCONJ": Retagging("WRB", "ADV")})


def retag_around(name: str, component: Any, docs: list[Doc], afterwards: ExitStack) -> None:
    if not component.keep_annotations:
        if name == "parser":
            _retag(_FOR_THE_PARSER, docs)
        afterwards.callback(_retag, RETAGGINGS[name], docs)


def _retag(rules: Rules, docs: list[Doc]) -> None:
    for doc in docs:
        keys = (doc.to_array(TAG) + doc.to_array(POS)).tolist()
        for i in compress(count(), map(rules.__contains__, keys)):
            token, rule = doc[i], rules[keys[i]]
            if not rule.attribute or getattr(token, rule.attribute) in rule.values:
                token.tag_, token.pos_ = rule.tag, rule.pos


def spacys_lemma(form: str, pos: str, lemma: str) -> str:
    if pos in ("PROPN", "PUNCT", "SYM"):
        return form
    if pos == "NUM" or form.lower() in ("an", "these", "those"):
        return form.lower()
    return lemma.lower() if pos == "ADJ" else lemma
