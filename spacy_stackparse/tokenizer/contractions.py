"""How the words of a multi-word token are spelled. Each tokenizer finds such tokens in its way."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from os.path import commonprefix

from spacy.tokens import Doc

from ..corpus.multiwords import divide
from ..doc import get_multiwords, respelled_forms
from .typography import plain_text

_LONGEST_ENDING = 5
_LONGEST_WORD = 39
_SURE_SHARE = 0.9
# A form that is always read in one way, and so often, is read so everywhere.
_MIN_TO_SETTLE = 3
# How many letters to take off a part's end, and what to add. A tab parts two words.
Change = tuple[int, str]
_NO_CHANGE = (0, "")
# For each form: the words that it stands for, and how often.
Readings = dict[str, Counter[tuple[str, ...]]]


@dataclass
class WrittenToken:
    """A token of the training text. `by_rule` if the tokenizer alone gives its words."""

    form: str
    words: list[str]
    spaced: bool
    by_rule: bool = False
    opens_sentence: bool = False


Texts = Sequence[Sequence[WrittenToken]]


def written_tokens(doc: Doc) -> list[WrittenToken]:
    """A fused form is one word here, since a tokenizer leaves it whole."""
    spans, forms = {span.start: span for span in get_multiwords(doc)}, respelled_forms(doc)
    tokens: list[WrittenToken] = []
    end = 0
    for token in doc:
        if token.is_space:
            for last in tokens[-1:]:
                last.spaced = True
        elif token.idx < end:
            tokens[-1].words.append(forms.get(token.i, token.text))
            tokens[-1].spaced = bool(token.whitespace_)
        else:
            span = spans.get(token.idx)
            form, end = (span.form, span.end) if span else (token.text, 0)
            word = forms.get(token.i, token.text) if span else form
            spaced, opens = bool(token.whitespace_), bool(token.is_sent_start)
            tokens.append(WrittenToken(form, [word], spaced, opens_sentence=opens))
    return tokens


def pieces_of(form: str, words: Sequence[str], rewrites: bool) -> list[str]:
    """The tokens of a form with these words. Only if it `rewrites` can they have other letters."""
    return list(words) if rewrites else divide(form, words) or [form]


@dataclass
class Contractions:
    """Keys are in lower case."""

    # "zum" to ["zu", "dem"], wherever it stands.
    sure: dict[str, list[str]] = field(default_factory=dict)
    # French "des" to ["de", "les"], where the tokenizer finds it to be two words.
    possible: dict[str, list[str]] = field(default_factory=dict)
    # For the parts of unseen tokens, by `_endings`: "transmitiéndo" before "se" loses its accent.
    changes: dict[str, Change] = field(default_factory=dict)
    # For unseen tokens that no classifier cuts: "arlo" to ["ar", "lo"], where "ar" ends the stem.
    suffixes: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def learn(cls, readings: Readings) -> "Contractions":
        """What a tokenizer needs whose classifier finds the cuts."""
        contractions = cls()
        votes: defaultdict[str, Counter[Change]] = defaultdict(Counter)
        for form, counts in readings.items():
            words = next((words for words, _ in counts.most_common() if len(words) > 1), None)
            if words is None:
                continue
            if "".join(words) != form:
                is_sure = counts[words] >= (_SURE_SHARE if len(form) > 1 else 0.5) * counts.total()
                (contractions.sure if is_sure else contractions.possible)[form] = list(words)
            elif counts[words] == counts.total() >= _MIN_TO_SETTLE:
                contractions.sure[form] = list(words)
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

    def overruled(self, readings: Readings) -> "Contractions":
        """With a user's readings. Unlike in a treebank, a split that occurs once is meant."""
        if not any(len(words) > 1 for counts in readings.values() for words in counts):
            return self
        sure, possible = dict(self.sure), dict(self.possible)
        for form, counts in readings.items():
            ((usual, count),) = counts.most_common(1)
            is_settled = count == counts.total() >= _MIN_TO_SETTLE
            if len(usual) > 1:
                is_open = form in possible and form not in sure and not is_settled
                (possible if is_open else sure)[form] = list(usual)
            elif is_settled and form in sure:
                sure[form] = [form]
        return replace(self, sure=sure, possible=possible)

    def listed(self, key: str, is_split: bool) -> list[str] | None:
        if words := self.sure.get(key):
            return words
        if key in self.possible:
            return self.possible[key] if is_split else None
        for start in range(1, len(key) - 1) if self.suffixes and len(key) <= _LONGEST_WORD else ():
            if parts := self.suffixes.get(key[start:]):
                return [key[:start] + parts[0], *parts[1:]]
        return None

    def words(self, parts: Sequence[str], is_split: bool) -> list[str]:
        """Of a token that is cut into `parts`. `is_split` if the tokenizer takes it for several."""
        form = "".join(parts)
        key = key_of(form) if self.sure or self.possible or self.suffixes else ""
        if words := self.listed(key, is_split):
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


def key_of(form: str) -> str:
    return plain_text(form).lower().replace("’", "'")


def readings_of(texts: Texts) -> Readings:
    """Of the tokens that rules don't split already."""
    counts = Counter((t.form, *t.words) for text in texts for t in text if not t.by_rule)
    readings: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for (form, *words), count in counts.items():
        readings[key_of(form)][tuple(map(key_of, words))] += count
    return dict(readings)


def cuts_of(form: str, words: Sequence[str]) -> list[int]:
    """Where in `form` each word but the first starts, as nearly as their spelling shows."""
    joined, starts = "".join(words), list(accumulate(map(len, words[:-1])))
    if joined == form:
        return starts
    if pieces := divide(form, words):
        return list(accumulate(map(len, pieces[:-1])))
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


def recase(form: str, words: list[str]) -> list[str]:
    if "".join(words) == key_of(form) and len(form) == len(key_of(form)):
        letters = iter(form)
        return ["".join(next(letters) for _ in word) for word in words]
    if form.isupper() and len(form) > 1:
        return [word.upper() for word in words]
    return [words[0].capitalize(), *words[1:]] if form[0].isupper() else words
