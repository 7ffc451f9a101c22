"""Multi-word tokens in raw text: finding them, and spelling out their syntactic words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from os.path import commonprefix

import numpy as np
from spacy.attrs import NORM, ORTH
from spacy.tokens import Doc

from ..corpus.docs import mark_multiwords
from ..doc import get_multiwords
from .typography import plain_text

_MIN_AMBIGUOUS_SPLITS = 10
_MIN_SUFFIX_WORDS = 3
_MIN_SUFFIX_PRECISION = 0.9
_MAX_REMEMBERED = 100_000
# How many of the stem's letters a suffix rule may look at.
_STEM_LETTERS = (1, 2, 3, 4)


@dataclass
class WrittenToken:
    """A token of the training text. `by_rule` if the tokenizer alone gives its words."""

    form: str
    words: list[str]
    spaced: bool
    by_rule: bool = False


def written_tokens(doc: Doc) -> list[WrittenToken]:
    spans = {span.start: span for span in get_multiwords(doc)}
    tokens: list[WrittenToken] = []
    end = 0
    for token in doc:
        if token.is_space:
            for last in tokens[-1:]:
                last.spaced = True
        elif token.idx < end:
            tokens[-1].words.append(token.text)
            tokens[-1].spaced = bool(token.whitespace_)
        else:
            span = spans.get(token.idx)
            form, end = (span.form, span.end) if span else (token.text, 0)
            tokens.append(WrittenToken(form, [token.text], bool(token.whitespace_)))
    return tokens


@dataclass
class Expander:
    """Keys are in lower case."""

    # "zum" to ["zu", "dem"].
    expansions: dict[str, list[str]] = field(default_factory=dict)
    # For a form that is only sometimes a contraction, like French "des": log odds by context.
    contexts: dict[str, dict[str, float]] = field(default_factory=dict)
    # For unseen words: "arlo" to ["ar", "lo"], of which the first part ends the stem.
    suffixes: dict[str, list[str]] = field(default_factory=dict)
    # Words such as "n't" that the rules split off: the letters that they can follow, or "" for any.
    clitics: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # By the hash of a form: whether any of the above applies to it.
        self._is_notable: dict[int, bool] = {}

    @classmethod
    def learn(cls, texts: Sequence[Sequence[WrittenToken]], expand: bool) -> "Expander":
        expander = cls(clitics=_learn_clitics(texts))
        readings: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        for token in (token for text in texts for token in text if expand and not token.by_rule):
            readings[key_of(token.form)][tuple(map(key_of, token.words))] += 1
        for form, counts in readings.items():
            # A few slips in the treebank, like "years" for "year's", don't make a contraction.
            slips = _MIN_AMBIGUOUS_SPLITS if _changes_no_letter(form, counts) else counts[(form,)]
            whole = counts[(form,)]
            if whole and counts.total() - whole < min(_MIN_AMBIGUOUS_SPLITS, slips):
                readings[form] = Counter({(form,): counts.total()})
        expander.suffixes = _learn_suffixes(
            {f: c.most_common(1)[0][0] for f, c in readings.items()}
        )
        for form, counts in readings.items():
            split = [
                words
                for words, count in counts.most_common()
                # Seen once or twice, a split that changes no letter is likely a missing apostrophe.
                if len(words) > 1 and ("".join(words) != form or count >= _MIN_SUFFIX_WORDS)
            ]
            # A known word is never left to the suffix rules.
            if split or expander._by_suffix(form):
                expander.expansions[form] = list(split[0]) if split else [form]
        ambiguous = {
            form
            for form, words in expander.expansions.items()
            if len(words) > 1 and (form,) in readings[form]
        }
        expander.contexts = _learn_contexts(texts, ambiguous)
        return expander

    def __call__(self, doc: Doc) -> Doc:
        if not (self.expansions or self.clitics) or not len(doc):
            return doc
        orths = doc.to_array(ORTH).tolist()
        if len(self._is_notable) > _MAX_REMEMBERED:
            self._is_notable = {}
        for orth in set(orths).difference(self._is_notable):
            key = key_of(doc.vocab.strings[orth])
            self._is_notable[orth] = bool(
                key in self.expansions or key in self.clitics or self._by_suffix(key)
            )
        ranges: list[tuple[int, int, str]] = []
        expanded: dict[int, list[str]] = {}
        added = 0
        for i in compress(range(len(orths)), map(self._is_notable.get, orths)):
            form, before = doc[i].text, doc[i - 1].text_with_ws if i else " "
            words = self._expand(form, doc, i)
            if len(words) > 1:
                expanded[i] = words
                ranges.append((i + added, i + added + len(words), form))
                added += len(words) - 1
            elif self._is_clitic(key_of(before), key_of(form)):
                joined = ranges and ranges[-1][1] == i + added
                start, _, host = ranges.pop() if joined else (i + added - 1, 0, before)
                ranges.append((start, i + added + 1, host + form))
        doc = _replace_tokens(doc, expanded) if expanded else doc
        mark_multiwords(doc, ranges)
        return doc

    def _expand(self, form: str, doc: Doc, i: int) -> list[str]:
        key = key_of(form)
        if odds := self.contexts.get(key):
            keys = [key_of(token.text) for token in doc[max(0, i - 1) : i + 2]]
            if sum(odds.get(feature, 0) for feature in _context(keys, min(i, 1))) <= 0:
                return [form]
        words = self.expansions.get(key) or self._by_suffix(key)
        return recase(form, words) if words and len(words) > 1 else [form]

    def _by_suffix(self, key: str) -> list[str] | None:
        for start in range(1, len(key) - 1) if self.suffixes and len(key) < 40 else ():
            if parts := self.suffixes.get(key[start:]):
                return [key[:start] + parts[0], *parts[1:]]
        return None

    def _is_clitic(self, host: str, key: str) -> bool:
        letters = self.clitics.get(key)
        return letters is not None and host[-1].isalnum() and (not letters or host[-1] in letters)


def key_of(form: str) -> str:
    return plain_text(form).lower().replace("’", "'")


def _changes_no_letter(form: str, readings: Iterable[tuple[str, ...]]) -> bool:
    return all("".join(words) == form for words in readings)


def _context(keys: Sequence[str], i: int) -> list[str]:
    before, after = keys[i - 1] if i else "", keys[i + 1] if i + 1 < len(keys) else ""
    return ["", f"<{before}", f"<-{before[-2:]}", f">{after}", f">-{after[-2:]}"]


def recase(form: str, words: list[str]) -> list[str]:
    if "".join(words) == key_of(form) and len(form) == len(key_of(form)):
        letters = iter(form)
        return ["".join(next(letters) for _ in word) for word in words]
    if form.isupper() and len(form) > 1:
        return [word.upper() for word in words]
    return [words[0].capitalize(), *words[1:]] if form[0].isupper() else words


def _replace_tokens(doc: Doc, expanded: dict[int, list[str]]) -> Doc:
    forms: list[str] = []
    spaces, norms = [], []
    for token in doc:
        words = expanded.get(token.i, [token.text])
        forms += words
        spaces += ["".join(words) != token.text] * (len(words) - 1) + [bool(token.whitespace_)]
        norms += [token.norm] if len(words) == 1 else [0] * len(words)
    new = Doc(doc.vocab, words=forms, spaces=spaces)
    return new.from_array([NORM], np.array(norms, dtype=np.uint64))


def _learn_clitics(texts: Iterable[Sequence[WrittenToken]]) -> dict[str, str]:
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        for before, token in zip([None, *text], text, strict=False):
            if token.by_rule:
                for host, word in zip(token.words, token.words[1:], strict=False):
                    votes[key_of(word)][key_of(host)[-1]] += 1
            elif before and not before.spaced and before.form[-1].isalnum():
                votes[key_of(token.form)][key_of(before.form)[-1]] -= 1
    return {
        word: "" if all(n > 0 for n in by_letter.values()) else "".join(sorted(+by_letter))
        for word, by_letter in votes.items()
        if +by_letter and (by_letter.total() > 0 or word == "'")
    }


def _learn_suffixes(readings: dict[str, tuple[str, ...]]) -> dict[str, list[str]]:
    support = Counter(rule for form, words in readings.items() for rule in _rules(form, words))
    frequent = {rule for rule, count in support.items() if count >= _MIN_SUFFIX_WORDS}
    lengths = {len(suffix) for suffix, _ in frequent}
    endings = Counter(form[-n:] for form in readings for n in lengths if len(form) > n)
    return {
        suffix: list(parts)
        for suffix, parts in sorted(frequent)
        if support[suffix, parts] >= _MIN_SUFFIX_PRECISION * endings[suffix]
    }


def _rules(form: str, words: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    stem = len(commonprefix([form, words[0]]))
    for start in (stem - letters for letters in _STEM_LETTERS if len(words) > 1):
        if start > 0:
            yield form[start:], (words[0][start:], *words[1:])


def _learn_contexts(
    texts: Iterable[Sequence[WrittenToken]], ambiguous: set[str]
) -> dict[str, dict[str, float]]:
    """Naive Bayes. The empty feature holds the prior."""
    counts: dict[str, tuple[Counter[str], Counter[str]]] = {
        form: (Counter(), Counter()) for form in ambiguous
    }
    for text in texts:
        keys = [key_of(token.form) for token in text]
        for i, key in enumerate(keys):
            if key in ambiguous:
                counts[key][len(text[i].words) > 1].update(_context(keys, i))
    contexts = {}
    for form, (whole, split) in counts.items():
        share = split[""] / (split[""] + whole[""])
        prior = math.log(split[""] / whole[""])
        contexts[form] = {
            feature: math.log((split[feature] + share) / (whole[feature] + 1 - share)) - prior
            for feature in whole | split
        } | {"": prior}
    return contexts
