"""The running text of markup: one reading where TEI has several, notes apart, and no scripts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import error_at
from .structure import BLOCKS, CHOICES, ELEMENT, INLINE, REPLACED, SENTENCES

_CODE = {"script", "style"}
# Elsewhere a script can be a film's, and a style a beer's.
_WEB = ("html", "head", "body", "div", "p", "svg")
_CODE_TYPE = re.compile(r"type=.*(?:script|css|json)")


class Piece(NamedTuple):
    """A run of text, or of whitespace, or one piece of markup."""

    line: int
    text: str
    is_markup: bool = False
    # For a tag: its name in lower case and without a prefix, and 1 if it opens or -1 if it closes.
    name: str = ""
    step: int = 0

    @classmethod
    def of_markup(cls, line: int, text: str) -> "Piece":
        if not (tag := ELEMENT.fullmatch(text)):
            return cls(line, text, True)
        name = tag[2].lower().rpartition(":")[2]
        return cls(line, text, True, name, -1 if tag[1] else 0 if tag[4] else 1)


class OpenElements:
    """A closing tag also closes what was left open inside its element."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.counts = Counter[str]()

    def follow(self, piece: Piece) -> None:
        if piece.step > 0:
            self.names.append(piece.name)
            self.counts[piece.name] += 1
        while piece.step < 0 and self.counts[piece.name]:
            self.counts[name := self.names.pop()] -= 1
            if name == piece.name:
                break

    def innermost(self) -> str:
        return self.names[-1] if self.names else ""


def one_reading(pieces: Iterable[Piece], source: str) -> Iterator[Piece]:
    """Of a choice, the first reading is read that the editor didn't replace.

    The elements that aren't read keep their tags, and lose what they hold.
    """
    inside, unread, depth = OpenElements(), None, 0
    chosen: set[int] = set()  # the depths of the choices that have their reading
    for piece in pieces:
        parent, level = inside.innermost(), len(inside.names)
        inside.follow(piece)
        if unread and len(inside.names) > depth:
            continue
        yield piece
        unread, depth = None, level
        if piece.step <= 0:
            continue
        chosen.discard(level + 1)
        if piece.name in CHOICES.get(parent, ()):
            if piece.name in REPLACED or level in chosen:
                unread = piece
            else:
                chosen.add(level)
        elif piece.name in _CODE:
            is_code = any(inside.counts[name] for name in _WEB) or _CODE_TYPE.search(piece.text)
            unread = piece if is_code else None
        elif piece.name == "del":
            unread = piece
    if unread:
        raise error_at(source, unread.line, f"this <{unread.name}> is never closed.")


def notes_apart(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """A note in running text waits for the end of that text, so that its sentence stays whole."""
    inside, notes = OpenElements(), list[Piece]()
    text_depth = None  # that of the outermost element of the running text
    for piece in pieces:
        was_in_note = inside.counts["note"] > 0
        if piece.name not in INLINE and piece.name not in SENTENCES:
            inside.follow(piece)
        depth, is_note = len(inside.names), piece.name == "note"
        if text_depth is not None:
            if (is_note and piece.step > 0 and not was_in_note) or (
                notes and (inside.counts["note"] or is_note)
            ):
                notes.append(piece)
                continue
            is_block = piece.name in BLOCKS and piece.name not in SENTENCES
            if is_block or depth < text_depth:
                yield from notes
                notes, text_depth = [], None
        if not (piece.is_markup or piece.text.isspace()) and text_depth is None:
            text_depth = depth
        yield piece
    yield from notes
