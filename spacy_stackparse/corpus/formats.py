"""The formats by name, and the files that a corpus argument stands for."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn

from ..errors import InputError
from . import (
    columns,
    conll2009,
    conllu,
    conllx,
    docbin,
    drawing,
    html,
    inline,
    iob,
    jsonl,
    markup,
    table,
    text,
    tsv,
    vertical,
    word_table,
)
from .files import STANDARD_STREAM, Line, is_stream, plain_suffix, read_lines, source_name
from .options import Options


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[..., Iterator[Any]]
    # None for the binary format, and for one that is only read.
    write: Callable[[Iterable[Any], Options], Iterator[str]] | None
    # Its unit is a Doc rather than a sentence, and reading it takes a vocab.
    holds_docs: bool = False
    # It has one tag a word, in a tagset that it doesn't name.
    single_tag: bool = False
    # Reading it gives texts, without words or annotation.
    raw: bool = False


def _inline(name: str, suffixes: tuple[str, ...], separator: str) -> Format:
    read, write = partial(inline.read, separator), partial(inline.write, separator)
    return Format(name, suffixes, read, write, single_tag=True)


def _read_tree(path: Path, options: Options) -> NoReturn:
    raise InputError("The format tree is only written.")


FORMATS = {
    format.name: format
    for format in (
        Format("conllu", (".conllu",), conllu.read, conllu.write),
        Format("conllx", (".conllx", ".conll", ".conll06"), conllx.read, conllx.write),
        Format("conll2009", (".conll2009", ".conll09"), conll2009.read, conll2009.write),
        Format("vertical", (".vrt", ".vert"), vertical.read, vertical.write, single_tag=True),
        Format("columns", (".tsv", ".tab", ".tt"), columns.read, columns.write, single_tag=True),
        Format("iob", (".iob2", ".iob", ".bio", ".biluo"), iob.read, iob.write),
        _inline("slash", (".pos", ".slash"), "/"),
        _inline("underscore", (".underscore",), "_"),
        Format("text", (".txt",), text.read, text.write, raw=True),
        Format("lines", (".txt",), text.read_one_a_line, text.write_one_a_line, raw=True),
        Format("csv", (".csv",), table.read, word_table.write, raw=True),
        Format("xml", (".xml",), markup.read, None, raw=True),
        Format("html", (".html", ".htm", ".xhtml"), html.read, drawing.write_html, raw=True),
        Format("tree", (".txt",), _read_tree, drawing.write_tree, raw=True),
        Format("jsonl", (".jsonl", ".ndjson"), jsonl.read, jsonl.write, holds_docs=True),
        Format("json", (".json",), jsonl.read_list, jsonl.write_list, holds_docs=True),
        Format("spacy", (".spacy",), docbin.read, None, holds_docs=True),
    )
}
# Until its first lines are seen, it may also be a table of texts.
_TSV = replace(FORMATS["columns"], read=tsv.read)
_BY_SUFFIX = {s: format for format in reversed(FORMATS.values()) for s in format.suffixes}
_BY_SUFFIX[".tsv"] = _TSV
# In a folder these are as often something else, such as a treebank's stats.xml.
_ONLY_WHEN_NAMED = {".csv", ".json", ".ndjson", ".xml"}
_NOT_PROSE = {
    f".{suffix}": advice
    for advice, suffixes in {
        "Save its text as .txt.": "pdf doc docx odt rtf pages epub mobi ppt pptx odp ps ipynb",
        "Save it as .csv.": "xls xlsx xlsm xlsb ods numbers parquet feather arrow orc avro db "
        "sqlite sqlite3 h5 hdf5 sav dta rds rdata pkl pickle",
        "Unpack it.": "zip tar tgz 7z rar",
        "To read it as text with markup, give --from xml.": "sgml sgm tei",
        "It holds no text.": "png jpg jpeg gif tif tiff bmp webp svg mp3 mp4 wav flac ogg mov "
        "exe so dll bin npy npz pt onnx safetensors",
    }.items()
    for suffix in suffixes.split()
}
# A format can also be named by one of its suffixes.
_BY_NAME = {**{suffix[1:]: format for suffix, format in _BY_SUFFIX.items()}, **FORMATS}


def named(name: str) -> Format:
    if format := _BY_NAME.get(_plain_name(name)):
        return format
    raise InputError(f"Unknown format '{name}'. The formats are {', '.join(FORMATS)}.")


def _plain_name(name: str) -> str:
    return name.lower().replace("-", "").lstrip(".")


def split_argument(argument: str | Path, name: str | None = None) -> tuple[Path, Format | None]:
    """The path of a `[FORMAT:]PATH` argument, and the format that it or else `name` gives."""
    prefix, colon, rest = str(argument).partition(":")
    # One letter is a Windows drive.
    if colon and len(prefix) > 1 and prefix.replace("-", "").isalnum():
        # A misspelt format is a mistake, and any other prefix a part of the name: run-10:30.conllu
        meant = rest == "-" or get_close_matches(_plain_name(prefix), _BY_NAME, cutoff=0.85)
        if meant and not Path(argument).exists():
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
    argument: str | Path, name: str | None, default: str | None, options: Options
) -> list[tuple[Path, Format]]:
    """A file, or a folder's files that are named like corpora."""
    path, format = split_argument(argument, name)
    if path != STANDARD_STREAM and not path.exists():
        prefix, colon, rest = str(argument).partition(":")
        if colon and not format and len(prefix) > 1 and Path(rest).exists():
            named(prefix)
        raise InputError(f"No such file or folder: {path}")
    if path == STANDARD_STREAM or not path.is_dir():
        if not format and (advice := _NOT_PROSE.get(plain_suffix(path))):
            raise InputError(f"{path}: a {plain_suffix(path)} file isn't plain text. {advice}")
        if not format and options.text_column and plain_suffix(path) not in _BY_SUFFIX:
            raise InputError(f"Give the format of {source_name(path)}: --from csv, jsonl or json.")
        return [(path, _by_content(path, format or format_of(path, default), options))]
    paths = visible_files(path)
    if files := among(paths, format, default, options):
        return files
    suffix = next((s for s in map(plain_suffix, paths) if s in _ONLY_WHEN_NAMED), None)
    advice = f" To read its {suffix} files, write {suffix[1:]}:{path}." if suffix else ""
    raise InputError(f"The folder {path} has no corpus files.{advice}")


def among(
    paths: list[Path], format: Format | None, default: str | None, options: Options
) -> list[tuple[Path, Format]]:
    """The corpus files of a folder. Given a format, the ones named like it or, if none is, all."""
    if format:
        chosen = [path for path in paths if plain_suffix(path) in format.suffixes]
        chosen = chosen or [path for path in paths if plain_suffix(path) not in _NOT_PROSE]
        return [(path, _by_content(path, format, options)) for path in chosen]
    known = [
        (path, _by_content(path, _BY_SUFFIX[suffix], options))
        for path in paths
        if (suffix := plain_suffix(path)) in _BY_SUFFIX and suffix not in _ONLY_WHEN_NAMED
    ]
    # Unless text is expected, it is a treebank's LICENSE.txt or the like.
    corpora = [(path, own) for path, own in known if not own.raw]
    return known if default == "text" else corpora or known


def _by_content(path: Path, format: Format, options: Options) -> Format:
    if not (format is _TSV or plain_suffix(path) == ".conll") or is_stream(path):
        return format
    first: list[Line] = []
    # A fault is reported when the file is read.
    with suppress(InputError):
        first.extend(islice(read_lines(path, options.encoding), table.FIRST_LINES))
    if format is not _TSV:
        is_iob = format.name == "conllx" and iob.is_conll_2003(first)
        return FORMATS["iob"] if is_iob else format
    return FORMATS["csv"] if tsv.holds_texts(first, options) else format
