"""Text files, compressed or not: reading by numbered line, and writing all or nothing."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import IO, Any

import smart_open

from ..errors import InputError, error_at
from .partial import cannot_write, partial_path

STANDARD_STREAM = Path("-")
MAX_LINE_LENGTH = 10_000_000

# What `surrogateescape` makes of undecodable bytes, and the NULs of UTF-16 read as UTF-8.
_NOT_TEXT = re.compile("[\ud800-\udfff]|^(?:\0[^\0]){2}|^(?:[^\0]\0){2}")


@dataclass(frozen=True)
class Excerpt:
    """Some lines of a file, which the readers take in place of its path."""

    name: str
    first_line: int
    data: bytes
    # The file's first lines, where they hold a header that the others need.
    preamble: bytes = b""


Source = Path | Excerpt
Line = tuple[int, str]  # with its number


def source_name(path: Source) -> str:
    if isinstance(path, Excerpt):
        return path.name
    return "standard input" if path == STANDARD_STREAM else str(path)


def plain_suffix(path: Path) -> str:
    """The suffix that tells the format: `.conllu` for `train.CONLLU.gz`."""
    return (path.with_suffix("") if _compression(path) != "disable" else path).suffix.lower()


@contextmanager
def read_bytes(path: Source) -> Iterator[IO[bytes]]:
    if isinstance(path, Excerpt):
        yield io.BytesIO(path.data)
        return
    try:
        is_standard = path == STANDARD_STREAM
        with nullcontext(sys.stdin.buffer) if is_standard else _open(path, "rb") as stream:
            yield stream
    except (InputError, MemoryError):
        raise
    except Exception as error:
        # Each library for compressed files has errors of its own.
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise InputError(f"Can't read {source_name(path)}: {cause}.") from None


def read_lines(
    path: Source, encoding: str = "utf-8", limit: int = MAX_LINE_LENGTH
) -> Iterator[Line]:
    """Each line with its number, without its line end or a byte order mark."""
    check_encoding(encoding)
    if isinstance(path, Excerpt) and path.preamble:
        yield from read_lines(Excerpt(path.name, 1, path.preamble), encoding)
    with read_bytes(path) as stream:
        text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
        first = path.first_line if isinstance(path, Excerpt) else 1
        for number, line in enumerate(iter(lambda: text.readline(limit), ""), first):
            if len(line) == limit:
                cause = f"the line has {limit:,} characters or more."
                raise error_at(source_name(path), number, cause)
            if ("\0" in line or not line.isascii()) and _NOT_TEXT.search(line):
                cause = f"the bytes aren't {encoding.upper()}. Name the file's with --encoding."
                raise error_at(source_name(path), number, cause)
            yield number, line.removesuffix("\n").removeprefix("\ufeff")


def read_blocks(path: Source, encoding: str = "utf-8") -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    runs = groupby(read_lines(path, encoding), lambda line: bool(line[1].strip()))
    return (list(lines) for is_filled, lines in runs if is_filled)


@contextmanager
def write_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file appears when the block ends, and only if it ends well."""
    try:
        if path == STANDARD_STREAM:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif path.is_dir():
            raise InputError(f"Can't write {path}: it is a folder.")
        elif is_stream(path):
            # A pipe or a device can't be replaced by a finished file.
            with path.open("wb") as stream:
                yield stream
        else:
            with partial_path(path) as partial, _open(partial, "wb", named=path) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write("standard output" if path == STANDARD_STREAM else path, error) from None


def is_stream(path: Path) -> bool:
    """Whether it can be read or written only once."""
    return path == STANDARD_STREAM or (path.exists() and not (path.is_file() or path.is_dir()))


def write_text(path: Path, text: str) -> None:
    with write_bytes(path) as stream:
        stream.write(text.encode())


def _open(path: Path, mode: str, named: Path | None = None) -> Any:
    compression = _compression(named or path)
    try:
        return smart_open.open(path.absolute(), mode, compression=compression)
    except ImportError:
        raise InputError(
            f"{named or path}: no library for {compression} is installed. Use .gz, .bz2 or .xz."
        ) from None


def _compression(path: Path) -> str:
    suffix = path.suffix.lower()
    return suffix if suffix in smart_open.compression.get_supported_extensions() else "disable"


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"Unknown encoding '{encoding}'.") from None
