"""Cutting corpus files into shards, and shards into documents, without parsing them."""

import hashlib
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, tee
from pathlib import Path

from ..corpus import columns, table, tsv
from ..corpus.files import Excerpt, Line, check_encoding, read_bytes
from ..corpus.formats import FORMATS, Format
from ..corpus.options import Options
from ..errors import InputError

DEFAULT_SHARD_BYTES = 500_000

# A table is among them if it has no header, which is then its one fault.
_NEVER_CUT = ("spacy", "json", "xml", "html", "csv")
_ONE_A_LINE = ("jsonl", "lines", "slash", "underscore")
_ENDS_UNIT = re.compile(rb"\s*</(?:s|sentence|p|text|doc)>\s*", re.IGNORECASE)
_SENTENCE_TAG = re.compile(rb"\s*</?(?:s|sentence)(?:\s[^>]*)?>\s*", re.IGNORECASE)
_OPENS_SENTENCE = re.compile(rb"\s*<(?:s|sentence)(?:\s[^>]*)?(?<!/)>\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """What it takes to find a file's documents, and to read one alone."""

    format: str
    encoding: str = "utf-8"
    preamble: bytes = b""  # the titles and the header
    header: table.Header | None = None


@dataclass(frozen=True)
class Shard:
    path: Path
    name: str  # the file's, from the input folder
    layout: Layout
    number: int
    start: int
    end: int
    first_line: int

    @property
    def format(self) -> str:
        return self.layout.format

    @property
    def stem(self) -> str:
        return f"{self.name}.{self.number:05}"

    def documents(self) -> list[Excerpt]:
        with read_bytes(self.path) as stream:
            stream.seek(self.start)
            data = stream.read(self.end - self.start)
        excerpts, line = [], self.first_line
        for document in _documents(io.BytesIO(data), self.layout):
            excerpts.append(Excerpt(self.name, line, document, self.layout.preamble))
            line += len(document.splitlines())
        return excerpts


def cut(
    path: Path, name: str, format: Format, size: int, options: Options
) -> tuple[list[Shard], str]:
    """A file's shards, and a checksum of its content."""
    layout = _layout(path, format, options)
    shards: list[Shard] = []
    start = end = len(layout.preamble)
    first_line = line = 1 + len(layout.preamble.splitlines())
    with read_bytes(path) as stream:
        checksum = hashlib.sha256(stream.read(start))
        for document in _documents(stream, layout):
            if end - start >= size:
                shards.append(Shard(path, name, layout, len(shards), start, end, first_line))
                start, first_line = end, line
            checksum.update(document)
            end, line = end + len(document), line + len(document.splitlines())
    if end > start:
        shards.append(Shard(path, name, layout, len(shards), start, end, first_line))
    return shards, checksum.hexdigest()


def _layout(path: Path, format: Format, options: Options) -> Layout:
    if format.name not in ("csv", "columns"):
        return Layout(format.name)
    with read_bytes(path) as stream:
        raw = list(islice(_split(stream), table.FIRST_LINES))
    first = list(_decoded(raw, options.encoding))
    if format.name == "csv":
        header = table.find_header(first, options.text_column or "text")
        preamble = b"".join(raw[: header.line]) if header else b""
        return Layout("csv", options.encoding, preamble, header)
    if format is not FORMATS["columns"]:
        tsv.refuse_texts(first, str(path))
    return Layout("columns", preamble=b"".join(raw[: columns.find_preamble(first)[0]]))


def _split(lines: Iterable[bytes]) -> Iterator[bytes]:
    """As the readers do, which also take a lone CR for a line's end."""
    return (line for joined in lines for line in joined.splitlines(keepends=True))


def _decoded(lines: Iterable[bytes], encoding: str) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        yield number, line.decode(encoding, "replace").rstrip("\r\n").removeprefix("\ufeff")


def structure_of(document: Excerpt, encoding: str) -> Excerpt:
    """A vertical document without its sentences. What follows needs the elements that it opens."""
    lines = document.data.decode(encoding, "replace").encode(encoding, "replace").splitlines(True)
    kept = (line for line in lines if not _is_token(line) and not _SENTENCE_TAG.fullmatch(line))
    return replace(document, data=b"".join(kept))


def check_can_be_cut(encoding: str) -> None:
    check_encoding(encoding)
    if b"\n<s>".decode(encoding, "replace") != "\n<s>":
        raise InputError(f"Files in {encoding} can't be cut into shards. Convert them to UTF-8.")


def _is_token(line: bytes) -> bool:
    return b"\t" in line or not line.strip().endswith(b">")


def _documents(lines: Iterable[bytes], layout: Layout) -> Iterator[bytes]:
    """Runs of lines that can be read alone. Together they are the whole input."""
    format = layout.format
    if layout.header:
        ahead, behind = tee(_split(lines))
        for _, count, _ in table.rows(_decoded(ahead, layout.encoding), layout.header):
            yield b"".join(islice(behind, count))
        return
    if format in _NEVER_CUT:
        yield b"".join(lines)
        return
    held: bytes = b""
    run: list[bytes] = []
    has_words = in_sentence = False
    for line in lines:
        run.append(line)
        if format == "vertical":
            ends = bool(_ENDS_UNIT.fullmatch(line))
            in_sentence = bool(_OPENS_SENTENCE.fullmatch(line)) or (in_sentence and not ends)
            ends = ends or not (line.strip() or in_sentence)
            is_word = _is_token(line)
        else:
            ends = format in _ONE_A_LINE or not line.strip()
            is_word = not (format.startswith("conll") and line.startswith(b"#"))
        has_words = has_words or bool(is_word and line.strip())
        if ends and has_words:
            # The last one waits, because it gets the lines that close the file.
            if held:
                yield held
            held, run, has_words = b"".join(run), [], False
    yield from filter(None, [held, b"".join(run)] if has_words else [held + b"".join(run)])
