"""From UD trees to the ClearNLP scheme of spaCy's English pipelines: the order of the rules."""

from functools import lru_cache

from . import clauses, copulas, fixed_phrases, labels, nominals, prepositions
from .punctuation import attach_punctuation
from .tree import Node

# Each rule, with the relations of the words that it is for. Phrases get their heads first, so that
# function words rise above whole phrases. Conjuncts are chained last, when their heads are final.
_RULES = (
    (fixed_phrases.rearrange_fixed, {"fixed"}),
    (nominals.head_name_by_last_word, {"flat", "goeswith"}),
    (nominals.group_compound_name, {"compound"}),
    (nominals.head_date_by_noun, {"compound", "nmod:unmarked"}),
    (nominals.head_range_by_end, {"nmod"}),
    (nominals.attach_approximation, {"advmod"}),
    (clauses.head_free_relative_by_verb, {"acl:relcl", "advcl:relcl"}),
    (copulas.raise_copula, {"cop"}),
    (nominals.head_amount_by_number, {"nummod"}),
    (clauses.make_small_clause, {"xcomp"}),
    (clauses.share_with_last_conjunct, {"obj", "ccomp", "xcomp", "obl"}),
    (prepositions.raise_preposition, {"case", "mark", prepositions.BEFORE_CLAUSE}),
    (clauses.head_by_last_clause, {"parataxis"}),
    (clauses.chain_conjuncts, {"conj"}),
)
_SUBTYPES = frozenset(
    """acl:relcl advcl:relcl aux:pass cc:preconj compound:prt csubj:outer csubj:pass det:predet
    nmod:desc nmod:poss nmod:unmarked nsubj:outer nsubj:pass obl:agent obl:unmarked""".split()
)
_FROM_EARLIER_RELEASES = {
    "auxpass": "aux:pass", "csubjpass": "csubj:pass", "dobj": "obj", "mwe": "fixed",
    "name": "flat", "neg": "advmod", "nsubjpass": "nsubj:pass", "nmod:npmod": "nmod:unmarked",
    "nmod:tmod": "nmod:unmarked", "obl:npmod": "obl:unmarked", "obl:tmod": "obl:unmarked",
}  # fmt: skip


@lru_cache(maxsize=1024)
def known_relation(relation: str) -> str:
    """The relation as the rules spell it, without a subtype that they don't know."""
    relation = relation.lower()
    relation = _FROM_EARLIER_RELEASES.get(relation, relation)
    return relation if relation in _SUBTYPES else relation.partition(":")[0]


def rewrite(words: list[Node]) -> None:
    """Rearrange linked words, and give each its label."""
    for rule, relations in _RULES:
        for word in words:
            if word.relation in relations:
                rule(word)
    attach_punctuation(words)
    for word in words:
        word.label = labels.label(word)
