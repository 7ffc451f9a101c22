"""Refusing an output that would destroy or feed an input, before any work is done."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

from ..errors import InputError
from .files import STANDARD_STREAM, is_stream, source_name
from .partial import check_writable
from .streams import Corpus


def check_output(path: Path, corpora: Iterable[Corpus], others: Iterable[Path] = ()) -> None:
    """`others` are further files that the command reads."""
    name = "Standard output" if path == STANDARD_STREAM else str(path)
    written, inputs = _identity(path, sys.stdout), list(others)
    for corpus in corpora:
        inputs += [file for file, _ in corpus.files]
        if path != STANDARD_STREAM and not written and corpus.would_read(path):
            raise InputError(
                f"{path} lies in the input folder {corpus.argument}, and would be read as input "
                "the next time. Write it elsewhere."
            )
    for file in inputs if written else ():
        if _identity(file, sys.stdin) == written:
            raise InputError(
                f"{name} is also the input, {source_name(file)}, which would be overwritten. "
                "Write to another file."
            )
    if path != STANDARD_STREAM and path.is_dir():
        raise InputError(f"Can't write {path}: it is a folder.")
    if not is_stream(path):
        check_writable(path)


def _identity(path: Path, standard: IO[str]) -> tuple[int, int] | None:
    """The same for every name of a regular file, links and redirections included."""
    with suppress(OSError, ValueError, AttributeError):
        found = os.fstat(standard.fileno()) if path == STANDARD_STREAM else path.stat()
        if stat.S_ISREG(found.st_mode):
            return found.st_dev, found.st_ino
    return None
