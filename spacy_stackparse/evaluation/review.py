"""Choosing the sentences that are most worth a person's time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..corpus.docs import CONFIDENCE_KEYS
from ..corpus.sentence import BLANK, NO_SPACE, Multiword, Sentence, Word
from .context import Located
from .prose import has_grammar, is_prose
from .repeats import SeenTexts

# Reading a sentence at all costs about as much as checking this many words.
_OVERHEAD_WORDS = 8
# In a sentence of this length a word takes twice as long, with so many heads to choose from.
_LONG_SENTENCE = 40
# A string of nouns is full of doubt, but teaches little.
_WORTH_WITHOUT_GRAMMAR = 0.5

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
        # Some are spare, since a later sentence can make several of the others repeats.
        kept = 2 * self.count
        candidates: list[_Candidate] = []
        floor = -1.0
        for located in sentences:
            if reason := self._reason_to_pass(located.sentence):
                self.passed_over[reason] += 1
            elif (value := worth(located.sentence)) > floor:
                candidates.append((value, located))
                if len(candidates) > 4 * kept:
                    candidates = _best_distinct(candidates, kept)
                    floor = candidates[-1][0] if len(candidates) == kept else floor
        best = _best_distinct(candidates, self.count)
        return [_marked(located, self.threshold) for _, located in best]

    def _reason_to_pass(self, sentence: Sentence) -> str | None:
        if sentence.text() in self.done:
            return "already done"
        if self.max_length and len(sentence.words) > self.max_length:
            return "too long"
        return "not prose" if self.prose_only and not is_prose(sentence) else None


def worth(sentence: Sentence) -> float:
    """The errors that one can expect to find for each word of effort."""
    length = len(sentence.words)
    effort = _OVERHEAD_WORDS + length * (1 + length / _LONG_SENTENCE)
    weight = 1 if has_grammar(sentence) else _WORTH_WITHOUT_GRAMMAR
    return weight * _expected_errors(sentence) / effort


def _best_distinct(candidates: list[_Candidate], count: int) -> list[_Candidate]:
    best: list[_Candidate] = []
    seen = SeenTexts()
    for value, located in sorted(candidates, key=lambda pair: (-pair[0], pair[1].number)):
        if len(best) < count and (text := located.sentence.text()) not in seen:
            seen.add(text)
            best.append((value, located))
    return best


def _expected_errors(sentence: Sentence) -> float:
    return sum(1 - value for word in sentence.words for value in _confidences(word).values())


def _confidences(word: Word) -> dict[str, float]:
    values = word.misc_values()
    return {name: float(values[key]) for name, key in CONFIDENCE_KEYS.items() if key in values}


def _marked(located: Located, threshold: float) -> Sentence:
    sentence = located.sentence
    for word in sentence.words:
        if doubts := [name for name, value in _confidences(word).items() if value < threshold]:
            word.set_misc("Check", ",".join(doubts))
    # Out of its context, a sentence opens no paragraph and touches no next word.
    ending = [token for token in sentence.multiwords if token.end == len(sentence.words)]
    lasts: list[Word | Multiword] = [sentence.words[-1], *ending]
    for last in lasts:
        last.misc = "|".join(item for item in last.misc.split("|") if item != NO_SPACE) or BLANK
    outdated = ("# newpar", "# newdoc", "# expected_errors =")
    comments = [line for line in sentence.comments if not line.startswith(outdated)]
    comments.append(f"# expected_errors = {_expected_errors(sentence):.1f}")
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
