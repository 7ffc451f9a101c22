"""Tables of texts, as spreadsheets and pandas save them: a header, and a text in each row."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from ..errors import error_at, warn
from .files import MAX_LINE_LENGTH, Line, Source, read_lines, source_name
from .options import Options
from .text import Text, check_length

# How many lines are looked at to tell what a file is.
FIRST_LINES = 40
_TITLE_LINES = 10
# In a table of one column, nothing parts cells.
_NO_DELIMITER = "\x1f"
# Unless every row starts with a name, for which R writes no cell in the header.
_ROW_NAME = re.compile(r'"[^"]*"([,; ])"|[^\t]+(\t)')
_AS_ROWS = "here and below, quotation marks around whole rows are read as a part of their texts."
_AS_ONE_TEXT = "here and below, quoted lines are one text. If each is a text, write lines:FILE."


@dataclass(frozen=True)
class Header:
    names: list[str]
    text_column: int
    delimiter: str
    line: int


def find_header(lines: Sequence[Line], column: str) -> Header | None:
    """The first row that names the column, if only titles stand above it."""
    above: list[str] = []
    for number, line in islice((pair for pair in lines if pair[1].strip()), _TITLE_LINES):
        for delimiter in "\t" if "\t" in line else sorted(",;|", key=line.count, reverse=True):
            names = _cells(line, delimiter)
            folded = [name.casefold() for name in names]
            # The header that pandas writes has one name fewer than its rows have cells.
            widths = (sum(map(bool, _cells(title, delimiter))) for title in above)
            if column.casefold() in folded and max(widths, default=0) < max(2, len(names) - 1):
                at = names.index(column) if column in names else folded.index(column.casefold())
                if len(names) == 1:
                    rows = [_ROW_NAME.match(row) for n, row in lines if n > number and row.strip()]
                    found = {row and (row[1] or row[2]) for row in rows}
                    delimiter = (len(found) == 1 and found.pop()) or _NO_DELIMITER
                return Header(names, at, delimiter, number)
        above.append(line)
    return None


def read(path: Source, options: Options) -> Iterator[Text]:
    return from_lines(read_lines(path, options.encoding), source_name(path), options)


def from_lines(lines: Iterator[Line], source: str, options: Options) -> Iterator[Text]:
    first = list(islice(lines, FIRST_LINES))
    column = options.text_column or "text"
    header = find_header(first, column)
    filled = [(number, line) for number, line in first if line.strip(' \t,;"')]
    if not filled:
        return
    if header is None:
        cause = (
            f"the header, '{filled[0][1][:80]}', has no column '{column}'. Name the column of "
            "texts with --text-column. For a text on each line and no header, write lines:FILE."
        )
        raise error_at(source, filled[0][0], cause)
    if header.names.count(header.names[header.text_column]) > 1:
        raise error_at(source, header.line, f"two columns are named '{column}'.")
    if filled[0][0] < header.line:
        warn(f"{source}: skipping what stands above the header in line {header.line}.")
    keys = _keys(header.names)
    body = (line for line in chain(first, lines) if line[0] > header.line)
    for number, _, cells in rows(body, header, source):
        if isinstance(cells, str):
            raise error_at(source, number, cells)
        if not any(map(str.strip, cells)):
            continue
        if any(map(str.strip, cells[len(keys) :])) or any(header.names[len(cells) :]):
            cause = (
                f"found {len(cells)} cells, where the header has {len(keys)}. The header needs a "
                "cell for each column, also for row names, and a cell that holds the separator or "
                "a line break needs quotation marks."
            )
            raise error_at(source, number, cause)
        text = cells[header.text_column]
        check_length(len(text), source, number)
        others = {
            key: cell
            for at, (key, cell) in enumerate(zip(keys, cells, strict=False))
            if at != header.text_column and (cell or header.names[at])
        }
        yield Text(text.strip(), source, number, others.pop("id", "").strip() or None, others)


def rows(
    lines: Iterable[Line], header: Header, source: str = ""
) -> Iterator[tuple[int, int, list[str] | str]]:
    """For each row: its first line's number, how many lines it has, and its cells or its fault.

    Given the `source`, it gives notice of quotation marks that can be read in two ways.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    waiting, unread = deque[Line](), iter(lines)
    taken: list[Line] = []
    # Many programs part cells by tabs and quote nothing, so a text can start with a quotation.
    may_be_unquoted = header.delimiter in ("\t", _NO_DELIMITER)

    def feed() -> Iterator[str]:
        while line := waiting.popleft() if waiting else next(unread, None):
            taken.append(line)
            yield line[1] + "\n"

    while True:
        with suppress(csv.Error):
            for cells in _reader(feed(), header.delimiter, strict=True):
                widths = {line.count(header.delimiter) + 1 for _, line in (taken[0], taken[-1])}
                if may_be_unquoted and len(taken) > 1 and min(widths) >= len(header.names):
                    are_rows = header.delimiter == "\t"
                    if source:
                        place = f"{source}, lines {taken[0][0]} to {taken[-1][0]}"
                        warn(f"{place}: {_AS_ROWS if are_rows else _AS_ONE_TEXT}")
                    source = ""
                    if are_rows:
                        break
                yield taken[0][0], len(taken), cells
                taken.clear()
        if not taken:
            return
        (number, line), *rest = taken
        taken.clear()
        waiting.extendleft(reversed(rest))
        fault = 'a quoted cell is not closed, or has a " inside that is not doubled.'
        yield number, 1, line.split(header.delimiter) if may_be_unquoted else fault


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _cells(line: str, delimiter: str) -> list[str]:
    cut = line[: csv.field_size_limit()]
    return [cell.strip() for cell in next(_reader([cut], delimiter))]


def _keys(names: Sequence[str]) -> list[str]:
    """A key of its own for each column, such as pandas's index, which has no name."""
    keys: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        key = "id" if name.lower() == "id" and "id" not in names else name or "column"
        while key in keys or (not name and key == "column"):
            key += str(number)
        keys[key] = None
    return list(keys)
