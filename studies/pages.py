"""A study's tables, and their places in its page."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean, stdev

import numpy as np

from spacy_stackparse.corpus.files import write_text
from spacy_stackparse.evaluation.comparison import randomised_test

Rows = Sequence[Mapping[str, str]]

DOCS = Path(__file__).parents[1] / "docs"
_PLACE = re.compile(r"(<!-- (?!end )([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_TRIALS = 10_000


def markdown(rows: Rows) -> str:
    """Columns without any value are left out, and a processor that all rows share goes below."""
    if not rows:
        return "*These runs aren't finished.*"
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    note = ""
    if "Processor" in columns and len({row["Processor"] for row in rows}) == 1:
        columns.remove("Processor")
        note = f"\n\nProcessor: {rows[0]['Processor']}."
    lines = [columns, ["---"] * len(columns), *([row[name] for name in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(map(_as_text, cells))} |" for cells in lines) + note


def with_tables(page: str, tables: Mapping[str, Rows]) -> str:
    """Each table replaces what is between `<!-- NAME -->` and the next `<!-- end -->`."""
    return _PLACE.sub(lambda found: f"{found[1]}{markdown(tables[found[2]])}\n{found[3]}", page)


def update(page: Path, tables: Mapping[str, Rows]) -> None:
    write_text(page, with_tables(page.read_text(encoding="utf-8"), tables))
    print(f"Wrote the tables into {page}.")


def spread(values: Sequence[float | None], digits: int) -> str:
    """The mean and, of several values, the deviation."""
    known = [value for value in values if value is not None]
    deviation = f" ± {stdev(known):.{digits}f}" if len(known) > 1 else ""
    return f"{mean(known):.{digits}f}{deviation}" if known else ""


def p_value(a: Sequence[int], b: Sequence[int], words: Sequence[int]) -> float:
    """Bikel's test, on how many of each sentence's words two systems have right."""
    counts = (np.column_stack([right, words, words]) for right in (a, b))
    return randomised_test(*counts, _TRIALS, seed=0)


def _as_text(cell: str) -> str:
    """Tags such as $( and users' genres mean nothing to Markdown."""
    return re.sub(r"[\\|`*_$\[]|<(?! )", r"\\\g<0>", cell)
