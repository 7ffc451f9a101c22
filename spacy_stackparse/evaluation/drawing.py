"""The layout of a gold tree and the system's, in pixels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any
from unicodedata import bidirectional, category, east_asian_width

from ..corpus.sentence import BLANK, Word
from .alignment import ROOT, Side
from .gallery import LONGEST_EXCERPT, Excerpt
from .labels import features_of
from .report import Report

_LEVEL_HEIGHT, _LINE_HEIGHT = 17, 13
_LETTER_WIDTH, _LABEL_LETTER_WIDTH, _GAP = 8, 7, 10
_LONGEST_FORM, _MOST_NOTES = 24, 8


@dataclass
class _Column:
    """A word with what stands under it, and its arc."""

    number: int
    form: str
    tag: str
    label: str
    notes: list[str] = field(default_factory=list)
    wrong_tag: bool = False
    wrong_arc: bool = False
    rows: Sequence[int] = ()
    tooltip: str = ""
    width: int = 0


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
        golds = {g: self._column(gold, g) for g in excerpt.words}
        covering = system.words_between(start, end)[: 2 * LONGEST_EXCERPT]
        systems = {s: self._column(system, s) for s in covering}
        for s, column in systems.items():
            if (g := alignment.gold_of.get(s)) not in golds:
                column.wrong_tag = column.wrong_arc = g is None
                continue
            column.wrong_tag = self._outcomes[g].tag_right is False
            column.wrong_arc = self._outcomes[g].arc_right is False
            golds[g].notes, column.notes = self._differences(g, s)
        for g, rows in excerpt.marks.items():
            _mark(golds[g], gold.words[g], rows)
            match = alignment.system_of.get(g)
            for s in system.words_between(*gold.spans[g]) if match is None else [match]:
                if s in systems:
                    _mark(systems[s], system.words[s], rows)
        for column in (*golds.values(), *systems.values()):
            small = max(map(_width, [column.tag, column.label, *column.notes]))
            column.width = _GAP + max(
                _LETTER_WIDTH * max(3, _width(column.form)), _LABEL_LETTER_WIDTH * small
            )
        for g, column in golds.items():
            if other := systems.get(alignment.system_of.get(g, -1)):
                column.width = other.width = max(column.width, other.width)
        mirrored = _is_right_to_left("".join(column.form for column in golds.values()))
        return {
            "name": _name(gold, excerpt.words),
            "rows": excerpt.rows,
            "direction": "rtl" if mirrored else "ltr",
            "gold": _tree(gold, list(golds.values()), mirrored),
            "predicted": _tree(system, list(systems.values()), mirrored),
        }

    def _column(self, side: Side, number: int) -> _Column:
        word = side.words[number]
        tag, label = (clipped(word.get(n), _LONGEST_FORM) for n in (self._tagset, "deprel"))
        if side.heads[number] is None:
            label = ""
        return _Column(number, clipped(word.form, _LONGEST_FORM), tag, label)

    def _differences(self, g: int, s: int) -> tuple[list[str], list[str]]:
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
        notes = [[clipped(note, _LONGEST_FORM) for note in pair] for pair in pairs[:_MOST_NOTES]]
        return [pair[0] for pair in notes], [pair[1] for pair in notes]


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _different_features(gold: Word, system: Word) -> list[tuple[str, str]]:
    if gold.feats == gold.upos == gold.xpos == BLANK:
        return []
    wanted, given = ({f.partition("=")[0]: f for f in features_of(w.feats)} for w in (gold, system))
    return [
        (wanted.get(name, f"no {name}"), given.get(name, f"no {name}"))
        for name in sorted(wanted | given)
        if wanted.get(name) != given.get(name)
    ]


def _mark(column: _Column, word: Word, rows: Sequence[int]) -> None:
    column.rows = sorted({*column.rows, *rows})
    cells = (word.lemma, word.upos, word.feats)
    column.tooltip = clipped(" ".join(cell for cell in cells if cell != BLANK), 160)


def _name(gold: Side, words: range) -> str:
    number = gold.sentence_of[words[0]]
    sentence, first = gold.sentences[number], words[0] - gold.first_word[number]
    parts = [clipped(sentence.comment("sent_id") or f"Sentence {number + 1}", 100)]
    if sentence.lines:
        parts.append(f"line {sentence.lines[first]}")
    if len(words) < len(sentence.words):
        parts.append(f"words {first + 1} to {first + len(words)} of {len(sentence.words)}")
    return ", ".join(parts)


def _tree(side: Side, columns: list[_Column], mirrored: bool) -> dict[str, Any]:
    rights = list(accumulate(column.width for column in columns))
    width = rights[-1] if rights else 0
    x = {c.number: right - c.width // 2 for c, right in zip(columns, rights, strict=True)}
    if mirrored:
        x = {number: width - at for number, at in x.items()}
    inner = {i: head for i in x if (head := side.heads[i]) is not None and head in x}
    levels: dict[int, int] = {}
    for i in sorted(inner, key=lambda i: abs(inner[i] - i)):
        left, right = sorted((i, inner[i]))
        below = (
            n for j, n in levels.items() if min(j, inner[j]) < right and max(j, inner[j]) > left
        )
        levels[i] = 1 + max(below, default=0)
    top = _LEVEL_HEIGHT * (max(levels.values(), default=0) + 1)
    paths = {"arc": "", "arc wrong": "", "arc far": "", "arc far wrong": ""}
    words = []
    for column in columns:
        i, head = column.number, side.heads[column.number]
        # A root, or a head that isn't drawn, gets a line from above.
        start = x[inner[i]] + (5 if x[inner[i]] < x[i] else -5) if i in inner else x[i]
        y = -_LEVEL_HEIGHT * levels[i] if i in inner else -top
        if head is not None:
            style = "arc" + " far" * (head != ROOT and i not in inner) + " wrong" * column.wrong_arc
            paths[style] += f"M{start} 0V{y}H{x[i]}" if i in inner else f"M{start} {y}"
            paths[style] += "V0m-3-6l3 6 3-6"
        words.append(vars(column) | {"x": x[i], "label_at": ((start + x[i]) // 2, y - 3)})
    return {
        "width": width,
        "above": top + 15 if any(paths.values()) else 2,
        "below": 36 + _LINE_HEIGHT * max((len(column.notes) for column in columns), default=0),
        "line_height": _LINE_HEIGHT,
        "paths": {style: path for style, path in paths.items() if path},
        "words": words,
    }


def _width(text: str) -> int:
    """In letters. Marks above and below take no room, and capitals more."""
    if text.isascii():
        return len(text) + sum(map(str.isupper, text)) // 4
    shown = (char for char in text if category(char) not in ("Mn", "Me", "Cf"))
    wide = (
        2 if east_asian_width(char) in "WF" else 1.25 if char.isupper() else 1.1 for char in shown
    )
    return round(sum(wide))


def _is_right_to_left(text: str) -> bool:
    classes = Counter(map(bidirectional, text))
    return classes["R"] + classes["AL"] > classes["L"]
