"""Telling the two kinds of `.tsv` apart: a table of texts, and a word with its tag on each line."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from ..errors import error_at
from . import columns, table
from .files import Line, Source, read_lines, source_name
from .options import Options
from .sentence import Sentence
from .text import Text

# In place of a tag, or before a word in lower case, these show a table's header.
_NO_TAGS = set("body comment content id label rating review score sentence sentiment tweet".split())
_LONG_WORD = 30


def read(path: Source, options: Options) -> Iterator[Sentence | Text]:
    source, lines = source_name(path), read_lines(path, options.encoding)
    first = list(islice(lines, table.FIRST_LINES))
    if holds_texts(first, options):
        return table.from_lines(chain(first, lines), source, options)
    refuse_texts(first, source)
    return columns.from_lines(chain(first, lines), source, options)


def holds_texts(first: Sequence[Line], options: Options) -> bool:
    header = table.find_header(first, "text")
    if options.text_column or header is None:
        return bool(options.text_column)
    # A tagged file can call its words "text", or start with that word or lemma.
    word, tag, *_ = *header.names, ""
    is_tag = tag.lower() in columns.TAG_NAMES or (tag == tag.upper() and not word.isupper())
    rows = [line.split("\t") for number, line in first if number > header.line and line.strip()]
    is_tag = is_tag or any(cells[1:2] == [tag] for cells in rows)
    texts = [cell for cells in rows for cell in cells[header.text_column :][:1]]
    return not (tag and is_tag) or header.text_column == 1 or _are_texts(texts)


def refuse_texts(first: Sequence[Line], source: str) -> None:
    """Without this, the rows of an id and a text would be read as the ids alone."""
    preamble = columns.find_preamble(first)[0]
    rows = [(n, line.split("\t")) for n, line in first if n > preamble and "\t" in line.strip()]
    if not rows:
        return
    (number, names), *body = rows
    found = list(zip_longest(*(cells for _, cells in body or rows), fillvalue=""))
    # Where blank lines part sentences, "New York" is a word and "Nom Sg" are its features.
    spaces = 3 if rows[-1][0] - number >= len(rows) else 1
    word, tag = (name.strip(' "') for name in names[:2])
    is_header = tag.lower() in _NO_TAGS or (word in _NO_TAGS and tag.islower())
    if is_header or _are_texts(found[1]) or any(_are_texts(cells, spaces) for cells in found):
        cause = (
            f"the columns ({', '.join(name[:20] for name in names[:10])}) may hold texts, or words "
            "and their tags. Texts need a header: name their column with --text-column. For "
            "words and tags, write columns:FILE."
        )
        raise error_at(source, number, cause)


def _are_texts(cells: Sequence[str], spaces: int = 1) -> bool:
    """Whether half of them have several words, or are long and in a script without spaces."""
    texts = (len(c.split()) > spaces or (len(c) > _LONG_WORD and not c.isascii()) for c in cells)
    return 2 * sum(texts) >= len(cells) > 0
