"""The report as one page, with no scripts and nothing to fetch.

Each row is a radio button, and the style sheet shows the examples that have the row's class.
"""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import jinja2

from ..corpus.drawing.labels import clipped
from ..corpus.drawing.svg import STYLE
from . import analysis
from .drawing import Drawer
from .gallery import Excerpt, choose_examples, excerpt_around
from .report import Report, Table
from .rows import Cases

_HEAT_MAP_TAGS = 14
_WORST_SENTENCES = 8
# Longer sentences have the most errors, but nobody can read their trees.
_READABLE_LENGTH = 30
_MOST_ROWS, _LONGEST_CELL = 200, 40


def render(report: Report, title: str) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = files(__package__).joinpath("report.html.jinja").read_text(encoding="utf-8")
    rows, drawer = _OpenableRows(), Drawer(report)
    groups = {
        "Scores": report.summary_tables(),
        "Relations, features and lemmas": report.label_tables(),
        "Errors": report.error_tables(),
    }
    tables = {name: [_table(table, rows) for table in group] for name, group in groups.items()}
    heat_map = _heat_map(report, rows)
    excerpts = choose_examples(report.alignment, rows.cases)
    return environment.from_string(template).render(
        title=title,
        tree_style=STYLE,
        groups=tables,
        scores=report.scores,
        genres=report.scores["genres"][:_MOST_ROWS],
        heat_map=heat_map,
        headings=rows.headings,
        examples=map(drawer.figure, excerpts),
        worst=[(errors, drawer.figure(found)) for errors, found in _worst_sentences(report)],
    )


class _OpenableRows:
    def __init__(self) -> None:
        self.cases: dict[int, Sequence[Cases]] = {}
        self.headings: dict[int, tuple[str, Sequence[str], str]] = {}

    def add(self, title: str, names: Sequence[str], cases: Sequence[Cases]) -> int | None:
        """The row's number, if it has anything to show."""
        if not cases:
            return None
        number = len(self.cases) + 1
        self.cases[number] = cases
        self.headings[number] = title, names, ", ".join(map(_counted, cases))
        return number


def _counted(cases: Cases) -> str:
    count, unit = len(cases.numbers), "sentence" if cases.whole else "word"
    return f"{count:,} {unit}{'s' * (count != 1)} {cases.kind}"


def _table(table: Table, rows: _OpenableRows) -> dict[str, Any]:
    shown = []
    for whole_cells, cases in list(zip(table.rows, table.cases, strict=True))[:_MOST_ROWS]:
        cells = [clipped(cell, _LONGEST_CELL) for cell in whole_cells]
        shown.append((rows.add(table.title, cells[: table.name_columns], cases), cells))
    return vars(table) | {"rows": shown, "left_out": len(table.rows) - len(shown)}


def _heat_map(report: Report, rows: _OpenableRows) -> dict[str, Any] | None:
    pairs = analysis.confused_words(report.words)
    involved: Counter[str] = Counter()
    for (tag, guess), words in pairs.items():
        involved.update({tag: len(words), guess: len(words)})
    tags = sorted(tag for tag, _ in involved.most_common(_HEAT_MAP_TAGS))
    names = {tag: clipped(tag, _LONGEST_CELL) for tag in tags}

    def cell(tag: str, guess: str) -> tuple[int | None, int]:
        words = pairs.get((tag, guess), [])
        cases = [Cases("wrong", words)] if words else []
        return rows.add("Tag confusions", (names[tag], names[guess]), cases), len(words)

    lines = [(names[tag], [cell(tag, guess) for guess in tags]) for tag in tags]
    return {"lines": lines, "most": max(map(len, pairs.values()))} if pairs else None


def _worst_sentences(report: Report) -> list[tuple[int, Excerpt]]:
    gold = report.alignment.gold
    wrong = [word for word in report.words if False in (word.tag_right, word.arc_right)]
    errors = Counter(word.sentence for word in wrong)
    first_error = {word.sentence: word.number for word in reversed(wrong)}
    worst = sorted(
        errors, key=lambda n: (len(gold.sentences[n].words) > _READABLE_LENGTH, -errors[n])
    )
    return [
        (errors[n], Excerpt(excerpt_around(gold, first_error[n]))) for n in worst[:_WORST_SENTENCES]
    ]
