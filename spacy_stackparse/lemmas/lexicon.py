"""A user's own lemmas, which win over all others."""

import csv
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS

from ..corpus.files import read_lines
from ..errors import InputError, error_at
from ..ml.spelling import normalise, plain_letters

# A file, lemmas by form, or rows of a form, perhaps a tag, and a lemma.
Source: TypeAlias = str | PathLike[str] | Mapping[str, str] | Iterable[Sequence[str | None]]
# By plain form and then tag, where "" is any.
Lexicon: TypeAlias = dict[str, dict[str, str]]

_HEADERS = {
    (form, *tag, "lemma")
    for form in ("form", "word")
    for tag in ((), ("tag",), ("pos",), ("upos",), ("xpos",))
}
_MAX_LINE = 10_000
_SAMPLE = 10


def look_up(lexicon: Lexicon, form: str, tag: str, pos: str) -> str | None:
    """An entry in lower case is for every casing; one with capitals only for its own."""
    plain = normalise(form)
    entries = (lexicon.get(spelling, {}) for spelling in (plain, plain.lower()))
    return next((by_tag[t] for by_tag in entries for t in (tag, pos, "") if t in by_tag), None)


def read_lexicon(source: Source, known_tags: Collection[str]) -> Lexicon:
    """`known_tags` are those that the pipeline has beside the universal ones, if that is known."""
    lexicon: Lexicon = {}
    for name, number, cells in _rows(source):
        if len(cells) not in (2, 3) or not (cells[0] and cells[-1]):
            cause = f"expected a form, perhaps a tag, and a lemma, but found {str(cells)[:80]}."
            raise error_at(name, number, cause)
        form, lemma = normalise(cells[0]), plain_letters(cells[-1])
        if (
            isinstance(source, str | Path)
            and lemma in UNIVERSAL_TAGS
            and len(cells) == 2
            and lemma != form.upper()
        ):
            raise error_at(name, number, f"'{lemma}' is a tag, and no lemma follows it.")
        tag = cells[1] if len(cells) == 3 and cells[1] != "_" else ""
        if tag.upper() in UNIVERSAL_TAGS or tag.upper() in known_tags:
            tag = tag.upper()
        elif known_tags and tag not in known_tags:
            cause = f"the pipeline has no tag '{tag}'. The columns are form, tag and lemma."
            raise error_at(name, number, cause)
        earlier = lexicon.setdefault(form, {}).setdefault(tag, lemma)
        if earlier != lemma:
            raise error_at(name, number, f"'{form}' already has the lemma '{earlier}'.")
    return lexicon


def _rows(source: Source) -> Iterator[tuple[str, int, Sequence[str]]]:
    if isinstance(source, str | PathLike):
        yield from ((str(source), number, cells) for number, cells in _read_file(Path(source)))
        return
    rows = source.items() if isinstance(source, Mapping) else source
    for number, row in enumerate(rows, 1):
        name = f"Entry {number} of the lexicon"
        if not isinstance(row, list | tuple) or not all(isinstance(c, str | None) for c in row):
            raise InputError(f"{name} must be a tuple of strings, not {row!r}.")
        yield name, 0, [cell or "" for cell in row]


def _read_file(path: Path) -> Iterator[tuple[int, list[str]]]:
    lines = [
        (number, line)
        for number, line in read_lines(path)
        if line.strip() and not line.startswith("# ")
    ]
    # A form may hold a comma or a space, but not a tab.
    marks = (mark for mark in "\t;," if any(mark in line.strip() for _, line in lines[:_SAMPLE]))
    separator = next(marks, None)
    for i, (number, line) in enumerate(lines):
        if len(line) > _MAX_LINE:
            raise error_at(str(path), number, f"the line has over {_MAX_LINE:,} characters.")
        if separator in (";", ","):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            cells = line.split(separator)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells and (i or tuple(cell.lower() for cell in cells) not in _HEADERS):
            yield number, cells
