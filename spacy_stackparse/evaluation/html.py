"""The report as one page, with no scripts and nothing to fetch."""

from collections import Counter
from collections.abc import Callable
from importlib.resources import files
from itertools import accumulate
from typing import Any
from unicodedata import east_asian_width

import jinja2

from . import analysis
from .alignment import Side
from .report import Report

_HEAT_MAP_TAGS = 14
_WORST_SENTENCES = 8
# Longer sentences have the most errors, but nobody can read their trees.
_READABLE_LENGTH = 30
_CHAR_WIDTH, _LEVEL_HEIGHT = 8, 20


def render(report: Report, title: str) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = files(__package__).joinpath("report.html.jinja").read_text(encoding="utf-8")
    tables = list(report.tables())
    return environment.from_string(template).render(
        title=title,
        tables=tables,
        scores=report.scores,
        heat_map=_heat_map(report),
        worst=_worst_sentences(report),
    )


def _heat_map(report: Report) -> dict[str, Any] | None:
    pairs = analysis.confusions(report.words)
    involved: Counter[str] = Counter()
    for (tag, guess), count in pairs.items():
        involved.update({tag: count, guess: count})
    tags = sorted(tag for tag, _ in involved.most_common(_HEAT_MAP_TAGS))
    return {"tags": tags, "counts": pairs, "most": max(pairs.values())} if pairs else None


def _worst_sentences(report: Report) -> list[dict[str, Any]]:
    alignment, outcomes = report.alignment, report.words
    gold, system, tagset = alignment.gold, alignment.system, report.scores["tagset"]
    errors = Counter(w.sentence for w in outcomes if False in (w.tag_right, w.arc_right))
    worst = sorted(
        errors, key=lambda n: (len(gold.sentences[n].words) > _READABLE_LENGTH, -errors[n])
    )

    def wrong(answer: str) -> Callable[[int], bool]:
        return lambda s: (
            s not in alignment.gold_of or getattr(outcomes[alignment.gold_of[s]], answer) is False
        )

    drawings = []
    for number in worst[:_WORST_SENTENCES]:
        start, end = gold.sentence_spans[number]
        golds, systems = (
            [i for i, span in enumerate(side.spans) if span[0] < end and span[1] > start]
            for side in (gold, system)
        )
        drawings.append(
            {
                "name": gold.sentences[number].comment("sent_id") or f"Sentence {number + 1}",
                "errors": errors[number],
                "gold": _tree(gold, golds, tagset, lambda i: False, lambda i: False),
                "predicted": _tree(system, systems, tagset, wrong("tag_right"), wrong("arc_right")),
            }
        )
    return drawings


def _tree(
    side: Side,
    words: list[int],
    tagset: str,
    wrong_tag: Callable[[int], bool],
    wrong_arc: Callable[[int], bool],
) -> dict[str, Any]:
    widths = [
        _CHAR_WIDTH * max(5, _columns(side.words[i].form), len(side.words[i].get(tagset))) + 16
        for i in words
    ]
    x = {i: right - w / 2 for i, w, right in zip(words, widths, accumulate(widths), strict=True)}
    inner = {i: head for i in words if (head := side.heads[i]) is not None and head in x}
    levels: dict[int, int] = {}
    for i in sorted(inner, key=lambda i: abs(inner[i] - i)):
        left, right = sorted((i, inner[i]))
        below = (
            n for j, n in levels.items() if min(j, inner[j]) < right and max(j, inner[j]) > left
        )
        levels[i] = 1 + max(below, default=0)
    base = _LEVEL_HEIGHT * (max(levels.values(), default=0) + 1) + 14
    return {
        "width": sum(widths),
        "base": base,
        "words": [
            {
                "x": x[i],
                "form": side.words[i].form,
                "tag": side.words[i].get(tagset),
                "wrong_tag": wrong_tag(i),
                "wrong_arc": wrong_arc(i),
                "attached": side.heads[i] is not None,
                # A root, or a head in another sentence, is drawn as a line from above.
                "from": x[inner[i]] + (5 if inner[i] < i else -5) if i in inner else x[i],
                "top": base - _LEVEL_HEIGHT * levels[i] if i in inner else 14,
                "label": side.words[i].deprel,
            }
            for i in words
        ],
    }


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)
