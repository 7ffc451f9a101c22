"""A sentence's labelled tree, and where it breaks the rules of Universal Dependencies."""

from collections.abc import Iterator, Sequence

from .ud_rules import Rules, WordRules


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

    def still_has(self, conflict: tuple[int, ...]) -> bool:
        word = conflict[0]
        return not self.fits(word, self.heads[word], self.labels[word])

    def crossing_punctuation(self) -> Iterator[int]:
        kinds = self.rules.kinds
        for word, label in enumerate(self.labels):
            if kinds[label] == "punct" and self.crosses(word, self.heads[word]):
                yield word

    def is_faulty(self) -> bool:
        return any(self.conflicts()) or next(self.crossing_punctuation(), None) is not None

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
        for above in outside:
            if first < above < last and not self.dominates(above, head):
                return True
        return False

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
