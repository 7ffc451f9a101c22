"""A table's row, and the words that stand behind its numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

Row = dict[str, Any]


class Cases(NamedTuple):
    kind: str  # what holds for them all, such as "wrong"
    # Of gold words as `Side` counts them or, if `whole`, of gold sentences.
    numbers: Sequence[int]
    whole: bool = False


class RowWithCases(Row):
    """As JSON it is a row like any other. It keeps the `otherwise` only if it has no cases."""

    def __init__(self, cells: Row, *cases: Cases, otherwise: Cases | None = None) -> None:
        super().__init__(cells)
        self.cases = [found for found in cases if found.numbers]
        if not self.cases and otherwise and otherwise.numbers:
            self.cases = [otherwise]


def named(row: Row, **first_cells: Any) -> Row:
    return RowWithCases(first_cells | row, *cases_of(row))


def cases_of(row: Row) -> list[Cases]:
    return row.cases if isinstance(row, RowWithCases) else []
