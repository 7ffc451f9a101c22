"""Descriptions of UD's subtyped relations, which `spacy.explain` lacks."""

from collections.abc import Iterable

from spacy.glossary import GLOSSARY

_RELATIONS = {
    "acl:cleft": "clause of a cleft sentence",
    "acl:relcl": "relative clause modifier",
    "acl:subj": "clausal modifier of the noun that is its subject",
    "acl:tmod": "clausal modifier of a noun of time",
    "acl:tonp": "clause under a nominalizing noun",
    "advcl:cleft": "clause of a cleft sentence",
    "advcl:objective": "adverbial clause of purpose",
    "advcl:pred": "optional secondary predicate",
    "advcl:relcl": "adverbial relative clause modifier",
    "advmod:adj": "adjective as adverbial modifier",
    "advmod:emph": "emphasizing word",
    "advmod:lmod": "adverbial modifier of place",
    "advmod:neg": "negation modifier",
    "advmod:tmod": "adverbial modifier of time",
    "amod:flat": "adjective in a name or date",
    "appos:nmod": "nominal modifier in apposition",
    "aux:caus": "auxiliary (causative)",
    "aux:pass": "auxiliary (passive)",
    "aux:tense": "auxiliary (tense)",
    "case:pred": "predicative particle",
    "cc:preconj": "pre-correlative conjunction",
    "clf:det": "classifier as determiner",
    "compound:amod": "adjective in a compound",
    "compound:dir": "directional part of a verb",
    "compound:lvc": "part of a light verb construction",
    "compound:nn": "noun in a compound",
    "compound:prt": "verb particle",
    "compound:redup": "reduplicated part of a compound",
    "compound:svc": "part of a serial verb",
    "compound:vmod": "verb in a compound noun",
    "csubj:cop": "clausal subject of a copular clause",
    "csubj:outer": "clausal subject of a clause whose predicate is a clause",
    "csubj:pass": "clausal subject (passive)",
    "csubj:xsubj": "controlling clausal subject of an open clausal complement",
    "det:numgov": "pronominal quantifier that governs the noun's case",
    "det:nummod": "pronominal quantifier that agrees with the noun",
    "det:pmod": "pronoun as determiner",
    "det:poss": "possessive determiner",
    "det:predet": "predeterminer",
    "expl:impers": "expletive (impersonal)",
    "expl:pass": "reflexive pronoun of a reflexive passive",
    "expl:pv": "reflexive pronoun of an inherently reflexive verb",
    "expl:subj": "expletive subject",
    "flat:date": "part of a date",
    "flat:foreign": "part of a foreign phrase",
    "flat:name": "part of a name",
    "flat:number": "part of a number",
    "mark:pcomp": "marker of a clause of purpose",
    "mark:prt": "particle as marker",
    "mark:rel": "marker of a relative clause",
    "nmod:arg": "argument of a nominal",
    "nmod:desc": "title or description of a name",
    "nmod:flat": "nominal modifier in a name or date",
    "nmod:gobj": "genitive object of a nominal",
    "nmod:npmod": "noun phrase as modifier of a nominal",
    "nmod:poss": "possessive nominal modifier",
    "nmod:redup": "pronoun that repeats a possessive",
    "nmod:tmod": "temporal modifier of a nominal",
    "nmod:unmarked": "nominal modifier without an adposition",
    "nsubj:cop": "nominal subject of a copular clause",
    "nsubj:nn": "subject of a nominal predicate",
    "nsubj:outer": "nominal subject of a clause whose predicate is a clause",
    "nsubj:pass": "nominal subject (passive)",
    "nsubj:xsubj": "controlling subject of an open clausal complement",
    "nummod:det": "numeral as determiner",
    "nummod:gov": "numeric modifier that governs the noun's case",
    "obl:about": "oblique nominal of topic",
    "obl:adj": "oblique nominal of an adjective",
    "obl:agent": "agent of a passive",
    "obl:arg": "oblique argument",
    "obl:cmpr": "standard of a comparison",
    "obl:comp": "oblique complement",
    "obl:iobj": "oblique indirect object",
    "obl:lmod": "oblique modifier of place",
    "obl:mod": "oblique modifier",
    "obl:npmod": "noun phrase as adverbial modifier",
    "obl:pmod": "prepositional object",
    "obl:prep": "inflected preposition",
    "obl:tmod": "oblique modifier of time",
    "obl:unmarked": "oblique nominal without an adposition",
    "obl:with": "oblique nominal of accompaniment",
    "parataxis:hashtag": "hashtag outside the clause",
    "parataxis:obj": "direct speech",
    "predet": "predeterminer",
    "ref": "relative pronoun of a nominal (enhanced graph)",
    "vocative:mention": "mention of a user",
    "xcomp:adj": "open complement that is an adjective",
    "xcomp:ds": "open clausal complement with a different subject",
    "xcomp:pred": "predicative complement",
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
