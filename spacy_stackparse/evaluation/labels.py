"""Precision and recall for each relation and feature, and the relations that get confused."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import lru_cache

from ..corpus.sentence import BLANK, Word
from .alignment import Alignment, relation
from .analysis import confusion_rows
from .measures import is_attached, is_punctuation, percent
from .rows import Cases, Row, RowWithCases


@dataclass
class _Tally:
    """Gold words, by what the system did with one label."""

    right: list[int] = field(default_factory=list)
    missed: list[int] = field(default_factory=list)
    spurious: list[int] = field(default_factory=list)

    def row(self, **name: str) -> Row:
        right = len(self.right)
        gold, predicted = right + len(self.missed), right + len(self.spurious)
        cells: Row = {
            **name,
            "gold": gold,
            "predicted": predicted,
            "precision": percent(right, predicted),
            "recall": percent(right, gold),
            "f1": percent(2 * right, gold + predicted),
        }
        errors = Cases("missed", self.missed), Cases("wrongly predicted", self.spurious)
        return RowWithCases(cells, *errors, otherwise=Cases("right", self.right))


def label_scores(alignment: Alignment, ignore_punct: bool) -> dict[str, list[Row]]:
    values = _feature_values(alignment)
    features: defaultdict[str, _Tally] = defaultdict(_Tally)
    for value, tally in values.items():
        for outcome, words in vars(tally).items():
            getattr(features[value.partition("=")[0]], outcome).extend(words)
    relations = [t.row(relation=name) for name, t in _relations(alignment, ignore_punct).items()]
    return {
        "relations": sorted(relations, key=lambda row: (-row["gold"], row["relation"])),
        "relation_confusions": _relation_confusions(alignment, ignore_punct),
        "features": [features[name].row(feature=name) for name in sorted(features)],
        "feature_values": [values[name].row(feature=name) for name in sorted(values)],
    }


def _relations(alignment: Alignment, ignore_punct: bool) -> dict[str, _Tally]:
    """As for LAS, a relation is right only with the right head."""
    return _tallies(
        alignment,
        lambda word: () if word.deprel == BLANK else (relation(word),),
        lambda word: is_attached(word, ignore_punct),
        lambda word: not (ignore_punct and is_punctuation(word)),
        alignment.same_head,
    )


def _feature_values(alignment: Alignment) -> dict[str, _Tally]:
    return _tallies(
        alignment,
        lambda word: features_of(word.feats),
        # In a partial tree, a word without a tag hasn't been looked at.
        lambda word: (word.feats, word.upos, word.xpos) != (BLANK, BLANK, BLANK),
    )


def _tallies(
    alignment: Alignment,
    labels: Callable[[Word], Collection[str]],
    scored: Callable[[Word], bool],
    scored_unmatched: Callable[[Word], bool] = lambda word: True,
    agree: Callable[[int, int], bool] = lambda g, s: True,
) -> dict[str, _Tally]:
    """Nothing unless both sides have labels of this kind."""
    gold, system = alignment.gold.words, alignment.system.words
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    if not (any(map(labels, gold)) and any(map(labels, system))):
        return tallies
    for g, word in enumerate(gold):
        if scored(word):
            s = alignment.system_of.get(g)
            wanted, given = labels(word), () if s is None else labels(system[s])
            right = {label for label in wanted if label in given and s is not None and agree(g, s)}
            for label in wanted:
                (tallies[label].right if label in right else tallies[label].missed).append(g)
            for label in set(given) - right:
                tallies[label].spurious.append(g)
    for s, word in enumerate(system):
        for label in labels(word) if s not in alignment.gold_of and scored_unmatched(word) else ():
            tallies[label].spurious.append(alignment.gold.word_at(alignment.system.spans[s][0]))
    return tallies


def _relation_confusions(alignment: Alignment, ignore_punct: bool) -> list[Row]:
    pairs = defaultdict(list)
    for g, s in alignment.pairs:
        word = alignment.gold.words[g]
        pair = relation(word), relation(alignment.system.words[s])
        if is_attached(word, ignore_punct) and pair[0] != pair[1] and BLANK not in pair:
            pairs[pair].append(g)
    rows = confusion_rows(pairs)
    for row in rows:
        words = pairs[row["gold"], row["predicted"]]
        row["with_right_head"] = sum(alignment.same_head(g, alignment.system_of[g]) for g in words)
    return rows


@lru_cache(maxsize=4096)
def features_of(feats: str) -> frozenset[str]:
    return frozenset(() if feats == BLANK else feats.split("|"))
