"""A treebank's habits: which words it inflects and how, and where the dictionary is right."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from math import exp, log
from typing import NamedTuple

from .dictionary import Dictionary
from .word import TaggedWord, difference, key

# A fine tag's rate leans to that of its word class by this much, since taggers confuse them.
_TAGGER_ERRORS = 0.1
# How many words a broader rate counts for, beside those of a narrower one.
_PRIOR_WORDS = 2
# A class has citation endings if so few of them end this share of at least so many lemmas.
_MAX_ENDINGS, _ENDINGS_SHARE, _MIN_LEMMAS = 6, 0.95, 100
_SUFFIXES = 3


@dataclass
class Habits:
    """Those of one word class. Rates are over distinct words, since rare words need them."""

    capitalised: bool = False
    # How often a word isn't its own lemma: by fine tag, and under "" in all.
    inflected: dict[str, float] = field(default_factory=dict)
    # How often the dictionary is right to change a word: by fine tag, by `_changes`, and in all.
    right: dict[str, float] = field(default_factory=dict)
    # How often the last part of a word that the dictionary lacks gives its lemma.
    compounds: float = 0.0
    endings: list[str] = field(default_factory=list)  # of all lemmas, as of infinitives
    suffixes: list[str] = field(default_factory=list)  # the commonest that inflect a lemma

    def inflection_rate(self, fine_tag: str) -> float:
        return _narrowest(self.inflected, fine_tag)

    def allows(self, lemma: str) -> bool:
        return not self.endings or lemma.endswith(tuple(self.endings))

    def trust(self, word: TaggedWord, entry: str) -> float:
        """How likely the entry is right. The tag and the kind of change are separate evidence."""
        if not self.allows(entry):
            return 0.0
        broad, narrow = _changes(word.form.lower(), entry)
        by_tag = _logit(_narrowest(self.right, word.fine_tag))
        by_change = _logit(_narrowest(self.right, narrow, broad))
        return 1 / (1 + exp(_logit(_narrowest(self.right)) - by_tag - by_change))


def learn_habits(
    words: Iterable[tuple[TaggedWord, str]], dictionary: Dictionary
) -> dict[str, Habits]:
    """By word class, from words with their lemmas. Under "" are those of all classes together."""
    classes: dict[str, set[tuple[TaggedWord, str]]] = defaultdict(set)
    for word, lemma in words:
        if any(map(str.isalpha, word.form)):
            plain = word._replace(form=key(word.form))
            classes[word.word_class].add((plain, lemma))
    capitalised = {
        name: 2 * sum(lemma[0].isupper() for _, lemma in pairs) > len(pairs)
        for name, pairs in classes.items()
    }
    found = {
        name: [
            _compare(word, lemma, capitalised[name], dictionary)
            for word, lemma in sorted({(word, key(lemma)) for word, lemma in pairs})
        ]
        for name, pairs in sorted(classes.items())
    }
    if found and "" not in found:
        found[""] = [
            case._replace(word=TaggedWord(case.word.form))
            for cases in found.values()
            for case in cases
        ]
    return {name: _habits(cases, capitalised.get(name, False)) for name, cases in found.items()}


class _Case(NamedTuple):
    word: TaggedWord
    lemma: str
    entry: str | None
    compound_entry: str | None


def _compare(word: TaggedWord, lemma: str, capitalised: bool, dictionary: Dictionary) -> _Case:
    query = word.form, word.word_class, capitalised
    entry = dictionary.entry(*query)
    return _Case(word, lemma, entry, None if entry else dictionary.compound_entry(*query))


def _habits(cases: Collection[_Case], capitalised: bool) -> Habits:
    inflected, right, by_change = defaultdict(list), defaultdict(list), defaultdict(list)
    for word, lemma, entry, _ in cases:
        for tag in {"", word.fine_tag}:
            inflected[tag].append(lemma != word.form)
            if entry and entry != word.form:
                right[tag].append(entry == lemma)
        if entry and entry != word.form:
            broad, narrow = _changes(word.form, entry)
            by_change["", broad].append(entry == lemma)
            by_change[broad, narrow].append(entry == lemma)

    def by_fine_tag(answers: dict[str, list[bool]]) -> dict[str, float]:
        whole = _share(answers[""], 0.5, 1)
        confused = _TAGGER_ERRORS * len(answers[""]) / len(cases)
        return {"": whole} | {
            tag: _share(answers[tag], whole, _PRIOR_WORDS + confused * len(inflected[tag]))
            for tag in sorted(inflected)
            if tag and len(inflected[tag]) > 1
        }

    habits = Habits(capitalised, by_fine_tag(inflected), by_fine_tag(right))
    for (broader, change), answers in sorted(by_change.items()):
        habits.right[change] = _share(answers, habits.right[broader], _PRIOR_WORDS)
    habits.compounds = _share(
        [c.compound_entry == c.lemma for c in cases if c.compound_entry], 0.5, 4
    )
    habits.endings = _citation_endings(cases)
    edits = (difference(case.word.form, case.lemma) for case in cases)
    suffixes = Counter(cut for cut, added in edits if cut and not added)
    habits.suffixes = [suffix for suffix, _ in suffixes.most_common(_SUFFIXES)]
    return habits


def _citation_endings(cases: Collection[_Case]) -> list[str]:
    lemmas = Counter(lemma for _, lemma in {(case.word.form, case.lemma) for case in cases})
    counts = Counter(lemma[-2:] for lemma in sorted(lemmas))
    top = [(ending, n) for ending, n in counts.most_common(_MAX_ENDINGS) if 100 * n > len(lemmas)]
    closed = len(lemmas) >= _MIN_LEMMAS and sum(n for _, n in top) >= _ENDINGS_SHARE * len(lemmas)
    endings = tuple(ending for ending, _ in top)
    irregular = sorted(
        lemma for lemma, n in lemmas.items() if n > 1 and not lemma.endswith(endings)
    )
    return [*endings, *irregular] if closed else []


def _changes(form: str, entry: str) -> tuple[str, str]:
    """The entry's last letter, and that with the edit: >y and ies>y>y for "cries" and "cry"."""
    cut, added = difference(form, entry)
    return f">{entry[-1]}", f"{cut[-3:]}>{added[-3:]}>{entry[-1]}"


def _share(answers: list[bool], prior: float, weight: float) -> float:
    return round((sum(answers) + weight * prior) / (len(answers) + weight), 2)


def _narrowest(rates: dict[str, float], *conditions: str) -> float:
    return next((rates[condition] for condition in (*conditions, "") if condition in rates), 0.5)


def _logit(share: float) -> float:
    share = min(max(share, 0.01), 0.99)
    return log(share / (1 - share))
