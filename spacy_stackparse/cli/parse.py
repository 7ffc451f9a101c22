"""`stackparse parse`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ..annotating import annotate, default_columns, extra_tagsets, keep_annotations_in
from ..corpus.files import plain_suffix
from ..corpus.formats import FORMATS, Format
from ..corpus.options import Options
from ..corpus.streams import Corpus, output_file, write
from ..loading import load_model
from . import common
from .common import check_confidence_fits, chosen_columns, notice, with_progress


def parse(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="Text or corpora. Without any, standard input."),
    ] = None,
    model: common.Model = "en",
    output: Annotated[
        str, typer.Option("--output", "-o", help="A file to write in place of standard output.")
    ] = "-",
    from_: common.From = None,
    to: common.To = None,
    columns: common.Columns = None,
    confidence: common.Confidence = False,
    keep_annotations: Annotated[
        bool, typer.Option("--keep-annotations", help="Keep the tags, heads and labels given.")
    ] = False,
    encoding: common.Encoding = "utf-8",
    n_process: Annotated[int, typer.Option(min=1, help="The number of processes.")] = 1,
    batch_size: Annotated[int | None, typer.Option(min=1, help="Paragraphs in a batch.")] = None,
) -> None:
    """Tag and parse text, or the words of a corpus. Writes CoNLL-U unless told otherwise."""
    sources: Sequence[str | Path] = files or [Path("-")]
    corpora = [Corpus(source, from_, Options(encoding), "text") for source in sources]
    # A missing file should stop the command before it writes anything.
    for corpus in corpora:
        _ = corpus.files
    path, format = _output(output, to)
    nlp = load_model(model)
    if keep_annotations:
        keep_annotations_in(nlp)
    chosen = chosen_columns(columns, extra_tagsets(nlp)) or default_columns(nlp, format.name)
    check_confidence_fits(confidence, format.name, chosen)
    results = annotate(
        nlp,
        (item for corpus in corpora for *_, items in corpus.items(nlp.vocab) for item in items),
        n_process=n_process,
        batch_size=batch_size,
        nfc=format.name == "conllu",
        keep_annotations=keep_annotations,
        confidence=confidence,
    )
    options = Options(lang=nlp.lang, columns=chosen, confidence=confidence)
    write(with_progress(results), path, format, options)


def _output(argument: str, to: str | None) -> tuple[Path, Format]:
    path, format = output_file(argument, to, default="conllu")
    by_suffix = not to and path == Path(argument) and bool(path.suffix)
    # Raw text would hold nothing of the analysis.
    if by_suffix and (format.name == "text" or plain_suffix(path) not in format.suffixes):
        notice(f"{path} gets CoNLL-U. For another format, give --to.")
        return path, FORMATS["conllu"]
    return path, format
