"""Raw text, in which blank lines part the paragraphs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..errors import error_at
from .files import Source, read_lines, source_name
from .options import Options
from .sentence import Sentence

# spaCy's own default limit on a text.
MAX_PARAGRAPH_LENGTH = 1_000_000


@dataclass
class Text:
    text: str
    source: str
    line: int
    id: str | int | None = None


def read(path: Source, options: Options) -> Iterator[Text]:
    source = source_name(path)
    lines: list[str] = []
    first = length = 0
    for number, line in read_lines(path, options.encoding):
        if line.strip():
            first = first if lines else number
            lines.append(line)
            length += len(line) + 1
            check_length(length - 1, source, first)
        elif lines:
            yield Text("\n".join(lines).strip(), source, first)
            lines, length = [], 0
    if lines:
        yield Text("\n".join(lines).strip(), source, first)


def check_length(length: int, source: str, line: int) -> None:
    if length > MAX_PARAGRAPH_LENGTH:
        cause = (
            f"the paragraph that starts here has over {MAX_PARAGRAPH_LENGTH:,} characters. "
            "Part it with blank lines."
        )
        raise error_at(source, line, cause)


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    """One sentence a line."""
    for number, sentence in enumerate(sentences):
        new_paragraph = number and (sentence.opens("par") or sentence.opens("doc"))
        yield "\n" * bool(new_paragraph) + sentence.text() + "\n"
