"""What correcting a sentence is worth, for the effort."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from ..corpus.docs import CONFIDENCE_KEYS
from ..corpus.sentence import BLANK, Sentence, Word
from .prose import has_grammar

# Reading a sentence at all costs about as much as checking this many words.
_OVERHEAD_WORDS = 8
# In a sentence of this length a word takes twice as long, with so many heads to choose from.
_LONG_SENTENCE = 40
# A string of nouns is full of doubt, but teaches little.
_COST_WITHOUT_GRAMMAR = 2
_NUMBER = re.compile(r"\d+")


def confidences(word: Word) -> dict[str, float]:
    values = word.misc_values()
    return {name: float(values[key]) for name, key in CONFIDENCE_KEYS.items() if key in values}


def expected_errors(sentence: Sentence) -> float:
    return sum(1 - value for word in sentence.words for value in confidences(word).values())


def errors_for_effort(sentence: Sentence) -> float:
    return expected_errors(sentence) / _effort(sentence)


class Doubts:
    """How much of a corpus's doubt lies in each word, kind of arc and run of three tags.

    The most doubtful sentences are oddities, and teach no more than random ones. Those that teach
    have the patterns that are often in doubt.
    """

    def __init__(self) -> None:
        self._doubt: defaultdict[Hashable, float] = defaultdict(float)

    def add(self, sentence: Sentence) -> None:
        for word, patterns in zip(sentence.words, _patterns(sentence), strict=True):
            doubt = 1 - math.prod(confidences(word).values())
            for pattern in patterns:
                self._doubt[pattern] += doubt

    def best_first(self, sentences: Sequence[Sentence]) -> Iterator[int]:
        """Their indices. Each is the one that adds most to those before it."""
        patterns = [[p for found in _patterns(s) for p in found] for s in sentences]
        # Among sentences with the same patterns, those with more to correct come first.
        own = [math.sqrt(expected_errors(s) / len(s.words)) / _effort(s) for s in sentences]
        taught: dict[Hashable, int] = {}

        def gain(i: int) -> float:
            total = 0.0
            here: dict[Hashable, int] = {}
            for pattern in patterns[i]:
                # Each further example of a pattern removes less of its doubt.
                here[pattern] = n = 1 + here.get(pattern, taught.get(pattern, 0))
                total += self._doubt[pattern] * (n**-0.5 - (n + 1) ** -0.5)
            return total * own[i]

        # Gains only fall, so one that is still the highest when brought up to date is the best.
        queue = sorted((-gain(i), i) for i in range(len(sentences)))
        while queue:
            i = queue[0][1]
            heapq.heapreplace(queue, (-gain(i), i))
            if queue[0][1] == i:
                yield heapq.heappop(queue)[1]
                for pattern in patterns[i]:
                    taught[pattern] = taught.get(pattern, 0) + 1


def _effort(sentence: Sentence) -> float:
    length = len(sentence.words)
    words = _OVERHEAD_WORDS + length * (1 + length / _LONG_SENTENCE)
    return words if has_grammar(sentence) else words * _COST_WITHOUT_GRAMMAR


def _patterns(sentence: Sentence) -> Iterator[tuple[Hashable, ...]]:
    tags = ["", *(w.xpos if w.upos == BLANK else w.upos for w in sentence.words), ""]
    for i, word in enumerate(sentence.words, 1):
        head = word.head or 0
        arc = tags[i], word.deprel, tags[head], head > i
        yield _NUMBER.sub("0", word.form.lower()), arc, tuple(tags[i - 1 : i + 2])
