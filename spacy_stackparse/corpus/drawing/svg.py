"""A tree in SVG, for the report, the HTML output and the server's page. `STYLE` colours it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from itertools import accumulate
from unicodedata import bidirectional, category, east_asian_width

import numpy as np

from .labels import clipped, printable

STYLE = files(__package__).joinpath("tree.css").read_text("utf-8")
# In place of a head's position.
ROOT, NOT_DRAWN = -1, -2

_LEVEL_HEIGHT, _LINE_HEIGHT, _CORNER = 19, 14, 6
_LETTER_WIDTH, _SMALL_LETTER_WIDTH, _GAP = 9, 7, 14
_LONGEST_TEXT = 28
# How far a label may be from its word, so that it is in view when a long tree is scrolled.
_LABEL_REACH = 90


@dataclass
class Column:
    """A word, its arc and what stands under it."""

    form: str
    tag: str
    label: str
    head: int | None  # the position of its column
    notes: list[tuple[str, str]] = field(default_factory=list)  # each with its class
    arc_class: str = ""
    tag_class: str = ""
    box_class: str = ""  # without one it has no box
    tooltip: str = ""
    least_width: int = 0

    @property
    def width(self) -> int:
        small = max(map(_letters, [self.tag, self.label, *(note for note, _ in self.notes)]))
        needed = max(_LETTER_WIDTH * max(3, _letters(self.form)), _SMALL_LETTER_WIDTH * small)
        return max(self.least_width, _GAP + needed)


def direction_of(text: str) -> str:
    classes = Counter(map(bidirectional, text))
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"


def draw(columns: Sequence[Column], direction: str, name: str) -> str:
    """The n-th group of the class `arc`, and of the class `word`, is the n-th column's."""
    widths = [column.width for column in columns]
    total = sum(widths)
    xs = [right - width // 2 for right, width in zip(accumulate(widths), widths, strict=True)]
    xs = [total - x for x in xs] if direction == "rtl" else xs
    levels = _levels(columns)
    top = max(levels.values(), default=0) + 1
    above = _LEVEL_HEIGHT * top + 16 if any(c.head is not None for c in columns) else 2
    below = 40 + _LINE_HEIGHT * max((len(column.notes) for column in columns), default=0)
    arcs = (_arc(c, xs[i], xs, -_LEVEL_HEIGHT * levels.get(i, top)) for i, c in enumerate(columns))
    words = (_word(*place, below) for place in zip(columns, xs, widths, strict=True))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="tree {direction}" role="group" '
        f'aria-label="{_text(name)}" width="{total}" height="{above + below}" '
        f'viewBox="0 -{above} {total} {above + below}">{"".join([*arcs, *words])}</svg>'
    )


def _levels(columns: Sequence[Column]) -> dict[int, int]:
    """Each arc lies just above the shorter ones under it."""
    heads = {i: c.head for i, c in enumerate(columns) if c.head is not None and c.head >= 0}
    heights, levels = np.zeros(len(columns), np.int32), {}
    for i in sorted(heads, key=lambda i: abs(heads[i] - i)):
        under = heights[min(i, heads[i]) : max(i, heads[i])]
        under[:] = levels[i] = int(under.max(initial=0)) + 1
    return levels


def _arc(column: Column, x: int, xs: Sequence[int], y: int) -> str:
    if column.head is None:
        return '<g class="arc"/>'
    start, path = x, f"M{x} {y}"
    if column.head >= 0:
        turn = _CORNER if xs[column.head] < x else -_CORNER
        start = xs[column.head] + turn
        path = f"M{start} 0V{y + _CORNER}q0-{_CORNER} {turn}-{_CORNER}"
        path += f"H{x - turn}q{turn} 0 {turn} {_CORNER}"
    middle = min(max((start + x) // 2, x - _LABEL_REACH), x + _LABEL_REACH)
    classes = f"arc {'far ' * (column.head == NOT_DRAWN)}{column.arc_class}".strip()
    return (
        f'<g class="{classes}"><path d="{path}V0m-3-6l3 6 3-6"/>'
        f'<text x="{middle}" y="{y - 4}">{_text(column.label)}</text></g>'
    )


def _word(column: Column, x: int, width: int, height: int) -> str:
    parts = [f"<title>{_text(column.tooltip, 300)}</title>"] if column.tooltip else []
    if column.box_class:
        size = f'x="{2 - width // 2}" y="2" width="{width - 4}" height="{height - 4}" rx="5"'
        parts.append(f'<rect class="{column.box_class}" {size}/>')
    parts.append(f'<text class="form" y="18">{_text(column.form)}</text>')
    for line, (text, kind) in enumerate([(column.tag, f"tag {column.tag_class}"), *column.notes]):
        y = 33 + _LINE_HEIGHT * line
        parts.append(f'<text class="{kind.strip()}" y="{y}">{_text(text)}</text>')
    return f'<g class="word" transform="translate({x})">{"".join(parts)}</g>'


def _text(text: str, length: int = _LONGEST_TEXT) -> str:
    return escape(printable(clipped(text, length)))


def _letters(text: str) -> int:
    """How wide it is. Marks above and below take no room, and capitals more."""
    text = text[:_LONGEST_TEXT]
    if text.isascii():
        return len(text) + sum(map(str.isupper, text)) // 4
    shown = (char for char in text if category(char) not in ("Mn", "Me", "Cf"))
    wide = (2 if east_asian_width(c) in "WF" else 1.25 if c.isupper() else 1.1 for c in shown)
    return round(sum(wide))
