"""Holding a batch's decoded trees to the rules of Universal Dependencies."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from spacy.attrs import MORPH, POS
from spacy.strings import get_string_id

from ..ml.words import Ints, Words
from ..syntax.trees import restrict
from ..syntax.ud_rules import Rules, WordRules, is_mostly_universal
from ..syntax.ud_tree import Tree
from ..syntax.valid_trees import Floats, Mending, ScoreLabels, mend
from .constraints import Given


class TreeRules:
    def __init__(self, labels: Sequence[str]) -> None:
        self._rules = Rules(labels)
        self._label_ids = {get_string_id(label): i for i, label in enumerate(labels)}
        self._by_tags: dict[int, WordRules] = {}

    def enforce(
        self,
        words: Words,
        best: tuple[Ints, Ints],
        arc_scores: Floats,
        score_labels: ScoreLabels,
        given: Given | None,
        projective: bool,
    ) -> tuple[Ints, Ints]:
        """From each word's best head and label to those that the rules allow."""
        heads, labels = (array.copy() for array in best)
        fixed = np.zeros(len(labels), bool) if given is None else given.relations != 0
        if given is not None:
            # A relation that the parser doesn't know is as free as "dep", its second label.
            labels[fixed] = [self._label_ids.get(key, 1) for key in given.relations[fixed].tolist()]
        parents, chosen, word_rules = (heads - 1).tolist(), labels.tolist(), self._of(words)
        mendings, end = [], 0
        for length in words.lengths.tolist():
            start, end = end, end + length
            tree = Tree(parents[start:end], chosen[start:end], word_rules[start:end], self._rules)
            if tree.is_faulty():
                scores = arc_scores[start:end, : length + 1]
                scores = scores if given is None else restrict(scores, given.heads[start:end])
                mendings.append(
                    Mending(tree, start, scores[:, 1:], fixed[start:end].tolist(), projective)
                )
        mend(mendings, score_labels)
        for mending in mendings:
            span = slice(mending.start, mending.start + len(mending.tree.heads))
            heads[span] = [head + 1 for head in mending.tree.heads]
            labels[span] = mending.tree.labels
        return heads, labels

    def _of(self, words: Words) -> list[WordRules]:
        keys = (words.tags[POS] ^ words.tags[MORPH]).tolist()
        for key in set(keys).difference(self._by_tags):
            at = words.tokens[keys.index(key)]
            doc = words.doc_of_token[at]
            token = words.docs[doc][int(at - words.doc_bounds[doc])]
            self._by_tags[key] = self._rules.for_word(token.pos_, str(token.morph))
        return list(map(self._by_tags.__getitem__, keys))


@lru_cache(maxsize=8)
def rules_for(labels: tuple[str, ...]) -> TreeRules | None:
    """None for the labels of another scheme."""
    return TreeRules(labels) if is_mostly_universal(labels) else None
