"""From UD trees to the ClearNLP scheme of spaCy's English pipelines: the order of the rules."""

from . import clauses, function_words, labels, nominals
from .punctuation import attach_punctuation
from .tree import Word

_RULES = (
    function_words.rearrange_fixed,
    nominals.head_name_by_last_word,
    nominals.head_date_by_noun,
    nominals.flatten_range,
    nominals.group_quantity,
    clauses.head_free_relative_by_verb,
    function_words.raise_copula,
    clauses.make_small_clause,
    function_words.raise_preposition,
    clauses.head_by_last_clause,
    clauses.chain_conjuncts,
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


def known_relation(relation: str) -> str:
    """The relation as the rules spell it, without a subtype that they don't know."""
    relation = relation.lower()
    relation = _FROM_EARLIER_RELEASES.get(relation, relation)
    return relation if relation in _SUBTYPES else relation.partition(":")[0]


def rewrite(words: list[Word]) -> None:
    """Rearrange linked words, and give each its label."""
    for rule in _RULES:
        for word in words:
            rule(word)
    attach_punctuation(words)
    for word, label in zip(words, [labels.label(word) for word in words], strict=True):
        word.label = label
