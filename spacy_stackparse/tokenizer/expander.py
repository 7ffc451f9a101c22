"""Finding the multi-word tokens among those that rules have cut, and splitting them."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, filterfalse
from os.path import commonprefix

import numpy as np
from spacy.attrs import NORM, ORTH
from spacy.tokens import Doc

from ..corpus.docs import mark_multiwords
from .contractions import Contractions, Texts, key_of, pieces_of, readings_of

_MIN_AMBIGUOUS_SPLITS = 10
_MIN_SUFFIX_WORDS = 3
_MIN_SUFFIX_PRECISION = 0.9
_MAX_REMEMBERED = 100_000
# How many of the stem's letters a suffix rule may look at.
_STEM_LETTERS = (1, 2, 3, 4)


@dataclass
class Expander:
    """Keys are in lower case."""

    contractions: Contractions = field(default_factory=Contractions)
    # For each of the `possible` contractions: the log odds that it is one, by context.
    contexts: dict[str, dict[str, float]] = field(default_factory=dict)
    # Words such as "n't" that the rules split off: the letters that they can follow, or "" for any.
    clitics: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # By the hash of a form: whether any of the above applies to it.
        self._is_notable: dict[int, bool] = {}

    @classmethod
    def learn(cls, texts: Texts) -> "Expander":
        readings = readings_of(texts)
        for form, counts in readings.items():
            # A few slips in the treebank, like "years" for "year's", don't make a contraction.
            whole, keeps_letters = counts[(form,)], all("".join(words) == form for words in counts)
            slips = _MIN_AMBIGUOUS_SPLITS if keeps_letters else min(_MIN_AMBIGUOUS_SPLITS, whole)
            if whole and counts.total() - whole < slips:
                readings[form] = Counter({(form,): counts.total()})
        usual = {form: counts.most_common(1)[0][0] for form, counts in readings.items()}
        found = Contractions(suffixes=_learn_suffixes(usual))
        for form, counts in readings.items():
            split = [
                words
                for words, count in counts.most_common()
                # Seen once or twice, a split that changes no letter is likely a missing apostrophe.
                if len(words) > 1 and ("".join(words) != form or count >= _MIN_SUFFIX_WORDS)
            ]
            if split:
                (found.possible if (form,) in counts else found.sure)[form] = list(split[0])
            elif found.listed(form, True):
                # A known word is never left to the suffix rules.
                found.sure[form] = [form]
        return cls(found, _learn_contexts(texts, found.possible), _learn_clitics(texts))

    def overruled(self, texts: Texts) -> "Expander":
        """With a user's multi-word tokens. They are too few to learn other suffixes from."""
        new = Expander.learn(texts)
        found = self.contractions.overruled(readings_of(texts))
        for form in new.contexts.keys() - self.contexts.keys():
            found.possible[form] = new.contractions.possible[form]
            found.sure.pop(form, None)
        return Expander(found, new.contexts | self.contexts, new.clitics | self.clitics)

    def __call__(self, doc: Doc, rewrites: bool) -> Doc:
        known = self.contractions
        if not (known.sure or known.possible or known.suffixes or self.clitics) or not len(doc):
            return doc
        orths = doc.to_array(ORTH).tolist()
        if len(self._is_notable) > _MAX_REMEMBERED:
            self._is_notable = {}
        is_notable = self._is_notable
        for orth in filterfalse(is_notable.__contains__, orths):
            key = key_of(doc.vocab.strings[orth])
            is_notable[orth] = key in self.clitics or bool(known.listed(key, True))
        ranges: list[tuple[int, str, list[str]]] = []
        expanded: dict[int, list[str]] = {}
        added = 0
        for i in compress(range(len(orths)), map(is_notable.get, orths)):
            form, before = doc[i].text, doc[i - 1].text_with_ws if i else " "
            words = known.words([form], self._is_likely_split(doc, i))
            if len(words) > 1 and len(pieces := pieces_of(form, words, rewrites)) > 1:
                expanded[i] = pieces
                ranges.append((i + added, form, words))
                added += len(words) - 1
            elif self._is_clitic(key_of(before), key_of(form)):
                joined = ranges and ranges[-1][0] + len(ranges[-1][2]) == i + added
                start, host, words = ranges.pop() if joined else (i + added - 1, before, [before])
                ranges.append((start, host + form, [*words, form]))
        doc = _replace_tokens(doc, expanded) if expanded else doc
        if ranges:
            mark_multiwords(doc, ranges)
        return doc

    def _is_likely_split(self, doc: Doc, i: int) -> bool:
        if not (odds := self.contexts.get(key_of(doc[i].text))):
            return False
        keys = [key_of(token.text) for token in doc[max(0, i - 1) : i + 2]]
        return sum(odds.get(feature, 0) for feature in _context(keys, min(i, 1))) > 0

    def _is_clitic(self, host: str, key: str) -> bool:
        letters = self.clitics.get(key)
        return letters is not None and host[-1].isalnum() and (not letters or host[-1] in letters)


def _context(keys: Sequence[str], i: int) -> list[str]:
    before, after = keys[i - 1] if i else "", keys[i + 1] if i + 1 < len(keys) else ""
    return ["", f"<{before}", f"<-{before[-2:]}", f">{after}", f">-{after[-2:]}"]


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


def _learn_clitics(texts: Texts) -> dict[str, str]:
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


def _learn_contexts(texts: Texts, ambiguous: Collection[str]) -> dict[str, dict[str, float]]:
    """Naive Bayes. The empty feature holds the prior."""
    counts = {form: (Counter[str](), Counter[str]()) for form in ambiguous}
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
