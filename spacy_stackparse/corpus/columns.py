"""One word a line with its tag in another column, and a blank line after each sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ..errors import error_at, warn
from .files import Line, Source, read_lines, source_name
from .options import Options
from .sentence import BLANK, Sentence, Word, ends_sentence

# A run of words with no marked sentence end is handed on in pieces, so that reading streams.
LONG_RUN = 2000

# Spreadsheet exports that would read as odd words. One such row can be a real word, so a file is
# refused only if it starts with several.
_FOREIGN_ROWS = {
    r".[^\t;]*+;[^\t]+": "the columns are separated by semicolons. Use tabs.",
    r".[^\t,]*+,[^\t]+": "the columns are separated by commas. Use tabs.",
}
_FOREIGN_VERTICAL_ROWS = {
    r"[^\t ]+ [^\t]+": "the columns are separated by spaces. Use tabs.",
    r'"[^\t]*"(\t"[^\t]*")+': "the cells are in quotation marks. Save them without.",
}
_ROWS_TO_REFUSE = 3

# What a header may call the columns.
WORD_NAMES = {"word", "words", "token", "tokens", "form", "wort", "text", "orth"}
TAG_NAMES = {"tag", "tags", "pos", "postag", "pos_tag", "pos tag", "xpos", "upos", "stts"}
PREAMBLE_LINES = 8
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
# Spreadsheets quote a cell for these. Any other word in quotation marks really has them.
_NEEDED_QUOTES = re.compile(r'"(?=.*[",;].)(?:[^"]|"")*+"')


class RowSplitter:
    """Splits a file's rows as its first one is split, and holds them to its number of columns."""

    def __init__(self, source: str, vertical: bool = False, word: int = 0) -> None:
        """In a vertical file only tabs separate, and columns after the tag's are optional."""
        self._source = source
        self._vertical = vertical
        self._word = word
        self._separator: str | None = "\t"
        self._count = 0
        self._first_rows: list[tuple[int, str]] = []

    def __call__(self, number: int, line: str) -> list[str]:
        if len(self._first_rows) < _ROWS_TO_REFUSE:
            self._refuse_foreign_rows(number, line.strip())
        if not self._count and not self._vertical and "\t" not in line.strip():
            self._separator = None
        cells = [cell.strip(" ") for cell in line.rstrip("\t ").split(self._separator)]
        if '"' in line and not self._vertical:
            cells = _unquoted(cells)
        self._count = self._count or len(cells)
        # An empty last cell is a missing value, provided that its tab is there.
        if len(cells) < self._count <= line.count("\t") + 1:
            cells += [""] * (self._count - len(cells))
        optional = self._vertical and min(len(cells), self._count) > 1
        if len(cells) != self._count and not optional:
            cause = f"found {len(cells)} columns, where the first row has {self._count}."
            seen = (line.strip(), *(row for _, row in self._first_rows))
            if not self._vertical and any(row[:1] + row[-1:] == "<>" for row in seen):
                cause += " A file with XML lines is vertical text: write vertical:FILE."
            raise error_at(self._source, number, cause)
        if not cells[self._word]:
            raise error_at(self._source, number, "the word is empty.")
        return [cell or BLANK for cell in cells]

    def tag(self, number: int, cells: list[str], column: int | None) -> str:
        if column is not None and column > len(cells):
            cause = f"the tag should be in column {column}, but there are only {len(cells)}."
            raise error_at(self._source, number, cause)
        return cells[(column or 2) - 1] if len(cells) > 1 else BLANK

    def _refuse_foreign_rows(self, number: int, line: str) -> None:
        self._first_rows.append((number, line))
        causes = _FOREIGN_ROWS | (_FOREIGN_VERTICAL_ROWS if self._vertical else {})
        for pattern, cause in causes.items():
            if sum(bool(re.fullmatch(pattern, r)) for _, r in self._first_rows) == _ROWS_TO_REFUSE:
                raise error_at(self._source, self._first_rows[0][0], cause)


def is_full(words: list[Word]) -> bool:
    return len(words) >= 2 * LONG_RUN or (len(words) >= LONG_RUN and ends_sentence(words[-1].form))


def _unquoted(cells: list[str]) -> list[str]:
    all_quoted = len(cells) > 1 and all(map(_QUOTED.fullmatch, cells))
    return [
        cell[1:-1].replace('""', '"') if all_quoted or _NEEDED_QUOTES.fullmatch(cell) else cell
        for cell in cells
    ]


def find_preamble(first: Sequence[Line]) -> tuple[int, int, int | None]:
    """The last line of any titles and header, the word's index and the tag's column from 1."""
    filled = [(number, line) for number, line in first if line.strip()]
    separator = "\t" if any("\t" in line for _, line in filled) else None
    for number, line in filled[:3]:
        cells = line.split(separator)
        names = [cell.strip(' "').lower() for cell in cells]
        words = [name for name in names if name in WORD_NAMES]
        tags = [name for name in names if name in TAG_NAMES] or [n for n in names if n == "label"]
        if words and tags and number <= PREAMBLE_LINES:
            return number, names.index(words[0]), names.index(tags[0]) + 1
    last = 0
    for number, line in filled:
        if "\t" in line.strip():
            return last, 0, None
        # One word alone is more likely a row that lacks its tag.
        is_title = " " in line.strip() or line[0] == "#" or (number + 1, "") in first
        if not is_title or line[0] == "<" or number > PREAMBLE_LINES:
            break
        last = number
    return 0, 0, None


def read(path: Source, options: Options) -> Iterator[Sentence]:
    return from_lines(read_lines(path, options.encoding), source_name(path), options)


def from_lines(numbered: Iterator[Line], source: str, options: Options) -> Iterator[Sentence]:
    first = list(islice(numbered, PREAMBLE_LINES + 1))
    preamble, word, tag_column = find_preamble(first)
    if preamble:
        warn(f"{source}: skipping the title or header, up to line {preamble}.")
    tag_column = options.tag_column or tag_column
    split = RowSplitter(source, word=word)
    words: list[Word] = []
    lines: list[int] = []
    segmented = True
    for number, line in chain((line for line in first if line[0] > preamble), numbered, [(0, "")]):
        if line.strip():
            cells = split(number, line)
            words.append(Word(cells[word], xpos=split.tag(number, cells, tag_column)))
            lines.append(number)
            if not is_full(words):
                continue
            segmented = False
        if words:
            yield Sentence(words, segmented=segmented, source=source, lines=lines)
            words, lines = [], []
        segmented = segmented or not line.strip()


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    columns = ["form", *(options.columns or ["xpos"])]
    for sentence in sentences:
        rows = ("\t".join(_cell(word.get(name)) for name in columns) for word in sentence.words)
        yield "\n".join(rows) + "\n\n"


def _cell(text: str) -> str:
    """Quoted only where reading would otherwise take its quotation marks off."""
    return '"' + text.replace('"', '""') + '"' if _NEEDED_QUOTES.fullmatch(text) else text
