"""Vertical text (TreeTagger, CWB, WaCky): one token a line, between XML structure lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from xml.sax.saxutils import escape, quoteattr

from ..errors import error_at
from .columns import RowSplitter, is_full
from .entities import noticing_entities
from .files import Source, read_lines, source_name
from .options import Options
from .sentence import BLANK, NO_SPACE, Sentence, Word, parse_head
from .structure import (
    DOCUMENTS,
    ELEMENT,
    PARAGRAPHS,
    SENTENCES,
    describe,
    legal,
    unescape,
    with_sentence_lines,
)

DEFAULT_COLUMNS = ("xpos", "lemma", "upos", "feats", "head", "deprel")

_DECLARATION = re.compile(r"\s*<(?:\?.*\?|!--.*--|!DOCTYPE.*)>\s*")
_COLUMN_NAMES = re.compile(r"\s*<!-- #vrt positional-attributes: (.*) -->\s*")
_ODD_SPACE = re.compile(r"\s{2,}|[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_COLUMN_ALIASES = {"word": "form", "pos": "xpos", "tag": "xpos", "dephead": "head"}


def read(path: Source, options: Options) -> Iterator[Sentence]:
    return noticing_entities(_sentences(path, options))


def _sentences(path: Source, options: Options) -> Iterator[Sentence]:
    reader = _Reader(source_name(path), options.tag_column)
    for number, line in read_lines(path, options.encoding):
        reader.feed(number, line)
        # The last sentence waits, because it gets the lines that close the file.
        while len(reader.finished) > 1:
            yield reader.finished.pop(0)
    yield from reader.close()


class _Reader:
    def __init__(self, source: str, tag_column: int | None) -> None:
        self.finished: list[Sentence] = []
        self._source, self._tag_column = source, tag_column
        self._split = RowSplitter(source, vertical=True)
        self._names: list[str] = []
        self._open_sentence_line = 0
        self._start_sentence()

    def feed(self, number: int, line: str) -> None:
        if element := ELEMENT.fullmatch(line):
            self._element(number, line, *element.groups())
        elif not line.strip() or _DECLARATION.fullmatch(line):
            if names := _COLUMN_NAMES.fullmatch(line):
                self._names = [_COLUMN_ALIASES.get(name, name) for name in names[1].split()]
            if not line.strip() and not self._open_sentence_line:
                self._end_sentence()
            self._keep(line)
        else:
            self._token(number, line)

    def close(self) -> list[Sentence]:
        if self._open_sentence_line:
            raise error_at(self._source, self._open_sentence_line, "this <s> is never closed.")
        self._end_sentence()
        self._close_paragraph()
        for last in self.finished[-1:]:
            last.markup += [(len(last.words), line) for _, line in self._sentence.markup]
        return self.finished

    def _start_sentence(self) -> None:
        self._lines: list[int] = []
        self._sentence = Sentence([], source=self._source, lines=self._lines)

    def _end_sentence(self) -> None:
        if self._sentence.words:
            self._sentence.segmented = bool(self._open_sentence_line)
            self._sentence.check_heads()
            self.finished.append(self._sentence)
            self._start_sentence()

    def _keep(self, line: str) -> None:
        self._sentence.markup.append((len(self._sentence.words), line))

    def _token(self, number: int, line: str) -> None:
        cells = [_decoded(cell) for cell in self._split(number, line)]
        if len(cells) < len(self._names):
            cause = f"found {len(cells)} columns, where the header names {len(self._names)}."
            raise error_at(self._source, number, cause)
        word = Word(cells[0])
        for name, cell in zip(self._names[1:], cells[1:], strict=False):
            if name == "head":
                word.head = parse_head(cell, self._source, number)
            else:
                word.set_tag(name, cell)
        if self._tag_column or not self._names:
            word.xpos = self._split.tag(number, cells, self._tag_column)
        self._sentence.words.append(word)
        self._sentence.rows.append(line)
        self._lines.append(number)
        if not self._open_sentence_line and is_full(self._sentence.words):
            self._end_sentence()

    def _element(
        self, number: int, line: str, closing: str, name: str, attributes: str, empty: str
    ) -> None:
        name = name.lower()
        if name in SENTENCES and not empty:
            if bool(closing) != bool(self._open_sentence_line):
                cause = "</s> closes no sentence." if closing else "<s> opens inside a sentence."
                raise error_at(self._source, number, cause)
            self._end_sentence()
            self._open_sentence_line = 0 if closing else number
        elif name in DOCUMENTS | PARAGRAPHS and not self._open_sentence_line:
            self._end_sentence()
        elif name == "g" and self._sentence.words:
            self._sentence.words[-1].set_misc(*NO_SPACE.split("="))
        self._keep(line)
        if not closing and not self._sentence.words:
            describe(self._sentence.comments, name, attributes)
            if name in DOCUMENTS | PARAGRAPHS:
                self._close_paragraph()

    def _close_paragraph(self) -> None:
        """CoNLL-U can't glue a word to the next paragraph, nor to the next file."""
        for last in self.finished[-1:]:
            last.words[-1].drop_misc(NO_SPACE)


def _decoded(cell: str) -> str:
    """A cell can't hold a line break or a tab. A word that is nothing else stays as written."""
    return _ODD_SPACE.sub(" ", unescape(cell)).strip() or cell.strip() or BLANK


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    """A vertical file's own lines, with any `options.columns` appended; or else a new file."""
    open_elements: list[str] = []
    for number, sentence in enumerate(sentences):
        if sentence.rows:
            lines = _own_lines(sentence, options.columns or ())
        else:
            columns = ["form", *(options.columns or DEFAULT_COLUMNS)]
            lines = _new_structure(sentence, open_elements) + _new_lines(sentence, columns)
            declared = lines[0].startswith("<?xml ")
            if number == 0:
                # XML's declaration comes before all else, and only once.
                lines.insert(declared, _header(["word", *columns[1:]]))
            elif declared:
                del lines[0]
        yield legal("\n".join(lines)) + "\n"
    yield from (f"</{name}>\n" for name in reversed(open_elements))


def _own_lines(sentence: Sentence, columns: Sequence[str]) -> list[str]:
    rows = [
        "".join([row, *(f"\t{escape(word.get(name))}" for name in columns)])
        for row, word in zip(sentence.rows, sentence.words, strict=True)
    ]
    if columns and not sentence.segmented:
        rows[0] = "<s>\n" + rows[0]
        rows[-1] += "\n</s>"
    for at, line in reversed(sentence.markup):
        rows.insert(at, _with_names(line, sentence.rows[0], columns))
    return rows


def _with_names(line: str, row: str, appended: Sequence[str]) -> str:
    """Any line as it is, except that one which names the columns gets the appended ones."""
    header = _COLUMN_NAMES.fullmatch(line)
    if not (header and appended):
        return line
    names = header[1].split()
    names += [f"column{number + 1}" for number in range(len(names), row.count("\t") + 1)]
    return _header([*names, *appended])


def _header(names: Iterable[str]) -> str:
    return f"<!-- #vrt positional-attributes: {' '.join(names)} -->"


def names_its_columns(first: Sentence) -> bool:
    return any(_COLUMN_NAMES.fullmatch(line) for _, line in first.markup)


def _new_structure(sentence: Sentence, open_elements: list[str]) -> list[str]:
    lines = []
    if sentence.from_markup:
        return [f"</{open_elements.pop()}>" for _ in range(len(open_elements))]
    for unit, name, prefix in (("doc", "text", "meta::"), ("par", "p", "p::")):
        if sentence.opens(unit):
            while open_elements and (name == "text" or name in open_elements):
                lines.append(f"</{open_elements.pop()}>")
            lines.append(_opening(name, sentence, f"new{unit} id", prefix))
            open_elements.append(name)
    return lines


def _new_lines(sentence: Sentence, columns: list[str]) -> list[str]:
    rows = ["\t".join(escape(word.get(name)) for name in columns) for word in sentence.words]
    markup = sentence.markup
    if not sentence.has_s_lines:
        markup = with_sentence_lines(markup, len(rows), _opening("s", sentence, "sent_id", "s::"))
    for at, line in reversed(markup):
        rows.insert(at, line)
    return rows


def _opening(name: str, sentence: Sentence, id_key: str, prefix: str) -> str:
    values = {
        "id" if key == id_key else re.sub(r"[^\w.-]|^(?=[\d.-])", "_", key[len(prefix) :]): value
        for key, value in sentence.metadata()
        if key == id_key or (key.startswith(prefix) and key != prefix)
    }
    if name == "s" and (language := sentence.comment("language")):
        values["language"] = language
    return "".join([f"<{name}", *(f" {key}={quoteattr(v)}" for key, v in values.items()), ">"])
