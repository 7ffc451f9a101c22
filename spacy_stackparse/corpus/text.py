"""Raw text: paragraphs parted by blank lines, or a text on each line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from ..errors import error_at
from .files import Source, read_lines, source_name
from .options import Options
from .sentence import Sentence

# spaCy's own default limit on a text.
MAX_PARAGRAPH_LENGTH = 1_000_000
_ADVICE = "Part it with blank lines or, if each line is a text, write lines:FILE."


@dataclass
class Markup:
    """The XML around and inside a text."""

    lines: list[tuple[int, str]] = field(default_factory=list)  # each with its character offset
    comments: list[str] = field(default_factory=list)  # what it means, in CoNLL-U's terms
    is_sentence: bool = False


@dataclass
class Text:
    text: str
    source: str
    line: int
    id: str | int | None = None
    meta: dict[str, Any] = field(default_factory=dict)  # its record's other keys
    markup: Markup | None = None
    language: str | None = None  # for a multilingual tokenizer


def read(path: Source, options: Options) -> Iterator[Text]:
    source = source_name(path)
    lines: list[str] = []
    first = length = 0
    for number, line in chain(read_lines(path, options.encoding), [(0, "")]):
        if line.strip():
            first = first if lines else number
            lines.append(line)
            length += len(line) + 1
            check_length(length - 1, source, first, _ADVICE)
        elif lines:
            yield Text("\n".join(lines).strip(), source, first)
            lines, length = [], 0


def read_one_a_line(path: Source, options: Options) -> Iterator[Text]:
    source = source_name(path)
    for number, line in read_lines(path, options.encoding):
        if text := line.strip():
            check_length(len(text), source, number)
            yield Text(text, source, number)


def check_length(length: int, source: str, line: int, advice: str = "Cut it up.") -> None:
    if length > MAX_PARAGRAPH_LENGTH:
        cause = f"the paragraph that starts here has over {MAX_PARAGRAPH_LENGTH:,} characters."
        raise error_at(source, line, f"{cause} {advice}")


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    """One sentence a line."""
    for number, sentence in enumerate(sentences):
        new_paragraph = number and (sentence.opens("par") or sentence.opens("doc"))
        yield "\n" * bool(new_paragraph) + sentence.text() + "\n"


def write_one_a_line(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    return (sentence.text() + "\n" for sentence in sentences)
