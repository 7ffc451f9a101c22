"""Punctuation, which hangs from the smallest phrase that has words on both sides of it."""

from .tree import Node

_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def attach_punctuation(words: list[Node]) -> None:
    before: Node | None = None
    marks: list[Node] = []
    for word in words:
        if word.relation == "space":
            continue
        if _is_mark(word):
            marks.append(word)
            continue
        if marks:
            _attach_between(marks, before, word)
            marks = []
        before = word
    _attach_between(marks, before, None)


def _is_mark(word: Node) -> bool:
    return word.relation == "punct" and not any(c.relation != "space" for c in word.children)


def _attach_between(marks: list[Node], before: Node | None, after: Node | None) -> None:
    inside = before is not None and after is not None and before.top is after.top
    phrase = _common_ancestor(before, after) if before and after and inside else None
    for mark in marks:
        head = phrase if phrase and phrase.top is mark.top else mark.top.children[0]
        if before and mark.lower in _CLOSERS.values() and before.top is mark.top:
            head = _head_of_opener(mark, before, head)
        if head is not mark.head:
            mark.attach(head)


def _common_ancestor(first: Node, second: Node) -> Node:
    """Climbs from both words in turn, so that the depth of the tree doesn't count."""
    seen = set()
    while first not in seen:
        if first.i >= 0:
            seen.add(first)
            first = first.head
        first, second = second, first
    return first


def _head_of_opener(closer: Node, last_inside: Node, highest: Node) -> Node:
    word = last_inside
    while word is not highest and not word.is_root:
        if any(_CLOSERS.get(c.lower) == closer.lower and c.i < closer.i for c in word.children):
            return word
        word = word.head
    return highest
