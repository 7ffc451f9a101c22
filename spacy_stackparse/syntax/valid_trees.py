"""Mending decoded trees where they break UD's rules, by the changes that cost least probability.

No efficient search finds the best tree under such rules, but they are seldom broken, and locally.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .ud_tree import Tree

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
# From heads, as positions, and words, as indices in the batch, to `[words, labels]` scores.
ScoreLabels = Callable[[Ints, Ints], Floats]

_OTHER_HEADS_TRIED = 2
_PASSES = 4


@dataclass
class Mending:
    """A faulty tree, whose first word is `start` in the batch."""

    tree: Tree
    start: int
    arc_scores: Floats  # [words, words], with `-inf` for a forbidden arc
    fixed_labels: Sequence[bool]
    projective: bool

    def likely_arcs(self, conflict: tuple[int, ...]) -> list[tuple[int, int]]:
        """(word, head), for each word of the conflict first with its present head."""
        heads, arcs = self.tree.heads, []
        for word in conflict:
            if heads[word] >= 0:
                others = islice(self._other_heads(word), _OTHER_HEADS_TRIED)
                arcs += [(word, head) for head in (heads[word], *others)]
        return arcs

    def resolve(self, arcs: list[tuple[int, int]], scores: Floats) -> bool:
        """Make the cheapest change that the rules allow. `scores` is `[arcs, labels]`."""
        tree = self.tree
        present = {
            w: scores[i, tree.labels[w]] for i, (w, h) in enumerate(arcs) if h == tree.heads[w]
        }
        losses = np.array([present[word] for word, _ in arcs])[:, None] - scores
        chosen = None
        for choice in losses.argsort(axis=None).tolist():
            arc, label = divmod(choice, losses.shape[1])
            word, head = arcs[arc]
            moves, relabels = head != tree.heads[word], label != tree.labels[word]
            if not (moves or relabels) or (relabels and self.fixed_labels[word]):
                continue
            if tree.fits(word, head, label) and (not moves or self._can_hang(word, head)):
                if tree.keeps_dependents(word, label):
                    chosen = word, head, label
                    break
                # A label that clashes with the word itself must go, even if dependents then move.
                if len(present) == 1 and chosen is None:
                    chosen = word, head, label
        if chosen:
            word, head, label = chosen
            tree.heads[word], tree.labels[word] = head, label
        return bool(chosen)

    def reattach(self, mark: int) -> bool:
        """Give a crossing punctuation mark the likeliest head from which it crosses nothing."""
        tree = self.tree
        for head in self._other_heads(mark):
            if not tree.crosses(mark, head) and tree.fits(mark, head, tree.labels[mark]):
                tree.heads[mark] = head
                return True
        return False

    def _other_heads(self, word: int) -> Iterator[int]:
        scores = self.arc_scores[word]
        for head in (-scores).argsort().tolist():
            if scores[head] == -np.inf:
                return
            if head != self.tree.heads[word] and self._can_hang(word, head):
                yield head

    def _can_hang(self, word: int, head: int) -> bool:
        if self.tree.dominates(word, head):
            return False
        first, last = sorted((word, head))
        for other, above in enumerate(self.tree.heads) if self.projective else ():
            low, high = (other, above) if other < above else (above, other)
            if other != word and (low < first < high < last or first < low < last < high):
                return False
        return True


def mend(mendings: Sequence[Mending], score_labels: ScoreLabels) -> None:
    """A fault stays only if no likely change mends it, or if given annotation causes it."""
    active = list(mendings)
    for _ in range(_PASSES):
        active = _resolve_conflicts(active, score_labels)
    for mending in mendings:
        for _ in range(_PASSES):
            if not sum(map(mending.reattach, mending.tree.crossing_punctuation())):
                break


def _resolve_conflicts(mendings: list[Mending], score_labels: ScoreLabels) -> list[Mending]:
    """One pass, with one call of the network for all the trees. Gives those that it changed."""
    jobs = [(m, c, m.likely_arcs(c)) for m in mendings for c in m.tree.conflicts()]
    if not jobs:
        return []
    words, heads = np.array([(m.start + w, h + 1) for m, _, arcs in jobs for w, h in arcs]).T
    scores = score_labels(heads, words)
    scores = scores - scores.max(axis=1, keepdims=True)
    scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
    scores += np.array([m.arc_scores[arc] for m, _, arcs in jobs for arc in arcs])[:, None]

    changed: list[Mending] = []
    end = 0
    for mending, conflict, arcs in jobs:
        end += len(arcs)
        if changed and changed[-1] is mending:
            # An earlier change may have settled this conflict, or moved one of its words.
            placed = all((word, mending.tree.heads[word]) in arcs for word, _ in arcs)
            if placed and mending.tree.still_has(conflict):
                mending.resolve(arcs, scores[end - len(arcs) : end])
        elif mending.resolve(arcs, scores[end - len(arcs) : end]):
            changed.append(mending)
    return changed
