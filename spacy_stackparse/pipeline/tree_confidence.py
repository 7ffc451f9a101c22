"""The parser's confidence in each head, relation and whole tree."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..ml.confidence import log_odds, probability, tree_evidence
from ..ml.network import Array
from ..ml.parser.architecture import ParserOutput
from ..ml.words import Ints, Words
from .base import MISSING
from .constraints import Given
from .gold import Gold

_CERTAIN = 15.0


def confidences(
    words: Words,
    output: ParserOutput,
    chosen: Ints,
    given: Given | None,
    weights: Mapping[str, list[float]],
) -> dict[str, Array]:
    """One value a word for each decision. What the user gave is no cause to doubt the sentence."""
    evidence = _evidence(words, output, chosen, given)
    values = {name: probability(rows, weights.get(name)) for name, rows in evidence.items()}
    return values | {"sentence": values["sentence"].repeat(words.lengths)}


def calibration_data(
    words: Words, output: ParserOutput, chosen: Ints, gold: Gold, labels: Sequence[str]
) -> dict[str, tuple[Array, Array]]:
    """The evidence and the outcome of each decision that has gold. Subtypes don't count."""
    heads = gold.heads()
    relations = np.array([relation.lower().partition(":")[0] for relation in gold.relations()])
    guesses = np.array([label.lower().partition(":")[0] for label in labels])[chosen]
    known = {"head": heads != MISSING, "dep": relations != ""}
    right = {"head": heads == output.heads, "dep": relations == guesses}
    for table in (known, right):
        table["sentence"] = np.logical_and.reduceat(table["head"] & table["dep"], words.first_words)
    return {
        name: (rows[known[name]], right[name][known[name]])
        for name, rows in _evidence(words, output, chosen, None).items()
    }


def _evidence(
    words: Words, output: ParserOutput, chosen: Ints, given: Given | None
) -> dict[str, Array]:
    arcs = log_odds(output.arc_scores, output.heads)
    labels = log_odds(output.label_scores, chosen)
    if given is not None:
        arcs[given.heads >= 0] = _CERTAIN
        labels[given.relations != 0] = _CERTAIN
    return tree_evidence(arcs, labels, output.head_words(words), words.lengths)
