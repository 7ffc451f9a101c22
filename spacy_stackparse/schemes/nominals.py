"""Names, dates and numbers, whose head in ClearNLP is not their head in UD."""

from .lexicon import DASHES, MONTHS, SCALES
from .tree import Word

NOUNS = ("NOUN", "PROPN")
_UNMARKED = ("nmod:unmarked", "compound")
_NAME_PARTS = ("flat", "goeswith")


def head_name_by_last_word(word: Word) -> None:
    """Jane ← Smith. A number stays a modifier: Chapter → 7."""
    head = word.head
    if word.relation not in _NAME_PARTS or head.i > word.i:
        return
    parts = [part for part in head.dependents(_NAME_PARTS) if part.i > head.i]
    while parts and parts[-1].pos == "NUM" and head.pos != "NUM":
        parts.pop().settle("nummod")
    if not parts:
        return
    last = parts[-1]
    last.replace(head)
    last.adopt(head.children)
    for part in [head, *parts[:-1]]:
        part.relation = "compound"


def head_date_by_noun(word: Word) -> None:
    """UD heads "May 7, 2020" and "7 a.m." by the number."""
    number = word.head
    if number.pos != "NUM" or word.pos not in NOUNS or word.relation not in _UNMARKED:
        return
    is_month = word.lower in MONTHS and abs(word.i - number.i) == 1
    if is_month or word.previous is number:
        word.replace(number)
        word.adopt(number.children)
        number.settle("nummod")


def group_quantity(word: Word) -> None:
    """In "about $5 million" the scale is the head, and the rest are its `quantmod`."""
    head = word.head
    if word.relation != "nummod":
        return
    if head.tag == "$" and word.i > head.i:
        word.replace(head)
        word.adopt(head.children)
        head.settle("quantmod" if word.lower in SCALES else "nmod")
    elif head.lower in SCALES and head.pos == "NUM":
        word.relation = "compound"


def flatten_range(word: Word) -> None:
    """In "2 to 4 inches" the second number is the head."""
    first, to = word.head, word.previous
    if word.pos == first.pos == "NUM" and first.relation == "nummod" and to.head is word:
        if to.previous is first and (to.lower == "to" or to.lower in DASHES):
            word.replace(first)
            word.adopt(first.children)
            first.settle("quantmod")
            to.settle("quantmod" if to.lower == "to" else "punct")
