"""Choosing the sentences that are most worth a person's time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from ..corpus.sentence import BLANK, NO_SPACE, Multiword, Sentence, Word
from .context import Located
from .prose import is_prose
from .repeats import SeenTexts
from .worth import Doubts, confidences, errors_for_effort, expected_errors

# The choice is among this many of the most doubtful sentences, or twice as many as are wanted.
_CANDIDATES = 2000

_Candidate = tuple[float, Located]


@dataclass
class Review:
    count: int
    threshold: float = 0.7
    max_length: int | None = None
    done: SeenTexts = field(default_factory=SeenTexts)
    prose_only: bool = True
    # How many sentences were passed over, for each reason.
    passed_over: Counter[str] = field(default_factory=Counter)

    def choose(self, sentences: Iterable[Located]) -> list[Sentence]:
        """The best `count`, best first and with their doubtful decisions marked."""
        kept = max(_CANDIDATES, 2 * self.count)
        doubts = Doubts()
        candidates: list[_Candidate] = []
        floor = -1.0
        for located in sentences:
            doubts.add(located.sentence)
            if reason := self._reason_to_pass(located.sentence):
                self.passed_over[reason] += 1
            elif (value := errors_for_effort(located.sentence)) > floor:
                candidates.append((value, located))
                if len(candidates) > 3 * kept:
                    candidates = _best_distinct(candidates, kept)
                    floor = candidates[-1][0] if len(candidates) == kept else floor
        best = [located for _, located in _best_distinct(candidates, kept)]
        order = doubts.best_first([located.sentence for located in best])
        return [_marked(best[i], self.threshold) for i in islice(order, self.count)]

    def _reason_to_pass(self, sentence: Sentence) -> str | None:
        if sentence.text() in self.done:
            return "already done"
        if self.max_length and len(sentence.words) > self.max_length:
            return "too long"
        return "not prose" if self.prose_only and not is_prose(sentence) else None


def _best_distinct(candidates: list[_Candidate], count: int) -> list[_Candidate]:
    best: list[_Candidate] = []
    seen = SeenTexts()
    for value, located in sorted(candidates, key=lambda pair: (-pair[0], pair[1].number)):
        if len(best) < count and (text := located.sentence.text()) not in seen:
            seen.add(text)
            best.append((value, located))
    return best


def _marked(located: Located, threshold: float) -> Sentence:
    sentence = located.sentence
    for word in sentence.words:
        if doubts := [name for name, value in confidences(word).items() if value < threshold]:
            word.set_misc("Check", ",".join(doubts))
    # Out of its context, a sentence opens no paragraph and touches no next word.
    ending = [token for token in sentence.multiwords if token.end == len(sentence.words)]
    lasts: list[Word | Multiword] = [sentence.words[-1], *ending]
    for last in lasts:
        last.misc = "|".join(item for item in last.misc.split("|") if item != NO_SPACE) or BLANK
    outdated = ("# newpar", "# newdoc", "# expected_errors =")
    comments = [line for line in sentence.comments if not line.startswith(outdated)]
    comments.append(f"# expected_errors = {expected_errors(sentence):.1f}")
    if sentence.comment("text") is None:
        comments.insert(int(sentence.comment("sent_id") is not None), f"# text = {sentence.text()}")
    if sentence.comment("sent_id") is None:
        comments.insert(0, f"# sent_id = {located.number}")
    # What the sentence says itself, as from an earlier review, is nearer to its origin.
    context = {} if sentence.comment("expected_errors") else located.comments()
    for key, value in context.items():
        if value and sentence.comment(key) is None:
            comments.append(f"# {key} = {' '.join(value.split())}")
    return replace(sentence, comments=comments)
