"""Mending a decoded tree where it breaks UD's rules, by the changes that cost least probability.

Finding the best tree under such rules is NP-hard, but they are seldom broken, and then locally.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .projective import is_projective
from .ud_rules import Rules, WordRules

Floats = NDArray[np.floating]
# From words and a head for each, as indices in the sentence, to `[words, labels]` scores.
ScoreLabels = Callable[[list[int], list[int]], Floats]

_HEADS_TRIED = 4
_PASSES = 3


class Tree:
    """One sentence. Words count from 0, the root's head is -1, and label 0 is the root's."""

    def __init__(
        self, heads: list[int], labels: list[int], words: Sequence[WordRules], rules: Rules
    ) -> None:
        self.heads, self.labels, self.words, self.rules = heads, labels, words, rules

    def conflicts(self) -> Iterator[tuple[int, ...]]:
        """For each broken rule, the words of which one must change. Crossing arcs aren't here."""
        labels, words, roles = self.labels, self.words, self.rules.roles
        filled: dict[tuple[int, int], int] = {}
        for word, head in enumerate(self.heads):
            if head < 0:
                continue
            label, own = labels[word], words[word]
            if not (own.before_head if word < head else own.after_head)[label]:
                yield (word,)
            elif label in words[head].dependents[labels[head]] and self._barred(word, head, label):
                yield word, head
            elif roles[label] and (other := filled.setdefault((head, roles[label]), word)) != word:
                yield word, other

    def crossing_punctuation(self) -> list[int]:
        kinds, heads = self.rules.kinds, self.heads
        return [
            word
            for word, label in enumerate(self.labels)
            if kinds[label] == "punct" and self.crosses(word, heads[word])
        ]

    def crosses(self, mark: int, head: int) -> bool:
        """Whether a punctuation mark would hang over another phrase, or from inside of one."""
        heads = self.heads
        first, last = (mark, head) if mark < head else (head, mark)
        if last - first == 1:
            return False
        for word in range(first + 1, last):
            above = heads[word]
            if not first <= above <= last:
                beyond = above > mark if head < mark else 0 <= above < mark
                if not self.dominates(head, word) or beyond and not self.dominates(above, head):
                    return True
        outside = heads[mark + 1 :] if head < mark else heads[:mark]
        return any(first < above < last and not self.dominates(above, head) for above in outside)

    def dominates(self, ancestor: int, word: int) -> bool:
        while word != ancestor and word >= 0:
            word = self.heads[word]
        return word == ancestor

    def fits(self, word: int, head: int, label: int) -> bool:
        """Whether the word could have this head and label, as far as the words above it go."""
        own, roles = self.words[word], self.rules.roles
        if not (own.before_head if word < head else own.after_head)[label]:
            return False
        rivals = self._children(head) if roles[label] else ()
        taken = any(roles[self.labels[rival]] == roles[label] for rival in rivals if rival != word)
        return not taken and not self._barred(word, head, label)

    def keeps_dependents(self, word: int, label: int) -> bool:
        before, self.labels[word] = self.labels[word], label
        kept = not any(self._barred(c, word, self.labels[c]) for c in self._children(word))
        self.labels[word] = before
        return kept

    def _children(self, head: int) -> list[int]:
        return [word for word, above in enumerate(self.heads) if above == head]

    def _barred(self, word: int, head: int, label: int) -> bool:
        if label not in self.words[head].dependents[self.labels[head]]:
            return False
        kinds = self.rules.kinds
        if kinds[label] == "advmod" and self.words[word].is_negation:
            return kinds[self.labels[head]] == "punct"
        if kinds[label] == "obl" and self.words[head].is_nominal:
            # A nominal that is a predicate does take oblique dependents.
            clausal = any(
                kinds[self.labels[c]] in ("cop", "nsubj", "csubj") for c in self._children(head)
            )
            return not clausal
        return True


class Mender:
    """`arc_scores` are `[n, n + 1]`, with the root first and `-inf` for a forbidden arc."""

    def __init__(
        self,
        tree: Tree,
        arc_scores: Floats,
        score_labels: ScoreLabels,
        fixed_labels: Sequence[bool],
        projective: bool,
    ) -> None:
        self.tree, self.arc_scores, self.score_labels = tree, arc_scores[:, 1:], score_labels
        self.fixed_labels, self.projective = fixed_labels, projective

    def mend(self) -> None:
        """A fault stays only if no likely change mends it, or the user's annotation causes it."""
        for _ in range(_PASSES):
            # The conflicts are found lazily, so each is one that the earlier changes have left.
            if not sum(map(self._resolve, self.tree.conflicts())):
                break
        for _ in range(_PASSES):
            if not sum(map(self._reattach, self.tree.crossing_punctuation())):
                break

    def _resolve(self, conflict: tuple[int, ...]) -> bool:
        tree = self.tree
        arcs = [(w, h) for w in conflict if tree.heads[w] >= 0 for h in self._likely_heads(w)]
        words, heads = (list(column) for column in zip(*arcs, strict=True))
        scores = self.score_labels(words, heads)
        scores = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        scores += self.arc_scores[words, heads][:, None]
        present = [scores[arcs.index((w, tree.heads[w])), tree.labels[w]] for w in words]
        losses = np.array(present)[:, None] - scores
        fallback = None
        for choice in np.argsort(losses, axis=None, kind="stable").tolist():
            arc, label = divmod(choice, losses.shape[1])
            word, head = arcs[arc]
            same_label = label == tree.labels[word]
            if (same_label and head == tree.heads[word]) or (
                self.fixed_labels[word] and not same_label
            ):
                continue
            if tree.fits(word, head, label):
                if tree.keeps_dependents(word, label):
                    fallback = word, head, label
                    break
                # A label that clashes with the word itself must go, even if dependents then move.
                if len(conflict) == 1 and fallback is None:
                    fallback = word, head, label
        if fallback:
            word, tree.heads[word], tree.labels[word] = fallback
        return bool(fallback)

    def _reattach(self, mark: int) -> bool:
        tree = self.tree
        if not tree.crosses(mark, tree.heads[mark]):
            return False
        for head in self._possible_heads(mark):
            if not tree.crosses(mark, head) and tree.fits(mark, head, tree.labels[mark]):
                tree.heads[mark] = head
                return True
        return False

    def _likely_heads(self, word: int) -> list[int]:
        others = (head for head in self._possible_heads(word) if head != self.tree.heads[word])
        return [self.tree.heads[word], *islice(others, _HEADS_TRIED - 1)]

    def _possible_heads(self, word: int) -> Iterator[int]:
        """From the likeliest on, those that leave a tree."""
        scores = self.arc_scores[word]
        for head in np.argsort(-scores, kind="stable").tolist():
            if scores[head] == -np.inf:
                return
            if not self.tree.dominates(word, head) and self._stays_projective(word, head):
                yield head

    def _stays_projective(self, word: int, head: int) -> bool:
        if not self.projective:
            return True
        heads = [above + 1 for above in self.tree.heads]
        heads[word] = head + 1
        return is_projective(heads)
