"""Names, dates and numbers, whose head in ClearNLP is not their head in UD."""

from .lexicon import DASHES, MONTHS, SCALES
from .tree import NOUNS, Node

_NAME_PARTS = ("flat", "goeswith")


def head_name_by_last_word(word: Node) -> None:
    """Jane ← Smith. A number stays a modifier: Chapter → 7."""
    first = word.head
    if first.i > word.i:
        return
    # In "E. coli and S. aureus", what follows a conjunct is a part of that conjunct's name.
    for conjunct in reversed(first.dependents(("conj",))):
        if conjunct.i > first.i and conjunct.previous.text != "&":
            conjunct.adopt(part for part in first.dependents(_NAME_PARTS) if part.i > conjunct.i)
    first = word.head
    parts = [part for part in first.dependents(_NAME_PARTS) if part.i > first.i]
    while parts and parts[-1].pos == "NUM" and first.pos != "NUM":
        parts.pop().settle("nummod")
    if parts:
        parts[-1].take_over(first)
        for part in [first, *parts[:-1]]:
            part.relation = "compound"


def group_compound_name(word: Node) -> None:
    """A name modifies a noun as a whole, but its own words all hang from its last."""
    noun, following = word.head, word.next
    if following.relation == "compound" and following.head is noun:
        if word.pos == following.pos == "PROPN" and noun.pos == "NOUN":
            word.attach(following)
    elif following is noun and noun.relation == "compound" and noun.next is noun.head:
        if word.pos == noun.pos == noun.head.pos == "PROPN":
            word.attach(noun.head)


def head_date_by_noun(word: Node) -> None:
    """UD heads "May 7, 2020" and "7 a.m." by the number."""
    number = word.head
    if number.pos != "NUM" or word.pos not in NOUNS:
        return
    if word.previous is number or word.next is number and word.lower in MONTHS:
        word.take_over(number)
        number.settle("nummod")


def head_amount_by_number(word: Node) -> None:
    """In "about $5 million" the scale is the head, and the sign is its `quantmod`."""
    head = word.head
    if head.tag == "$" and word.i > head.i:
        word.take_over(head)
        head.settle("quantmod" if word.lower in SCALES else "nmod")
    elif head.lower in SCALES and head.pos == "NUM":
        word.relation = "compound"


def head_range_by_end(word: Node) -> None:
    """In "2 to 4 inches" the second number is the head."""
    first, to = word.head, word.previous
    if word.pos == first.pos == "NUM" and first.relation == "nummod" and to.head is word:
        if to.previous is first and (to.lower == "to" or to.lower in DASHES):
            word.take_over(first)
            first.settle("quantmod")
            to.settle("quantmod" if to.lower == "to" else "punct")


def attach_approximation(word: Node) -> None:
    """In "only 4 people" the adverb modifies the number."""
    number = word.next
    if number.relation == "nummod" and number.head is word.head:
        word.attach(number)
