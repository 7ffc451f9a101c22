"""The measures of the official UD scorer, counted for each gold sentence."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS

from ..corpus.entities import entity_tags
from ..corpus.sentence import BLANK, ENTS, Word
from .alignment import ROOT, Alignment, Side, Span, relation

# One row a gold sentence: its correct, gold and system words.
Counts = NDArray[np.int64]
Test = Callable[[int, int], bool]

_FUNCTION_RELATIONS = {"aux", "case", "cc", "clf", "cop", "det", "mark"}
_CONTENT_RELATIONS = set(
    """acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed
    flat goeswith iobj list nmod nsubj nummod obj obl orphan parataxis reparandum root vocative
    xcomp""".split()
)
_UNIVERSAL_FEATURES = set(
    """Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person
    Polarity Polite Poss PronType Reflex Tense VerbForm Voice""".split()
)
_PUNCTUATION_TAGS = {"``", "''", ":", ",", ".", "PU"}
# An edge from an empty node, whose number has a dot, isn't scored. Some corpora keep notes in DEPS.
_EDGE = re.compile(r"(?:^|\|)([0-9]{1,9}):([^|]*)")
_COLUMN_OF = {"upos": "upos", "xpos": "xpos", "ufeats": "feats", "lemmas": "lemma"}


def percent(part: float, whole: float) -> float | None:
    return round(100 * (part / whole), 2) if whole else None


def f1(counts: Counts) -> float | None:
    correct, gold, system = counts.reshape(-1, 3).sum(axis=0).tolist()
    return percent(2 * correct, gold + system) if gold else None


def is_punctuation(word: Word) -> bool:
    if word.upos in UNIVERSAL_TAGS:
        return word.upos == "PUNCT"
    return word.xpos in _PUNCTUATION_TAGS


def is_attached(word: Word, ignore_punct: bool) -> bool:
    """Whether a gold word counts towards the attachment scores."""
    return word.head is not None and not (ignore_punct and is_punctuation(word))


def absent_from_gold(gold: Side) -> list[str]:
    return [m for m, name in _COLUMN_OF.items() if all(w.get(name) == BLANK for w in gold.words)]


def count_all(alignment: Alignment, ignore_punct: bool = False) -> dict[str, Counts]:
    gold, system = alignment.gold.words, alignment.system.words
    count = _Counter(alignment)
    is_treebank = any(word.head is not None for word in gold)

    def column(name: str, same: Test | None = None) -> Counts:
        # In a treebank the official scorer takes _ for a value like any other.
        scored = (lambda word: True) if is_treebank else (lambda word: word.get(name) != BLANK)
        return count(same or (lambda g, s: gold[g].get(name) == system[s].get(name)), scored)

    def same_features(g: int, s: int) -> bool:
        return _universal(gold[g].feats) == _universal(system[s].feats)

    def same_lemma(g: int, s: int) -> bool:
        return gold[g].lemma in (BLANK, system[s].lemma)

    def same_tags(g: int, s: int) -> bool:
        return (gold[g].upos, gold[g].xpos) == (system[s].upos, system[s].xpos)

    def arcs(same: Test, content_only: bool = False) -> Counts:
        return count(
            same,
            lambda word: is_attached(word, ignore_punct),
            lambda word: not content_only or relation(word) in _CONTENT_RELATIONS,
            lambda word: not (ignore_punct and is_punctuation(word)),
        )

    gold_children, system_children = map(_function_words, (alignment.gold, alignment.system))

    def same_morphosyntax(g: int, s: int) -> bool:
        children = [alignment.gold_of.get(child) for child in system_children[s]]
        return children == gold_children[g] and all(
            alignment.same_arc(a, b) and gold[a].upos == system[b].upos and same_features(a, b)
            for a, b in zip([g, *gold_children[g]], [s, *system_children[s]], strict=True)
        )

    counts = {
        "tokens": _count_spans(alignment.gold.token_spans, alignment.system.token_spans),
        "sentences": _count_spans(alignment.gold.sentence_spans, alignment.system.sentence_spans),
        "words": count(lambda g, s: True, lambda word: True),
        "upos": column("upos"),
        "xpos": column("xpos"),
        "ufeats": column("feats", same_features),
        "alltags": column("feats", lambda g, s: same_tags(g, s) and same_features(g, s)),
        "lemmas": column("lemma", same_lemma),
        "uas": arcs(alignment.same_head),
        "las": arcs(alignment.same_arc),
        "clas": arcs(alignment.same_arc, True),
        "mlas": arcs(same_morphosyntax, True),
        "blex": arcs(lambda g, s: alignment.same_arc(g, s) and same_lemma(g, s), True),
        **count.edges(ignore_punct),
    }
    for tagset in sorted({name for word in gold for name in word.extra_tags()}):
        counts[f"tags_{tagset}"] = count(
            lambda g, s, name=tagset: gold[g].get(name) == system[s].get(name),  # type: ignore[misc]
            lambda word, name=tagset: word.get(name) != BLANK,  # type: ignore[misc]
        )
    sides = alignment.gold, alignment.system
    if all(any(sentence.has_entities for sentence in side.sentences) for side in sides):
        counts["ents_f"] = _count_entities(*sides)
    return counts


def _count_entities(gold: Side, system: Side) -> Counts:
    """One is right if it has the same characters and label. Unannotated words don't count."""
    counts = np.zeros((len(gold.sentences), 3), np.int64)
    wanted = _entities(gold)
    for start, _, _ in wanted:
        counts[gold.sentence_of[gold.word_at(start)], 1] += 1
    for start, end, label in _entities(system):
        if all(gold.words[g].get(ENTS) != BLANK for g in gold.words_between(start, end)):
            counts[gold.sentence_of[gold.word_at(start)]] += (start, end, label) in wanted, 0, 1
    return counts


def _entities(side: Side) -> set[tuple[int, int, str]]:
    found: list[tuple[int, int, str]] = []
    tags = (tag for sentence in side.sentences for tag in entity_tags(sentence))
    for tag, (start, end) in zip(tags, side.spans, strict=True):
        if tag[0] in "BI":
            found.append((start if tag[0] == "B" else found.pop()[0], end, tag[2:]))
    return set(found)


class _Counter:
    def __init__(self, alignment: Alignment) -> None:
        self._alignment = alignment
        starts = [start for start, _ in alignment.gold.sentence_spans]
        self._sentence_of = [bisect_right(starts, span[0]) - 1 for span in alignment.system.spans]

    def __call__(
        self,
        same: Test,
        scored: Callable[[Word], bool],
        relevant: Callable[[Word], bool] = lambda word: True,
        scored_unmatched: Callable[[Word], bool] = lambda word: True,
    ) -> Counts:
        """A gold word that isn't `scored` takes its match with it; `relevant` is for each side."""
        alignment = self._alignment
        gold = alignment.gold
        counts = [[0, 0, 0] for _ in gold.sentences]
        for g, word in enumerate(gold.words):
            if scored(word) and relevant(word):
                row, s = counts[gold.sentence_of[g]], alignment.system_of.get(g)
                row[0] += s is not None and same(g, s)
                row[1] += 1
        for s, word in enumerate(alignment.system.words):
            match = alignment.gold_of.get(s)
            if scored_unmatched(word) if match is None else scored(gold.words[match]):
                counts[self._sentence_of[s]][2] += relevant(word)
        return np.array(counts, dtype=np.int64).reshape(-1, 3)

    def edges(self, ignore_punct: bool) -> dict[str, Counts]:
        """ELAS, and EULAS without the relations' subtypes. Nothing unless both sides have edges."""
        alignment = self._alignment
        gold, system = alignment.gold, alignment.system
        gold_edges, system_edges = _edges(gold), _edges(system)
        rows = [[0, 0, 0, 0] for _ in gold.sentences]
        if any(gold_edges) and any(system_edges):
            for g, word in enumerate(gold.words):
                if not (ignore_punct and is_punctuation(word)):
                    rows[gold.sentence_of[g]][2] += len(gold_edges[g])
            for s, found in enumerate(system_edges):
                match = alignment.gold_of.get(s)
                word = system.words[s] if match is None else gold.words[match]
                if ignore_punct and is_punctuation(word):
                    continue
                rows[self._sentence_of[s]][3] += len(found)
                if match is None:
                    continue
                row = rows[gold.sentence_of[match]]
                for (head, label), (gold_head, gold_label) in product(found, gold_edges[match]):
                    if gold_head == (ROOT if head == ROOT else alignment.gold_of.get(head)):
                        row[0] += label == gold_label
                        row[1] += _without_subtypes(label) == _without_subtypes(gold_label)
        counts = np.array(rows, dtype=np.int64).reshape(-1, 4)
        return {"elas": counts[:, [0, 2, 3]], "eulas": counts[:, [1, 2, 3]]}


def _edges(side: Side) -> list[list[tuple[int, str]]]:
    """For each word, its heads in the enhanced graph, as numbers or ROOT, and the relations."""
    return [
        [
            (side.first_word[sentence] + int(head) - 1 if int(head) else ROOT, label)
            for head, label in (_EDGE.findall(word.deps) if word.deps != BLANK else ())
        ]
        for word, sentence in zip(side.words, side.sentence_of, strict=True)
    ]


def _without_subtypes(label: str) -> list[str]:
    """A path over collapsed empty nodes has several steps, as in conj:and>obj."""
    return [step.partition(":")[0] for step in label.split(">")]


def _count_spans(gold: list[Span], system: list[Span]) -> Counts:
    return np.array([[len(set(gold) & set(system)), len(gold), len(system)]])


def _function_words(side: Side) -> defaultdict[int, list[int]]:
    children = defaultdict(list)
    for i, (word, head) in enumerate(zip(side.words, side.heads, strict=True)):
        if head is not None and head != ROOT and relation(word) in _FUNCTION_RELATIONS:
            children[head].append(i)
    return children


@lru_cache(maxsize=4096)
def _universal(features: str) -> tuple[str, ...]:
    items = features.split("|")
    return tuple(sorted(f for f in items if f.partition("=")[0] in _UNIVERSAL_FEATURES))
