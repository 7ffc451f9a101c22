"""A tree that rules can rearrange. Every operation leaves it a tree."""

from bisect import insort
from collections.abc import Container, Iterable
from operator import attrgetter

from ...errors import InputError

NOUNS = ("NOUN", "PROPN")
SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass", "expl")
_position = attrgetter("i")


class Node:
    """`relation` is the word's role in UD, and `label` its ClearNLP label once a rule gives one.

    `origin` is the word whose UD arc this word's arc stands for. `top` is the head of the
    sentence's root: a blank word at position -1, like those before and after the text.
    """

    __slots__ = (
        "i", "text", "lower", "pos", "tag", "relation", "label", "origin",
        "head", "top", "children", "previous", "next",
    )  # fmt: skip
    head: "Node"
    top: "Node"
    previous: "Node"
    next: "Node"

    def __init__(self, i: int, text: str, pos: str, tag: str, relation: str) -> None:
        self.i = self.origin = i
        self.text, self.lower = text, text.lower()
        self.pos, self.tag, self.relation = pos, tag, relation
        self.label = ""
        self.children: list[Node] = []

    @property
    def is_root(self) -> bool:
        return self.head.i < 0

    @property
    def is_clause(self) -> bool:
        return self.pos in ("VERB", "AUX") or bool(self.child(*SUBJECTS, "cop", "aux", "aux:pass"))

    def child(self, *relations: str) -> "Node | None":
        """The first dependent with one of the relations."""
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def dependents(self, relations: Container[str]) -> list["Node"]:
        return [child for child in self.children if child.relation in relations]

    def attach(self, head: "Node") -> None:
        """Move under `head`, which must not be in this word's subtree."""
        self.head.children.remove(self)
        insort(head.children, self, key=_position)
        self.head = head

    def adopt(self, words: Iterable["Node"]) -> None:
        for word in list(words):
            word.attach(self)

    def replace(self, old: "Node") -> None:
        """Take the place and the role of the head `old`, which becomes a dependent."""
        self.attach(old.head)
        old.attach(self)
        self.relation, old.relation = old.relation, self.relation
        self.origin, old.origin = old.origin, self.origin
        self.label, old.label = old.label, ""

    def take_over(self, old: "Node") -> None:
        """Replace the head `old`, and take its dependents too."""
        self.replace(old)
        self.adopt(child for child in old.children if child.relation != "space")

    def settle(self, label: str) -> None:
        """Give the final label, and hide the word from the rules that look for its relation."""
        self.relation, self.label = "", label


def link(words: list[Node], heads: Iterable[int]) -> None:
    """Join the words into trees. A word that is its own head is a root."""
    outside = previous = _outside()
    reached = []
    for word, head in zip(words, heads, strict=True):
        if head == word.i:
            word.head, word.relation = _outside(), "root"
            reached.append(word)
        else:
            word.head = words[head]
        word.head.children.append(word)
        word.previous, previous.next = previous, word
        previous = word
    previous.next = outside
    for word in reached:
        word.top = word.head.top
        reached += word.children
    if len(reached) < len(words):
        raise InputError("The Doc's heads form a cycle, so they are not a tree.")


def _outside() -> Node:
    word = Node(-1, "", "", "", "")
    word.head = word.top = word.previous = word.next = word
    return word
