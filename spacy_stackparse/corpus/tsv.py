"""Telling the two kinds of `.tsv` apart: a table of texts, and a word with its tag on each line."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ..errors import error_at
from . import columns, table
from .files import Line, Source, read_lines, source_name
from .options import Options
from .sentence import Sentence
from .text import Text

_LONG_WORD = 30


def read(path: Source, options: Options) -> Iterator[Sentence | Text]:
    source, lines = source_name(path), read_lines(path, options.encoding)
    first = list(islice(lines, table.FIRST_LINES))
    if holds_texts(first, options):
        yield from table.from_lines(chain(first, lines), source, options)
    else:
        refuse_texts(first, source, options)
        yield from columns.from_lines(chain(first, lines), source, options)


def refuse_texts(first: Sequence[Line], source: str, options: Options) -> None:
    """Without this, the rows of an id and a text would be read as the ids alone."""
    rows = [(number, line.split("\t")) for number, line in first if line.strip()]
    prose = [number for number, cells in rows if _has_prose(cells, options)]
    if 2 * len(prose) > len(rows) or (len(rows) == 2 and prose == [rows[1][0]]):
        cause = (
            "a cell holds a text, where a word or a tag should be. A table of texts needs a "
            "header with the column 'text', or --text-column. For tags, write columns:FILE."
        )
        raise error_at(source, prose[0], cause)


def holds_texts(first: Sequence[Line], options: Options) -> bool:
    header = table.find_header(first, options.text_column or "text")
    if header is None:
        return False
    rows = [line.split("\t") for number, line in first if number > header.line and line.strip()]
    if len(header.names) == 1:
        return not any(line.strip() for number, line in first if number < header.line)
    at = header.text_column
    if options.text_column or at == 1 or header.delimiter != "\t":
        return True
    # A tagged file can start with the word or the lemma "text", or call its words so.
    second = header.names[1]
    is_tag = (at == 0 and second.lower() in columns.TAG_NAMES) or (
        second == second.upper() and not header.names[0].isupper()
    )
    is_tag = is_tag or any(second in cells[1:2] for cells in rows)
    words = [cells[at] for cells in rows if at < len(cells)]
    texts = sum(" " in word.strip() or len(word) > _LONG_WORD for word in words)
    return not is_tag or 4 * texts > len(rows)


def _has_prose(cells: Sequence[str], options: Options) -> bool:
    """A word can have a space or two, and a later column several features."""
    tag_column = (options.tag_column or 2) - 1
    limits = (1 if at == tag_column else 3 if at == 0 else 4 for at in range(len(cells)))
    counts = (len(cell.split()) for cell in cells)
    return len(cells) > 1 and any(n > limit for n, limit in zip(counts, limits, strict=True))
