"""Cutting corpus files into shards, and shards into documents, without parsing them."""

import hashlib
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..corpus.files import Excerpt, check_encoding, read_bytes
from ..errors import InputError

DEFAULT_SHARD_BYTES = 500_000

_ONE_A_LINE = ("jsonl", "slash", "underscore")
_ENDS_UNIT = re.compile(rb"\s*</(?:s|sentence|p|text|doc)>\s*", re.IGNORECASE)
_SENTENCE_TAG = re.compile(rb"\s*</?(?:s|sentence)(?:\s[^>]*)?>\s*", re.IGNORECASE)
_OPENS_SENTENCE = re.compile(rb"\s*<(?:s|sentence)(?:\s[^>]*)?(?<!/)>\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Shard:
    path: Path
    name: str  # the file's, from the input folder
    format: str
    number: int
    start: int
    end: int
    first_line: int

    def documents(self) -> list[Excerpt]:
        with read_bytes(self.path) as stream:
            stream.seek(self.start)
            data = stream.read(self.end - self.start)
        excerpts, line = [], self.first_line
        for document in _documents(io.BytesIO(data), self.format):
            excerpts.append(Excerpt(self.name, line, document))
            line += document.count(b"\n")
        return excerpts


def cut(path: Path, name: str, format: str, size: int) -> tuple[list[Shard], str]:
    """A file's shards, and a checksum of its content."""
    shards: list[Shard] = []
    checksum = hashlib.sha256()
    start = end = 0
    first_line = line = 1
    with read_bytes(path) as stream:
        for document in _documents(stream, format):
            if end - start >= size:
                shards.append(Shard(path, name, format, len(shards), start, end, first_line))
                start, first_line = end, line
            checksum.update(document)
            end, line = end + len(document), line + document.count(b"\n")
    if end > start:
        shards.append(Shard(path, name, format, len(shards), start, end, first_line))
    return shards, checksum.hexdigest()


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


def _documents(lines: Iterable[bytes], format: str) -> Iterator[bytes]:
    """Runs of lines that can be read alone. Together they are the whole input."""
    if format == "spacy":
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
