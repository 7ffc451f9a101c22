"""What the commands share: options, messages, progress and output."""

import json
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from spacy.cli._util import parse_config_overrides, show_validation_error
from spacy.language import DEFAULT_CONFIG_PATH, Language
from spacy.util import load_config
from thinc.api import Config
from tqdm import tqdm

from ..corpus.formats import FORMATS, split_argument, visible_files
from ..corpus.partial import cannot_write, check_writable, partial_path
from ..corpus.sentence import ENTS, FIELDS, Sentence
from ..corpus.streams import Corpus
from ..corpus.tagsets import standard_name
from ..errors import InputError
from .messages import notice as notice

if TYPE_CHECKING:
    from ..evaluation.report import Table

T = TypeVar("T")

_READ = ", ".join(name for name in FORMATS if name != "tree")
_WRITTEN = ", ".join(name for name in FORMATS if name != "xml")
_WITH_COLUMNS = ("vertical", "columns", "csv", "slash", "underscore")
MODEL_HELP = "en, en-spacy, de, en-trf, de-trf, a language such as fr, xx, a package or a folder."

Model = Annotated[str, typer.Option("--model", "-m", help=MODEL_HELP)]
ModelArgument = Annotated[str, typer.Argument(metavar="MODEL", help=MODEL_HELP)]
Gold = Annotated[str, typer.Argument(metavar="GOLD", help="A corpus: PATH or FORMAT:PATH.")]
From = Annotated[str | None, typer.Option("--from", help=f"The input's format: {_READ}.")]
To = Annotated[str | None, typer.Option("--to", help=f"The output's format: {_WRITTEN}.")]
Encoding = Annotated[str, typer.Option(help="The encoding of the input files.")]
TagColumn = Annotated[
    int | None, typer.Option(help="The column that holds the tag, counted from 1. By default 2.")
]
Tagset = Annotated[
    str | None,
    typer.Option(
        help="Whose tags the corpus has: upos, xpos or another tagset's name.",
        metavar="NAME",
        parser=standard_name,
    ),
]
SystemColumn = Annotated[
    int | None, typer.Option(min=2, help="As --tag-column, for a file of a system's output.")
]
Columns = Annotated[
    str | None,
    typer.Option(help="What vertical, columns, csv and word/TAG output gets, such as xpos,lemma."),
]
Confidence = Annotated[bool, typer.Option("--confidence", help="Write the confidences too.")]
Enhanced = Annotated[
    bool, typer.Option("--enhanced", help="Write UD's enhanced graph too: the DEPS column.")
]
ExtraTags = Annotated[bool, typer.Option(help="Write entities, and the tags of other tagsets.")]
TextColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column or JSON key of the texts. By default text."),
]
Threads = Annotated[int, typer.Option(min=1, help="The cores for a pipeline's transformer.")]
Raw = Annotated[bool, typer.Option("--raw", help="Give models the text, not the gold words.")]
IgnorePunct = Annotated[
    bool, typer.Option("--ignore-punct", help="Leave punctuation out of the attachment scores.")
]
Genre = Annotated[
    str | None,
    typer.Option(help="What gives the genre: an attribute's name, sent_id or file."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object in place of tables.")]


def read_config(path: Path, overrides: list[str]) -> Config:
    """`overrides` are the arguments that the command doesn't know."""
    if not path.is_file():
        raise InputError(f"No such file: {path}")
    for option in (argument.partition("=")[0] for argument in overrides):
        if option.startswith("--") and "." not in option:
            raise InputError(f"No such option: {option}. Config overrides are --section.name.")
    with show_validation_error(path):
        values = parse_config_overrides(overrides)
        config = load_config(path, overrides=values)
        _check_overrides(values, load_config(DEFAULT_CONFIG_PATH).merge(load_config(path)), config)
        return config


def _check_overrides(names: Iterable[str], original: Config, config: Config) -> None:
    """spaCy checks the arguments of functions, but ignores a slip in a section's own settings."""
    text = load_config(DEFAULT_CONFIG_PATH).merge(config).to_str(interpolate=False)
    for name in names:
        section, _, key = name.partition(".")
        if section in ("nlp", "training", "initialize") and "." not in key:
            known = list(original[section])
        elif section in ("paths", "system") and f"${{{section}}}" not in text:
            known = re.findall(rf"\${{{section}[.:](\w+)", text)
        else:
            continue
        if key not in known:
            hint = "".join(f" Is it --{section}.{k}?" for k in get_close_matches(key, known, 1))
            raise InputError(f"--{name} would change nothing: the config doesn't use it.{hint}")


def with_progress(items: Iterable[T]) -> Iterator[T]:
    """Counts the words of sentences and Docs, if standard error is a terminal."""
    with tqdm(unit=" words", unit_scale=True, disable=None, leave=False) as bar:
        for item in items:
            bar.update(len(item.words if isinstance(item, Sentence) else item))  # type: ignore[arg-type]
            yield item


def chosen_columns(text: str | None, tagsets: Iterable[str] = ()) -> list[str] | None:
    if text is None:
        return None
    known = [*FIELDS[1:], ENTS, *tagsets]
    aliases = {"tag": "xpos", "pos": "upos", "morph": "feats", "dep": "deprel"}
    columns = []
    for name in map(str.strip, text.split(",")):
        columns.append(name if name in known else aliases.get(name.lower(), name.lower()))
        if columns[-1] not in known:
            raise InputError(f"Unknown column '{name}'. Choose from {', '.join(known)}.")
    return columns


def check_options_fit(
    format: str, columns: Iterable[str] | None, confidence: bool, enhanced: bool
) -> None:
    has_place = format in ("conllu", "jsonl", "json", "spacy")
    for option, wanted, column, fits in (
        ("--confidence", confidence, "misc", has_place or format in ("csv", "tree", "html")),
        ("--enhanced", enhanced, "deps", has_place or (format == "csv" and not columns)),
    ):
        if wanted and not fits and not (column in (columns or ()) and format in _WITH_COLUMNS):
            raise InputError(
                f"The format {format} has no place for {option}. Write conllu, jsonl or spacy, "
                f"or vertical with {column} among its --columns."
            )


def notice_skipped_files(corpus: Corpus) -> None:
    folder, read = split_argument(corpus.argument)[0], dict(corpus.files)
    if folder.is_dir() and (skipped := [p for p in visible_files(folder) if p not in read]):
        notice(f"Skipping {len(skipped)} files for their suffixes, such as {skipped[0]}.")


def model_files(nlp: Language) -> list[Path]:
    return visible_files(nlp.path) if nlp.path else []


def print_tables(tables: Iterable["Table"]) -> None:
    for table in tables:
        rows = [table.header, *table.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        print(f"\n{table.title}")
        for first, *others in rows:
            cells = (cell.rjust(width) for cell, width in zip(others, widths[1:], strict=True))
            print("  ".join(["", first.ljust(widths[0]), *cells]).rstrip())


def print_json(value: Any) -> None:
    print(json.dumps(value))


def check_new_folder(folder: Path) -> None:
    """Call it before the work: it also proves that the folder can be written."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Remove it, or choose another name.")
    check_writable(folder)


def save_pipeline(nlp: Language, folder: Path) -> None:
    """The folder appears whole or not at all."""
    try:
        with partial_path(folder) as partial:
            nlp.to_disk(partial)
    except OSError as error:
        raise cannot_write(folder, error) from None
