"""Choosing the example sentences of a page's rows. Rows share them, which keeps the page small."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .alignment import Alignment, Side
from .rows import Cases

_EXAMPLES_OF_A_ROW = 4
# Shorter sentences show little, and longer ones don't fit a screen.
_HANDY = range(4, 21)
LONGEST_EXCERPT = 40
# Beyond so many words in all, a row gets one new sentence at most.
_WORDS = 8000


@dataclass
class Excerpt:
    """A gold sentence or, of a long one, a part."""

    words: range
    rows: list[int] = field(default_factory=list)
    # For each word, the rows that it is an example of.
    marks: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))


def choose_examples(alignment: Alignment, rows: Mapping[int, Sequence[Cases]]) -> list[Excerpt]:
    gallery = _Gallery(alignment)
    # The rows with few cases have no choice, and the others can then use their sentences.
    for row in sorted(rows, key=lambda row: min(len(cases.numbers) for cases in rows[row])):
        for cases in rows[row]:
            gallery.add(row, cases, max(1, _EXAMPLES_OF_A_ROW // len(rows[row])))
    return sorted(gallery.excerpts.values(), key=lambda e: (len(e.words), e.words.start))


def excerpt_around(gold: Side, word: int) -> range:
    sentence = gold.sentence_of[word]
    first = gold.first_word[sentence]
    end = first + len(gold.sentences[sentence].words)
    # In steps, so that neighbouring words share an excerpt.
    start = first + max(0, (word - first) // 10 * 10 - (LONGEST_EXCERPT - 10) // 2)
    start = max(first, min(start, end - LONGEST_EXCERPT))
    return range(start, min(end, start + LONGEST_EXCERPT))


class _Gallery:
    def __init__(self, alignment: Alignment) -> None:
        self._gold, self._matched = alignment.gold, alignment.system_of
        self._size = 0
        self.excerpts: dict[range, Excerpt] = {}

    def add(self, row: int, cases: Cases, count: int) -> None:
        gold = self._gold
        found = defaultdict(list)
        # A word that was split otherwise is wrong in every way, and shows little of any one.
        telling = [] if cases.whole else [word for word in cases.numbers if word in self._matched]
        for number in telling or cases.numbers:
            word = gold.first_word[number] if cases.whole else number
            found[excerpt_around(gold, word)].append(word)
        texts: set[tuple[str, ...]] = set()
        # Some of the best may repeat each other's words.
        for words in heapq.nsmallest(10 * count, found, key=self._rank):
            text = tuple(gold.words[i].form for i in words)
            has_room = self._size < _WORDS or not texts
            if len(texts) < count and text not in texts and (has_room or words in self.excerpts):
                texts.add(text)
                self._size += len(words) * (words not in self.excerpts)
                excerpt = self.excerpts.setdefault(words, Excerpt(words))
                excerpt.rows += [row] * (row not in excerpt.rows)
                for word in () if cases.whole else found[words]:
                    excerpt.marks[word].append(row)

    def _rank(self, words: range) -> tuple[bool, int, bool, int]:
        is_new = words not in self.excerpts
        overlong = max(0, len(words) - _HANDY[-1] + 9) // 10
        # Scattered over the corpus, the same way each time.
        scattered = words.start * 2654435761 % 2**32
        return (
            is_new and self._size >= _WORDS,
            overlong,
            is_new or len(words) not in _HANDY,
            scattered,
        )
