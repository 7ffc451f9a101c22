"""Web pages: a text for each paragraph, heading, cell or other block that a browser shows."""

import re
from collections.abc import Iterator, Mapping

from ..errors import error_at
from .files import Source, read_lines, source_name
from .options import Options
from .structure import HTML_BLOCKS, parts_words
from .text import Text, check_length

_NOT_SHOWN = set(
    "annotation del iframe noembed noframes noscript rp rt script style svg template".split()
)
# These never hold anything, though the parser takes what follows them for their content.
_EMPTY = {"embed", "source", "track", "wbr"}
# The parser searches all open elements for each stray closing tag.
_MAX_DEPTH = 10_000
_NO_DISPLAY = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def read(path: Source, options: Options) -> Iterator[Text]:
    from lxml.etree import HTMLParser

    page = _Page(source_name(path))
    parser = HTMLParser(target=page, huge_tree=True)
    parser.feed("")
    # A page is often one line, with its images in it.
    for page.line, line in read_lines(path, options.encoding, limit=-1):
        parser.feed(line + "\n")
        yield from page.texts
        page.texts.clear()
    parser.close()
    yield from page.texts


def _is_hidden(name: str, attributes: Mapping[str, str]) -> bool:
    """A page is hidden whole only until its scripts have run, and a folded part until a click."""
    if name in _EMPTY or name in ("html", "body"):
        return False
    is_marked = attributes.get("hidden", "until-found") != "until-found"
    return is_marked or name in _NOT_SHOWN or bool(_NO_DISPLAY.search(attributes.get("style", "")))


class _Page:
    """The parser calls `start` and `end` in pairs, also where the page leaves a tag out."""

    def __init__(self, source: str) -> None:
        self.texts: list[Text] = []
        self.line = self._first_line = 0
        self._source = source
        self._parts: list[str] = []
        self._opened, self._closed = set[str](), set[str]()  # since the last part
        self._depth = self._hidden_depth = 0
        self._inside = {"nav": 0, "pre": 0, "sup": 0}

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise error_at(self._source, self.line, f"over {_MAX_DEPTH:,} elements are open.")
        if name == "svg" and not self._hidden_depth:
            self._opened.add(name)  # It parts words, as any picture does.
        if self._hidden_depth or _is_hidden(name, attributes):
            self._hidden_depth += 1
            return
        self._tag(name, 1)
        if name == "br":
            self._parts.append("\n")
        elif name == "a" and self._inside["sup"]:
            self._parts.append(" ")  # A footnote's mark is no part of the word.

    def end(self, name: str) -> None:
        self._depth -= 1
        if self._hidden_depth:
            self._hidden_depth -= 1
        else:
            self._tag(name, -1)

    def data(self, text: str) -> None:
        text = text.replace("\N{SOFT HYPHEN}", "")
        if self._hidden_depth or not text:
            return
        if not self._parts:
            self._first_line = self.line
        elif parts_words(self._parts[-1][-1], self._opened, self._closed, text[0]):
            text = " " + text
        self._parts.append(text if self._inside["pre"] else text.replace("\n", " "))
        self._opened, self._closed = set(), set()

    def close(self) -> None:
        lines = (" ".join(line.split()) for line in "".join(self._parts).split("\n"))
        if text := "\n".join(lines).strip():
            check_length(len(text), self._source, self._first_line)
            self.texts.append(Text(text, self._source, self._first_line))
        self._parts.clear()

    def _tag(self, name: str, step: int) -> None:
        (self._opened if step > 0 else self._closed).add(name)
        if name in HTML_BLOCKS or (name == "a" and self._inside["nav"]):
            self.close()
        if name in self._inside:
            self._inside[name] += step
