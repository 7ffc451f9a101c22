"""Choosing the sentences that are most worth a person's time."""

import heapq
from collections.abc import Iterable
from dataclasses import replace

from ..corpus.docs import CONFIDENCE_KEYS
from ..corpus.sentence import BLANK, NO_SPACE, Multiword, Sentence, Word

# Reading a sentence at all costs about as much as checking this many words.
_OVERHEAD_WORDS = 3


def worth(sentence: Sentence) -> float:
    """The errors that one can expect to find for each word of effort."""
    expected = sum(1 - value for word in sentence.words for value in _confidences(word).values())
    return expected / (len(sentence.words) + _OVERHEAD_WORDS)


def choose(sentences: Iterable[Sentence], count: int, threshold: float) -> list[Sentence]:
    """The best `count`, without repeats, best first and with their doubtful decisions marked."""
    best: list[tuple[float, int, Sentence]] = []
    texts: set[str] = set()
    for number, sentence in enumerate(sentences, 1):
        if sentence.text() not in texts:
            texts.add(sentence.text())
            heapq.heappush(best, (worth(sentence), -number, sentence))
            if len(best) > count:
                texts.remove(heapq.heappop(best)[2].text())
    return [_marked(sentence, -number, threshold) for _, number, sentence in sorted(best)[::-1]]


def _confidences(word: Word) -> dict[str, float]:
    values = word.misc_values()
    return {name: float(values[key]) for name, key in CONFIDENCE_KEYS.items() if key in values}


def _marked(sentence: Sentence, number: int, threshold: float) -> Sentence:
    for word in sentence.words:
        if doubts := [name for name, value in _confidences(word).items() if value < threshold]:
            word.set_misc("Check", ",".join(doubts))
    # Out of its context, a sentence opens no paragraph and touches no next word.
    ending = [token for token in sentence.multiwords if token.end == len(sentence.words)]
    lasts: list[Word | Multiword] = [sentence.words[-1], *ending]
    for last in lasts:
        last.misc = "|".join(item for item in last.misc.split("|") if item != NO_SPACE) or BLANK
    comments = [line for line in sentence.comments if not line.startswith(("# newpar", "# newdoc"))]
    if sentence.comment("sent_id") is None:
        comments.insert(0, f"# sent_id = {number}")
    return replace(sentence, comments=comments)
