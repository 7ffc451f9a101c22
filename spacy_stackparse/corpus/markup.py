"""Raw text with XML markup, as TreeTagger's `-sgml` takes it.

Such files often have no root, a bare & or an element that is never closed. So no XML parser reads
them, and nothing that a DOCTYPE declares is fetched or expanded.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from html.entities import html5
from unicodedata import normalize

from ..errors import error_at
from .files import Source, read_lines, source_name
from .options import Options
from .readings import OpenElements, Piece, notes_apart, one_reading
from .structure import (
    BLOCKS,
    DOCUMENTS,
    INLINE,
    NAME,
    SENTENCES,
    STYLES,
    attributes_of,
    describe,
    parts_words,
)
from .text import MAX_PARAGRAPH_LENGTH, Markup, Text, check_length

_BREAKS = {"br", "lb", "pb", "cb"}
_NO_BREAK = re.compile(r"""\sbreak\s*=\s*["']no""")
# Inline elements that are never a record's fields, and the elements that never have any.
_NO_FIELDS = STYLES | {"w", "pc"}
_PROSE = INLINE | {"p", "ab", "para", "u"}

# Each kind also matches where the lines read so far end inside it. A tag has no running text.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?.*?(?:\?>|\Z)"
    r"|<!(?i:DOCTYPE)[^\[>]*+(?:\[.*?(?:\]\s*>|\Z)|>|\Z)"
    rf"""|</?(?>{NAME})(?:/?>|\s(?:=\s*"[^"<]*"|=\s*'[^'<]*'|(?![.,;!?]\s+\w)[^<>])*+(?:>|\Z))""",
    re.DOTALL,
)
_ENDS = {"<!--": "-->", "<![": "]]>", "<?": "?>", "<!": ">"}
_ENTITY = re.compile(r"&(?:#[0-9]{1,9}|#[xX][0-9a-fA-F]{1,9}|(\w{1,32}));")
_RUN = re.compile(r"\s+|\S+(?:[^\S\n]+\S+)*")
# What stands between two runs is spelled with a letter for each piece: n for a line break and _ for
# a space; o and c where an unknown element opens and closes, and i where an inline one opens; F and
# f for the end of an unknown or an inline element that may be a field; and - for anything else.
_PARTS_PASSAGES = re.compile(
    r"n[_ocF]*+n"  # A blank line, or tags on a line of their own.
    r"|F[-_cfF]*+[noi]|f[-c]*+(?:n_?)?[oi]"  # The next field.
)
_DECLARED_ENCODING = re.compile(r"""^(<\?xml .*encoding\s*=\s*["'])(?i:(?!utf-8))[^"']*""")


def read(path: Source, options: Options) -> Iterator[Text]:
    source = source_name(path)
    passages = _Passages(source)
    for piece in notes_apart(one_reading(_pieces(path, options.encoding), source)):
        yield from passages.add(piece)
    yield from passages.finish(len(passages.gap))


def _pieces(path: Source, encoding: str) -> Iterator[Piece]:
    held: list[str] = []
    ends: tuple[str, ...] = ()
    first = size = 0
    for number, line in read_lines(path, encoding):
        first, size = (first, size + len(line) + 1) if held else (number, 0)
        held.append(line + "\n")
        if size > MAX_PARAGRAPH_LENGTH:
            break
        if ends and not any(end in line for end in ends):
            continue
        data, done, ends, held = "".join(held), 0, (), []
        for found in _MARKUP.finditer(data):
            yield from _runs(first, _decoded(data[done : found.start()]))
            first += data.count("\n", done, found.start())
            done, piece = found.end(), found[0]
            if done == len(data):
                ends = next(((e,) for s, e in _ENDS.items() if piece.startswith(s)), ("<", ">"))
                held = [piece]
                break
            if piece.startswith("<!["):
                yield from _runs(first, piece[len("<![CDATA[") : -len("]]>")])
            else:
                written = _DECLARED_ENCODING.sub(r"\1UTF-8", " ".join(piece.split()))
                yield Piece.of_markup(first, written)
            first += piece.count("\n")
        yield from _runs(first, _decoded(data[done:]))
    if held:
        cause = f"'{held[0].split()[0][:20]}' is never closed. In text, write < as &lt;."
        raise error_at(source_name(path), first, cause)


def _runs(line: int, text: str) -> Iterator[Piece]:
    return (Piece(line, run) for run in _RUN.findall(normalize("NFC", text)))


def _decoded(text: str) -> str:
    def decode(entity: re.Match[str]) -> str:
        return html5.get(f"{entity[1]};", entity[0]) if entity[1] else html.unescape(entity[0])

    return _ENTITY.sub(decode, text)


class _Passages:
    """Gathers the runs of text that no block element parts."""

    def __init__(self, source: str) -> None:
        # The markup and whitespace since the last run.
        self.gap: list[Piece] = []
        self._text = Text("", source, 0)
        self._runs: list[str] = []
        self._length = 0
        self._markup = Markup()
        self._inside = OpenElements()
        self._documents: list[dict[str, str]] = []
        # The elements that hold all of the passage so far, and may be a record's fields.
        self._fields: set[str] = set()

    def add(self, piece: Piece) -> Iterator[Text]:
        if piece.is_markup or piece.text.isspace():
            self.gap.append(piece)
            return
        if self._runs and self._gap_parts_passages():
            openings = (i for i, tag in enumerate(self.gap) if tag.step > 0)
            yield from self.finish(next(openings, len(self.gap)))
        if self._runs:
            self._fields -= {tag.name for tag in self.gap}
            run = " " * self._gap_parts_words(piece.text) + piece.text
        else:
            self._start(piece.line)
            run = piece.text
        self._take(len(self.gap))
        self._runs.append(run)
        self._length += len(run)
        check_length(self._length, self._text.source, self._text.line)

    def finish(self, pieces: int) -> Iterator[Text]:
        """The passage, which gets the first `pieces` of the gap."""
        if self._runs:
            self._follow_documents(self.gap[:pieces], [])
            self._take(pieces)
            yield replace(self._text, text="".join(self._runs))
        self._runs, self._length = [], 0

    def _take(self, pieces: int) -> None:
        for piece in self.gap[:pieces]:
            if piece.is_markup:
                if not self._runs and piece.step > 0 and self._inside.innermost() not in _PROSE:
                    self._fields.add(piece.name)
                self._inside.follow(piece)
                self._markup.lines.append((self._length, piece.text))
        del self.gap[:pieces]

    def _start(self, line: int) -> None:
        markup = self._markup = Markup()
        self._fields = set()
        self._follow_documents(self.gap, markup.comments)
        meta = dict(self._documents[-1] if self._documents else {})
        self._text = Text("", self._text.source, line, meta.pop("id", None), meta, markup)
        markup.is_sentence = [tag.step for tag in self.gap if tag.name in SENTENCES][-1:] == [1]
        if not (markup.is_sentence or any(c.startswith("# newpar") for c in markup.comments)):
            markup.comments.append("# newpar")

    def _follow_documents(self, pieces: list[Piece], comments: list[str]) -> None:
        for piece in pieces:
            if piece.name in DOCUMENTS and piece.step < 0:
                del self._documents[-1:]
            elif piece.step > 0 and piece.name not in INLINE:
                outer = self._documents[-1] if self._documents else {}
                if piece.name in DOCUMENTS:
                    self._documents.append(attributes_of(piece.text) or outer)
                # In <doc id="1"><text>, the outer one is the document.
                if not (outer and piece.name in DOCUMENTS and self._documents[-1] is outer):
                    describe(comments, piece.name, piece.text[:-1])

    def _gap_parts_words(self, run: str) -> bool:
        if any(_NO_BREAK.search(piece.text) for piece in self.gap):
            return False
        if any(not piece.is_markup or piece.name in _BREAKS for piece in self.gap):
            return True
        opened = {piece.name for piece in self.gap if piece.name and piece.step >= 0}
        closed = {piece.name for piece in self.gap if piece.step < 0}
        return parts_words(self._runs[-1][-1], opened, closed, run[0])

    def _gap_parts_passages(self) -> bool:
        if self._markup.is_sentence:
            return any(piece.name in SENTENCES for piece in self.gap)
        if any(piece.name in BLOCKS for piece in self.gap):
            return True
        return bool(_PARTS_PASSAGES.search("".join(map(self._letter, self.gap))))

    def _letter(self, piece: Piece) -> str:
        if not piece.is_markup:
            return "n" * piece.text.count("\n") or "_"
        if not piece.step or piece.name in _NO_FIELDS:
            return "-"
        is_field = piece.step < 0 and piece.name in self._fields
        if piece.name in INLINE:
            return "i" if piece.step > 0 else "f" if is_field else "-"
        return "o" if piece.step > 0 else "F" if is_field else "c"
