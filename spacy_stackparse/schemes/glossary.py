"""Descriptions of UD's subtyped relations, which `spacy.explain` lacks."""

from collections.abc import Iterable

from spacy.glossary import GLOSSARY

_RELATIONS = {
    "acl:cleft": "clause of a cleft sentence",
    "acl:relcl": "relative clause modifier",
    "advcl:cleft": "clause of a cleft sentence",
    "advcl:relcl": "adverbial relative clause modifier",
    "advmod:emph": "emphasizing word",
    "advmod:lmod": "adverbial modifier of place",
    "advmod:neg": "negation modifier",
    "advmod:tmod": "adverbial modifier of time",
    "aux:caus": "auxiliary (causative)",
    "aux:pass": "auxiliary (passive)",
    "aux:tense": "auxiliary (tense)",
    "cc:preconj": "pre-correlative conjunction",
    "compound:lvc": "part of a light verb construction",
    "compound:prt": "verb particle",
    "compound:redup": "reduplicated part of a compound",
    "compound:svc": "part of a serial verb",
    "csubj:cop": "clausal subject of a copular clause",
    "csubj:outer": "clausal subject of a clause whose predicate is a clause",
    "csubj:pass": "clausal subject (passive)",
    "csubj:xsubj": "controlling clausal subject of an open clausal complement",
    "det:numgov": "pronominal quantifier that governs the noun's case",
    "det:nummod": "pronominal quantifier that agrees with the noun",
    "det:poss": "possessive determiner",
    "det:predet": "predeterminer",
    "expl:impers": "expletive (impersonal)",
    "expl:pass": "reflexive pronoun of a reflexive passive",
    "expl:pv": "reflexive pronoun of an inherently reflexive verb",
    "flat:foreign": "part of a foreign phrase",
    "flat:name": "part of a name",
    "nmod:desc": "title or description of a name",
    "nmod:npmod": "noun phrase as modifier of a nominal",
    "nmod:poss": "possessive nominal modifier",
    "nmod:tmod": "temporal modifier of a nominal",
    "nmod:unmarked": "nominal modifier without an adposition",
    "nsubj:cop": "nominal subject of a copular clause",
    "nsubj:outer": "nominal subject of a clause whose predicate is a clause",
    "nsubj:pass": "nominal subject (passive)",
    "nsubj:xsubj": "controlling subject of an open clausal complement",
    "nummod:gov": "numeric modifier that governs the noun's case",
    "obl:agent": "agent of a passive",
    "obl:arg": "oblique argument",
    "obl:lmod": "oblique modifier of place",
    "obl:mod": "oblique modifier",
    "obl:npmod": "noun phrase as adverbial modifier",
    "obl:tmod": "oblique modifier of time",
    "obl:unmarked": "oblique nominal without an adposition",
    "predet": "predeterminer",
    "ref": "relative pronoun of a nominal (enhanced graph)",
}


def explain_relations() -> None:
    """Add to spaCy's glossary, and change nothing that it has."""
    for relation, description in _RELATIONS.items():
        GLOSSARY.setdefault(relation, description)


def explain_subtypes(relations: Iterable[str]) -> None:
    """Explain a parser's other subtypes, of which treebanks have hundreds, by their relation."""
    explain_relations()
    for relation in relations:
        universal, _, subtype = relation.partition(":")
        if subtype and universal in GLOSSARY:
            GLOSSARY.setdefault(relation, f"{GLOSSARY[universal]} ({subtype})")
