"""A gold tree and the system's, word above word, with their differences marked."""

from collections.abc import Sequence
from typing import Any

from ..corpus.drawing import svg
from ..corpus.drawing.labels import clipped
from ..corpus.sentence import BLANK, Word
from .alignment import ROOT, Side
from .gallery import LONGEST_EXCERPT, Excerpt
from .labels import features_of
from .report import Report

_MOST_NOTES = 8


class Drawer:
    def __init__(self, report: Report) -> None:
        self._alignment, self._outcomes = report.alignment, report.words
        self._tagset = report.scores["tagset"]
        names = ["upos", "xpos", "lemma", "feats", *["deps"] * bool(report.scores["elas"])]
        names += [name.removeprefix("tags_") for name in report.measures if name[:5] == "tags_"]
        sides = report.alignment.gold, report.alignment.system
        self._compared = [
            name
            for name in names
            if name != self._tagset
            and all(any(word.get(name) != BLANK for word in side.words) for side in sides)
        ]

    def figure(self, excerpt: Excerpt) -> dict[str, Any]:
        alignment = self._alignment
        gold, system = alignment.gold, alignment.system
        start, end = gold.spans[excerpt.words[0]][0], gold.spans[excerpt.words[-1]][1]
        golds = self._columns(gold, excerpt.words)
        systems = self._columns(system, system.words_between(start, end)[: 2 * LONGEST_EXCERPT])
        for s, column in systems.items():
            if (g := alignment.gold_of.get(s)) not in golds:
                column.tag_class = column.arc_class = "wrong" * (g is None)
                continue
            column.tag_class = "wrong" * (self._outcomes[g].tag_right is False)
            column.arc_class = "wrong" * (self._outcomes[g].arc_right is False)
            for wanted, given in self._differences(g, s)[:_MOST_NOTES]:
                golds[g].notes.append((wanted, "wanted"))
                column.notes.append((given, "wrong"))
            column.least_width = golds[g].least_width = max(column.width, golds[g].width)
        for g, rows in excerpt.marks.items():
            _mark(golds[g], gold.words[g], rows)
            match = alignment.system_of.get(g)
            for s in system.words_between(*gold.spans[g]) if match is None else [match]:
                if s in systems:
                    _mark(systems[s], system.words[s], rows)
        direction = svg.direction_of("".join(column.form for column in golds.values()))
        return {
            "name": _name(gold, excerpt.words),
            "rows": excerpt.rows,
            "direction": direction,
            "gold": svg.draw(list(golds.values()), direction, "Gold tree"),
            "predicted": svg.draw(list(systems.values()), direction, "Predicted tree"),
        }

    def _columns(self, side: Side, numbers: range) -> dict[int, svg.Column]:
        positions = {None: None, ROOT: svg.ROOT} | {n: i for i, n in enumerate(numbers)}
        columns = {}
        for number in numbers:
            word, head = side.words[number], positions.get(side.heads[number], svg.NOT_DRAWN)
            columns[number] = svg.Column(word.form, word.get(self._tagset), word.deprel, head)
        return columns

    def _differences(self, g: int, s: int) -> list[tuple[str, str]]:
        """What each side has, where they differ in more than the tag and the arc."""
        gold, system = self._alignment.gold.words[g], self._alignment.system.words[s]
        pairs = []
        for name in self._compared:
            wanted, given = gold.get(name), system.get(name)
            if name == "feats":
                pairs += _different_features(gold, system)
            elif wanted in (BLANK, given) or (name == "deps" and not self._outcomes[g].arc_right):
                continue
            else:
                pairs.append((f"“{wanted}”", f"“{given}”") if name == "lemma" else (wanted, given))
        return pairs


def _different_features(gold: Word, system: Word) -> list[tuple[str, str]]:
    if gold.feats == gold.upos == gold.xpos == BLANK:
        return []
    wanted, given = ({f.partition("=")[0]: f for f in features_of(w.feats)} for w in (gold, system))
    return [
        (wanted.get(name, f"no {name}"), given.get(name, f"no {name}"))
        for name in sorted(wanted | given)
        if wanted.get(name) != given.get(name)
    ]


def _mark(column: svg.Column, word: Word, rows: Sequence[int]) -> None:
    column.box_class = (column.box_class or "mark") + "".join(f" r{row}" for row in rows)
    column.tooltip = " ".join(cell for cell in (word.lemma, word.upos, word.feats) if cell != BLANK)


def _name(gold: Side, words: range) -> str:
    number = gold.sentence_of[words[0]]
    sentence, first = gold.sentences[number], words[0] - gold.first_word[number]
    parts = [clipped(sentence.comment("sent_id") or f"Sentence {number + 1}", 100)]
    if sentence.lines:
        parts.append(f"line {sentence.lines[first]}")
    if len(words) < len(sentence.words):
        parts.append(f"words {first + 1} to {first + len(words)} of {len(sentence.words)}")
    return ", ".join(parts)
