"""Raw text with XML markup, as TreeTagger's `-sgml` takes it.

Such files often have no root, a bare & or an element that is never closed. So no XML parser reads
them, and nothing that a DOCTYPE declares is fetched or expanded.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from unicodedata import normalize

from ..errors import error_at
from .files import Source, read_lines, source_name
from .options import Options
from .structure import (
    DOCUMENTS,
    ELEMENT,
    NAME,
    PARAGRAPHS,
    SENTENCES,
    attributes_of,
    describe,
    opens,
)
from .text import MAX_PARAGRAPH_LENGTH, Markup, Text, check_length

# Any other element is judged by where it stands.
_BLOCKS = (DOCUMENTS | PARAGRAPHS | SENTENCES) - {"u"} | set(
    "ab abstract blockquote body caption cell dd dt h1 h2 h3 h4 h5 h6 headline hr li list ol para "
    "pre row section table td th tr ul".split()
)
_INLINE = set(
    "a abbr b br c code date em emph font foreign hi i lb name orgname pb pc persname placename "
    "ref span strong sub sup term w".split()
)
_LINE_BREAKS = {"br", "lb"}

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
_DECLARED_ENCODING = re.compile(r"""^(<\?xml .*encoding\s*=\s*["'])(?i:(?!utf-8))[^"']*""")


def read(path: Source, options: Options) -> Iterator[Text]:
    passages = _Passages(source_name(path))
    for number, is_markup, piece in _pieces(path, options.encoding):
        if is_markup:
            passages.gap.append(_DECLARED_ENCODING.sub(r"\1UTF-8", " ".join(piece.split())))
            continue
        for run in _RUN.findall(normalize("NFC", piece)):
            if run.isspace():
                passages.gap.append(run)
            else:
                yield from passages.add(number, run)
    yield from passages.finish(len(passages.gap))


def _pieces(path: Source, encoding: str) -> Iterator[tuple[int, bool, str]]:
    """Markup and decoded text in turn, each with its line."""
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
            yield first, False, _decoded(data[done : found.start()])
            first += data.count("\n", done, found.start())
            done, piece = found.end(), found[0]
            if done == len(data):
                ends = next(((e,) for s, e in _ENDS.items() if piece.startswith(s)), ("<", ">"))
                held = [piece]
                break
            is_text = piece.startswith("<![")
            yield first, not is_text, piece[len("<![CDATA[") : -len("]]>")] if is_text else piece
            first += piece.count("\n")
        yield first, False, _decoded(data[done:])
    if held:
        cause = f"'{held[0].split()[0][:20]}' is never closed. In text, write < as &lt;."
        raise error_at(source_name(path), first, cause)


def _decoded(text: str) -> str:
    def decode(entity: re.Match[str]) -> str:
        return html5.get(f"{entity[1]};", entity[0]) if entity[1] else html.unescape(entity[0])

    return _ENTITY.sub(decode, text)


class _Passages:
    """Gathers the runs of text that no block element parts."""

    def __init__(self, source: str) -> None:
        # The markup and whitespace since the last run.
        self.gap: list[str] = []
        self._source = source
        self._runs: list[str] = []
        self._line = self._length = 0
        self._markup = Markup()
        self._opened_first: set[str] = set()
        self._documents: list[dict[str, str]] = []
        self._record: dict[str, str] = {}

    def add(self, number: int, run: str) -> Iterator[Text]:
        if self._runs and self._gap_parts_passages():
            openings = (i for i, line in enumerate(self.gap) if opens(line))
            yield from self.finish(next(openings, len(self.gap)))
        if not self._runs:
            self._start(number)
        else:
            self._opened_first -= set(map(_name, self.gap))
            if any(piece.isspace() or _name(piece) in _LINE_BREAKS for piece in self.gap):
                run = " " + run
        self._take(len(self.gap))
        self._runs.append(run)
        self._length += len(run)
        check_length(self._length, self._source, self._line)

    def finish(self, pieces: int) -> Iterator[Text]:
        """The passage, which gets the first `pieces` of the gap."""
        if self._runs:
            self._follow_documents(self.gap[:pieces], [])
            self._take(pieces)
            text, meta = "".join(self._runs), dict(self._record)
            yield Text(text, self._source, self._line, meta.pop("id", None), meta, self._markup)
        self._runs, self._length = [], 0

    def _take(self, pieces: int) -> None:
        self._markup.lines += [(self._length, p) for p in self.gap[:pieces] if not p.isspace()]
        del self.gap[:pieces]

    def _start(self, number: int) -> None:
        self._line, self._markup = number, Markup()
        self._opened_first = {_name(line) for line in self.gap if opens(line)}
        comments = self._markup.comments
        self._follow_documents(self.gap, comments)
        self._record = self._documents[-1] if self._documents else {}
        sentence_lines = [line for line in self.gap if _name(line) in SENTENCES]
        self._markup.is_sentence = bool(sentence_lines) and opens(sentence_lines[-1])
        if not (self._markup.is_sentence or any(c.startswith("# newpar") for c in comments)):
            comments.append("# newpar")

    def _follow_documents(self, pieces: list[str], comments: list[str]) -> None:
        for element in filter(None, map(ELEMENT.fullmatch, pieces)):
            closing, name, attributes, empty = element.groups()
            name, outer = name.lower(), self._documents[-1] if self._documents else {}
            if name in DOCUMENTS and closing:
                del self._documents[-1:]
            elif name in DOCUMENTS and not empty:
                self._documents.append(attributes_of(attributes) or outer)
                # As in <doc id="1"><text>, where the outer one is the document.
                if outer and not attributes.strip():
                    continue
            if not (closing or empty or name in _INLINE):
                describe(comments, name, attributes)

    def _gap_parts_passages(self) -> bool:
        names = [_name(piece) for piece in self.gap]
        if self._markup.is_sentence:
            return not SENTENCES.isdisjoint(names)
        # A letter for each piece: a line break, or the opening or closing of an unknown element.
        shape = ""
        for piece, name in zip(self.gap, names, strict=True):
            if name in _BLOCKS:
                return True
            if piece.isspace():
                shape += "n" * piece.count("\n")
            elif not name or name in _INLINE or piece.endswith("/>"):
                shape += "i"
            else:
                shape += "o" if opens(piece) else "C" if name in self._opened_first else "c"
        # A blank line; tags on a line of their own; or the end of an element that holds it all.
        return bool(re.search("n[oc]*+n|C[ci]*+[no]", shape))


def _name(piece: str) -> str:
    element = ELEMENT.fullmatch(piece) if piece[0] == "<" else None
    return element[2].lower() if element else ""
