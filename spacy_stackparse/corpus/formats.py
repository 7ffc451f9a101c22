"""The formats by name, and the files that a corpus argument stands for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import InputError
from . import columns, conll2009, conllu, conllx, docbin, inline, jsonl, text, vertical
from .files import STANDARD_STREAM, plain_suffix
from .options import Options


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[..., Iterator[Any]]
    # None for the binary format.
    write: Callable[[Iterable[Any], Options], Iterator[str]] | None
    # Its unit is a Doc rather than a sentence, and reading it takes a vocab.
    holds_docs: bool = False
    # It has one tag a word, in a tagset that it doesn't name.
    single_tag: bool = False


def _inline(name: str, suffixes: tuple[str, ...], separator: str) -> Format:
    read, write = partial(inline.read, separator), partial(inline.write, separator)
    return Format(name, suffixes, read, write, single_tag=True)


FORMATS = {
    format.name: format
    for format in (
        Format("conllu", (".conllu",), conllu.read, conllu.write),
        Format("conllx", (".conllx", ".conll", ".conll06"), conllx.read, conllx.write),
        Format("conll2009", (".conll2009", ".conll09"), conll2009.read, conll2009.write),
        Format("vertical", (".vrt", ".vert"), vertical.read, vertical.write, single_tag=True),
        Format("columns", (".tsv", ".tab", ".tt"), columns.read, columns.write, single_tag=True),
        _inline("slash", (".pos", ".slash"), "/"),
        _inline("underscore", (".underscore",), "_"),
        Format("text", (".txt",), text.read, text.write),
        Format("jsonl", (".jsonl",), jsonl.read, jsonl.write, holds_docs=True),
        Format("spacy", (".spacy",), docbin.read, None, holds_docs=True),
    )
}
_BY_SUFFIX = {suffix: format for format in FORMATS.values() for suffix in format.suffixes}
# A format can also be named by one of its suffixes.
_BY_NAME = {**{suffix[1:]: format for suffix, format in _BY_SUFFIX.items()}, **FORMATS}


def named(name: str) -> Format:
    if format := _BY_NAME.get(name.lower().replace("-", "").lstrip(".")):
        return format
    raise InputError(f"Unknown format '{name}'. The formats are {', '.join(FORMATS)}.")


def split_argument(argument: str | Path, name: str | None = None) -> tuple[Path, Format | None]:
    """The path of a `[FORMAT:]PATH` argument, and the format that it or else `name` gives."""
    prefix, colon, rest = str(argument).partition(":")
    # One letter is a Windows drive.
    if colon and len(prefix) > 1 and prefix.replace("-", "").isalnum():
        if not Path(argument).exists():
            return Path(rest).expanduser(), named(prefix)
    return Path(argument), named(name) if name else None


def format_of(path: Path, default: str | None = None) -> Format:
    if format := _BY_SUFFIX.get(plain_suffix(path)) or FORMATS.get(default or ""):
        return format
    raise InputError(
        f"Can't tell the format of {path} from its name. Write FORMAT:{path}, "
        f"with one of {', '.join(FORMATS)}."
    )


def visible_files(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(folder).parts)
    )


def input_files(
    argument: str | Path, name: str | None = None, default: str | None = None
) -> list[tuple[Path, Format]]:
    """A file, or a folder's files that are named like corpora.

    Given a format, those are the ones named like it or, if there are none, all of them.
    """
    path, format = split_argument(argument, name)
    if path != STANDARD_STREAM and not path.exists():
        raise InputError(f"No such file or folder: {path}")
    if path == STANDARD_STREAM or not path.is_dir():
        return [(path, format or format_of(path, default))]
    paths = visible_files(path)
    found = [(file, _BY_SUFFIX.get(plain_suffix(file))) for file in paths]
    if format:
        files = [(file, format) for file, own in found if own is format]
        files = files or [(file, format) for file in paths]
    else:
        known = [(file, own) for file, own in found if own]
        # Unless text is expected, it is a treebank's LICENSE.txt or the like.
        corpora = [(file, own) for file, own in known if own.name != "text"]
        files = known if default == "text" else corpora or known
    if not files:
        raise InputError(f"The folder {path} has no corpus files.")
    return files
