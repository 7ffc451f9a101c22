"""Relative clauses: the noun takes the place of the pronoun, which hangs from it as `ref`."""

from spacy.symbols import ADP, ADV, AUX, DET, NOUN, NUM, PRON, PROPN, VERB

from .graph import SUBJECTS, Graph
from .markers import spelling

_NOMINALS = (NOUN, PROPN, PRON, NUM, DET)
_CLAUSES = ("acl", "advcl", "parataxis")
# English relative clauses may lack a pronoun, and only the noun tells "the day we met" from
# "the man we met".
_CIRCUMSTANCES = frozenset(
    "day minute moment month morning night place point reason second time way week year".split()
)


def link_relative_clauses(graph: Graph) -> None:
    for clause in graph.by_kind["acl"] + graph.by_kind["advcl"]:
        noun, declared = graph.heads[clause], graph.relations[clause].endswith(":relcl")
        # Some treebanks have no subtype for these clauses, and there only a pronoun shows them.
        if not declared and graph.kinds[clause] != "acl":
            continue
        types = {"Rel", "Int"} if declared else {"Rel"}
        for predicate in (clause, *graph.dependents(clause, "conj")):
            pronoun = _pronoun(graph, predicate, types)
            if pronoun is not None and pronoun != predicate:
                _replace(graph, pronoun, noun)
            elif pronoun is None and declared and predicate == clause:
                _fill_gap(graph, clause, noun)


def _pronoun(graph: Graph, clause: int, types: set[str]) -> int | None:
    """The first one before the predicate that doesn't belong to a clause further in."""
    words = [child for child in graph.children[clause] if child < clause]
    words = [word for word in words if graph.kinds[word] not in _CLAUSES]
    for word in words:
        words += [child for child in graph.children[word] if graph.kinds[child] not in _CLAUSES]
    for word in sorted([*words, clause]):
        if graph.upos[word] in (PRON, DET, ADV) and types & set(graph.feature(word, "PronType")):
            return word
    return None


def _replace(graph: Graph, pronoun: int, noun: int) -> None:
    for head, relation in graph.replace(pronoun, (noun, "ref")):
        if relation == "advmod" and graph.upos[noun] in _NOMINALS:
            relation = "obl"
        elif relation == "det":
            relation = "nmod"
        elif relation.startswith("nsubj") and graph.kinds[graph.heads[pronoun]] == "advcl":
            relation = relation.replace("nsubj", "csubj")
        graph.add(head, noun, relation)


def _fill_gap(graph: Graph, clause: int, noun: int) -> None:
    """Without a pronoun, the noun has the role that the clause leaves open."""
    if graph.upos[noun] == ADV:
        return graph.add(clause, noun, "advmod")
    predicate = clause
    while True:
        if _lacks_a_subject(graph, predicate):
            return graph.add(
                predicate, noun, "nsubj:pass" if graph.is_passive(predicate) else "nsubj"
            )
        if (preposition := _stranded(graph, predicate)) is not None:
            return graph.add(predicate, noun, f"obl:{spelling(graph, preposition)}".rstrip(":"))
        inner = graph.dependents(predicate, "xcomp", "ccomp")
        if not inner or graph.upos[inner[0]] != VERB and graph.kinds[inner[0]] == "xcomp":
            break
        predicate = inner[0]
    takes_an_object = graph.upos[predicate] in (VERB, AUX) and not graph.dependents(
        predicate, "obj"
    )
    if takes_an_object and spelling(graph, noun) not in _CIRCUMSTANCES:
        return graph.add(predicate, noun, "obj")
    return graph.add(clause, noun, "obl")


def _lacks_a_subject(graph: Graph, predicate: int) -> bool:
    if graph.kinds[predicate] == "xcomp" or graph.dependents(predicate, *SUBJECTS, "expl"):
        return False
    # A verb that shows a first or second person needs no subject in many languages.
    return not {"1", "2"} & set(graph.feature(predicate, "Person"))


def _stranded(graph: Graph, predicate: int) -> int | None:
    for token in graph.dependents(predicate, "obl"):
        if graph.upos[token] == ADP and not graph.children[token]:
            return token
    return None
