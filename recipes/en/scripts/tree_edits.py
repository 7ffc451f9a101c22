"""New sentences from those of a treebank, with their trees kept whole."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Sentence, Word


def children(sentence: Sentence, head: int) -> list[int]:
    return [n for n, word in enumerate(sentence.words, 1) if word.head == head]


def subtree(sentence: Sentence, head: int) -> Iterator[int]:
    yield head
    for child in children(sentence, head):
        yield from subtree(sentence, child)


def only(sentence: Sentence, kept: Collection[int]) -> Sentence:
    """The word whose head isn't kept becomes the root."""
    number = {old: new for new, old in enumerate(sorted(kept), 1)}
    words = []
    for old in number:
        word = sentence.words[old - 1]
        head, spacing = number.get(word.head or 0, 0), word.spacing()
        if any(token.start < old < token.end for token in sentence.multiwords):
            spacing = NO_SPACE
        deprel, misc = word.deprel if head else "root", spacing if old + 1 in number else BLANK
        words.append(replace(word, head=head, deprel=deprel, deps=BLANK, misc=misc))
    return Sentence(words)


def whole(sentence: Sentence) -> Sentence:
    """A copy without comments and multi-word tokens."""
    return only(sentence, range(1, len(sentence.words) + 1))


def spliced(sentence: Sentence, first: int, last: int, new: list[Word]) -> Sentence:
    """`new` takes the place of a phrase. Its heads count from 1, and its 0 is the phrase's head."""
    words, growth = sentence.words, len(new) - (last - first + 1)
    top = first + [word.head for word in new].index(0)
    tops = [w for w in words[first - 1 : last] if not first <= (w.head or 0) <= last]
    old_top = min(tops, key=lambda word: (word.head != 0, word.deprel == "punct"))

    def moved(head: int | None) -> int:
        head = head or 0
        return head if head < first else top if head <= last else head + growth

    inside = [
        replace(word, head=word.head + first - 1)
        if word.head
        else replace(word, head=moved(old_top.head), deprel=old_top.deprel)
        for word in new
    ]
    inside[-1].misc = words[last - 1].misc
    before, after = (
        [replace(w, head=moved(w.head)) for w in part]
        for part in (words[: first - 1], words[last:])
    )
    return Sentence(before + inside + after)


def is_phrase(sentence: Sentence, first: int, last: int) -> bool:
    """Whether only one of these words, punctuation aside, has its head outside."""
    outside = [w for w in sentence.words[first - 1 : last] if not first <= (w.head or 0) <= last]
    return sum(word.deprel != "punct" for word in outside) <= 1
