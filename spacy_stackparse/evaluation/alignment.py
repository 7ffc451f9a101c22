"""Which system word is which gold word, as defined for the CoNLL 2018 shared task.

Both sides spell the same text once spaces are removed. Words match if they cover the same
characters or, around multi-word tokens, by the longest common subsequence of their forms.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from os.path import commonprefix

from ..corpus.sentence import Sentence, Word
from ..errors import InputError

ROOT = -1
Span = tuple[int, int]


class Side:
    """The words of the gold file or of a system's output, numbered through all sentences."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences = list(sentences)
        self.words: list[Word] = []
        self.sentence_of: list[int] = []
        self.first_word: list[int] = []
        self.heads: list[int | None] = []  # a word's number, ROOT, or None if not annotated
        self.spans: list[Span] = []  # of each word's written token
        self.in_multiword: list[bool] = []
        self.token_spans: list[Span] = []
        self.sentence_spans: list[Span] = []
        pieces, at = [], 0
        for number, sentence in enumerate(self.sentences):
            first, opening = len(self.words), at
            self.first_word.append(first)
            self.words += sentence.words
            self.sentence_of += [number] * len(sentence.words)
            self.heads += [
                None if w.head is None else first + w.head - 1 if w.head else ROOT
                for w in sentence.words
            ]
            for start, end, form, _ in sentence.tokens():
                pieces.append(_without_spaces(form))
                span, at = (at, at + len(pieces[-1])), at + len(pieces[-1])
                self.token_spans.append(span)
                self.spans += [span] * (end - start)
                self.in_multiword += [end - start > 1] * (end - start)
            self.sentence_spans.append((opening, at))
        self.characters = "".join(pieces)

    def word_at(self, character: int) -> int:
        """Of a multi-word token, the last."""
        return bisect_right(self.spans, character, key=lambda span: span[0]) - 1

    def words_between(self, start: int, end: int) -> range:
        """Those that have any of these characters."""
        first = bisect_right(self.spans, start, key=lambda span: span[1])
        return range(first, bisect_left(self.spans, end, key=lambda span: span[0]))

    def locate(self, character: int) -> str:
        """Where a character of the text stands, for a message."""
        if character >= len(self.characters):
            source = self.sentences[-1].source if self.sentences else ""
            return f"{source or 'the output'} ends"
        word = self.word_at(character)
        number = self.sentence_of[word]
        sentence = self.sentences[number]
        line = f", line {sentence.lines[word - self.first_word[number]]}," if sentence.lines else ""
        return f"{sentence.source or 'the output'}{line} has '{self.words[word].form}'"


class Alignment:
    def __init__(self, gold: Side, system: Side) -> None:
        if gold.characters != system.characters:
            at = len(commonprefix([gold.characters, system.characters]))
            raise InputError(f"The texts differ: {gold.locate(at)} where {system.locate(at)}.")
        self.gold, self.system = gold, system
        self.pairs = _match(gold, system)
        self.gold_of = {s: g for g, s in self.pairs}
        self.system_of = dict(self.pairs)

    def same_head(self, g: int, s: int) -> bool:
        head = self.system.heads[s]
        found = ROOT if head == ROOT else None if head is None else self.gold_of.get(head)
        return found is not None and found == self.gold.heads[g]

    def same_arc(self, g: int, s: int) -> bool:
        same_relation = relation(self.gold.words[g]) == relation(self.system.words[s])
        return same_relation and self.same_head(g, s)


def relation(word: Word) -> str:
    """Without its subtype. The label of a root is spelled differently from tool to tool."""
    return "root" if word.deprel == "ROOT" else word.deprel.partition(":")[0]


def _without_spaces(form: str) -> str:
    if form.isascii():
        return form.replace(" ", "")
    return "".join(char for char in form if unicodedata.category(char) != "Zs")


def _match(gold: Side, system: Side) -> list[tuple[int, int]]:
    pairs = []
    g = s = 0
    while g < len(gold.words) and s < len(system.words):
        if gold.in_multiword[g] or system.in_multiword[s]:
            golds, systems = _multiword_region(gold, system, g, s)
            matches = _common_subsequence(_forms(gold, golds), _forms(system, systems))
            pairs += [(golds[i], systems[j]) for i, j in matches]
            g, s = golds.stop, systems.stop
        elif gold.spans[g] == system.spans[s]:
            pairs.append((g, s))
            g, s = g + 1, s + 1
        elif gold.spans[g][0] <= system.spans[s][0]:
            g += 1
        else:
            s += 1
    return pairs


def _multiword_region(gold: Side, system: Side, g: int, s: int) -> tuple[range, range]:
    """The words of both sides under a run of overlapping multi-word tokens."""
    sides, at = (gold, system), [g, s]
    leader = 0 if gold.in_multiword[g] else 1
    start, end = sides[leader].spans[at[leader]]
    other = 1 - leader
    if not sides[other].in_multiword[at[other]] and sides[other].spans[at[other]][0] < start:
        at[other] += 1
    first = list(at)

    def inside(side: Side, word: int) -> bool:
        if word >= len(side.words):
            return False
        return side.spans[word][0] < end if side.in_multiword[word] else side.spans[word][1] <= end

    while any(map(inside, sides, at)):
        waiting = [i for i in (0, 1) if at[i] < len(sides[i].words)]
        next_side = min(waiting, key=lambda i: sides[i].spans[at[i]][0])
        if sides[next_side].in_multiword[at[next_side]]:
            end = max(end, sides[next_side].spans[at[next_side]][1])
        at[next_side] += 1
    return range(first[0], at[0]), range(first[1], at[1])


def _forms(side: Side, words: range) -> list[str]:
    forms = (side.words[i].form.lower() for i in words)
    return [
        form if side.in_multiword[i] else _without_spaces(form)
        for i, form in zip(words, forms, strict=True)
    ]


def _common_subsequence(a: Sequence[str], b: Sequence[str]) -> list[tuple[int, int]]:
    """Ties go as in the official scorer, which `difflib` can't promise."""
    longest = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in reversed(range(len(a))):
        for j in reversed(range(len(b))):
            both = longest[i + 1][j + 1] + (a[i] == b[j])
            longest[i][j] = max(both, longest[i + 1][j], longest[i][j + 1])
    pairs, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs
