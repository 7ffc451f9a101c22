"""How the words of a multi-word token are spelled, where they aren't just its parts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from os.path import commonprefix

from ..expander import WrittenToken, key_of, recase

_LONGEST_ENDING = 5
_SURE_SHARE = 0.9
# How many letters to take off a part's end, and what to add. A tab parts two words.
Change = tuple[int, str]
_NO_CHANGE = (0, "")


@dataclass
class Contractions:
    """Keys are in lower case."""

    # "zum" to ["zu", "dem"], whatever the classifier says.
    sure: dict[str, list[str]] = field(default_factory=dict)
    # French "des" to ["de", "les"], if the classifier cuts it.
    possible: dict[str, list[str]] = field(default_factory=dict)
    # For the parts of unseen tokens, by `_endings`: "transmitiéndo" before "se" loses its accent.
    changes: dict[str, Change] = field(default_factory=dict)

    @classmethod
    def learn(cls, tokens: Iterable[WrittenToken]) -> "Contractions":
        contractions = cls()
        votes: defaultdict[str, Counter[Change]] = defaultdict(Counter)
        for form, counts in _readings(tokens).items():
            words = next((words for words, _ in counts.most_common() if len(words) > 1), None)
            if words is None:
                continue
            if "".join(words) != form:
                is_sure = counts[words] >= (_SURE_SHARE if len(form) > 1 else 0.5) * counts.total()
                (contractions.sure if is_sure else contractions.possible)[form] = list(words)
            for i, (part, spelled) in enumerate(_parts(form, words)):
                stem = len(commonprefix([part, spelled]))
                for ending in _endings(part, i):
                    change = len(part) - stem, spelled[stem:]
                    votes[ending][change if change[0] < len(ending) else _NO_CHANGE] += 1
        changes = {
            ending: counts.most_common(1)[0][0]
            for ending, counts in votes.items()
            if counts.total() > 1
        }
        if any(change != _NO_CHANGE for change in changes.values()):
            contractions.changes = changes
        return contractions

    def overrule(self, tokens: Iterable[WrittenToken]) -> None:
        """Settle the forms that `tokens` split, and those that they show to be one word."""
        for form, counts in _readings(tokens).items():
            words = list(counts.most_common(1)[0][0])
            is_ambiguous = form in self.possible and len(counts) > 1
            if not is_ambiguous and (len(words) > 1 or form in self.sure):
                self.sure[form] = words

    def words(self, parts: Sequence[str]) -> list[str]:
        """Of a token that the classifier has cut into `parts`."""
        form = "".join(parts)
        key = key_of(form) if self.sure or self.possible else ""
        if words := self.sure.get(key) or (len(parts) > 1 and self.possible.get(key)):
            return recase(form, words) if len(words) > 1 else [form]
        if len(parts) == 1 or not self.changes:
            return list(parts)
        words = []
        for i, part in enumerate(parts):
            known = filter(self.changes.__contains__, _endings(key_of(part), i))
            lost, added = self.changes.get(next(known, ""), _NO_CHANGE)
            kept = part[: len(part) - lost]
            words += (kept + (added.upper() if form.isupper() else added)).split("\t")
        return words if all(words) else list(parts)


def cuts_of(form: str, words: Sequence[str]) -> list[int]:
    """Where in `form` each word but the first starts, as nearly as their spelling shows."""
    joined, starts = "".join(words), list(accumulate(map(len, words[:-1])))
    if joined == form:
        return starts
    blocks = SequenceMatcher(None, joined.lower(), form.lower(), autojunk=False).get_opcodes()
    cuts = (
        next((min(first + start - a, last) for _, a, b, first, last in blocks if start <= b), 0)
        for start in starts
    )
    return [min(max(cut, 1), len(form) - 1) for cut in cuts]


def _parts(form: str, words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each stretch between two cuts, and its words."""
    starts = [0, *cuts_of(form, words)]
    for start, end in pairwise([*sorted(set(starts)), len(form)]):
        own = (word for word, first in zip(words, starts, strict=True) if first == start)
        yield form[start:end], "\t".join(own)


def _endings(part: str, place: int) -> Iterator[str]:
    """The longest first. A token's first part has rules of its own."""
    kind = "+" if place else "^"
    yield f"{kind}={part}"
    for length in range(min(_LONGEST_ENDING, len(part) - 1), 1, -1):
        yield kind + part[-length:]


def _readings(tokens: Iterable[WrittenToken]) -> dict[str, Counter[tuple[str, ...]]]:
    readings: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for (form, *words), count in Counter((token.form, *token.words) for token in tokens).items():
        readings[key_of(form)][tuple(map(key_of, words))] += count
    return readings
