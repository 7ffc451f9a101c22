"""`stackparse parse`"""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.language import Language
from spacy.tokens import Doc

from ..batch.in_process import Item, annotate, default_columns, extra_tagsets
from ..batch.languages import noticing_other_language, with_languages
from ..batch.pipeline_choice import PipelineChoice
from ..batch.pool import in_processes
from ..corpus.files import plain_suffix
from ..corpus.formats import FORMATS, Format, format_of, split_argument
from ..corpus.options import Options
from ..corpus.outputs import check_output
from ..corpus.sentence import Sentence
from ..corpus.streams import Corpus, as_sentences, refuse_folder, writable, write
from ..errors import InputError
from ..languages import ANY
from . import common
from .common import check_options_fit, chosen_columns, notice, with_progress

_LIKE_A_PATH = re.compile(r"^-$|\.\w+$|^\S*[/\\]|^[\w-]+:\S")


def parse(
    # A parameter named `context` would let unknown options through.
    call: typer.Context,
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
    text_column: common.TextColumn = None,
    lang_column: Annotated[
        str | None,
        typer.Option(help="The column or key with each text's language. The model is then xx."),
    ] = None,
    columns: common.Columns = None,
    confidence: common.Confidence = False,
    enhanced: common.Enhanced = False,
    extra_tags: common.ExtraTags = True,
    keep_annotations: Annotated[
        bool, typer.Option("--keep-annotations", help="Keep the tags, heads and labels given.")
    ] = False,
    encoding: common.Encoding = "utf-8",
    n_process: Annotated[int, typer.Option(min=1, help="The number of processes.")] = 1,
    threads: common.Threads = 1,
    batch_size: Annotated[int | None, typer.Option(min=1, help="Paragraphs in a batch.")] = None,
) -> None:
    """Tag and parse text, or the words of a corpus. Writes CoNLL-U unless told otherwise."""
    _refuse_a_text(files or [])
    sources: Sequence[str | Path] = files or [Path("-")]
    reading = Options(encoding, text_column=text_column)
    corpora = [Corpus(source, from_, reading, "text") for source in sources]
    for corpus in corpora:
        common.notice_skipped_files(corpus)
    path, format = _output(output, to)
    # Its pictures show what is doubtful.
    confidence = confidence or format.name == "html"
    if lang_column and getattr(call.get_parameter_source("model"), "name", "") == "DEFAULT":
        model = ANY
    choice = PipelineChoice(model, keep_annotations, enhanced, threads)
    nlp = choice.load()
    check_output(path, corpora, common.model_files(nlp))
    chosen = chosen_columns(columns, extra_tagsets(nlp) * extra_tags)
    chosen = chosen or default_columns(nlp, format.name, extra_tags)
    check_options_fit(format.name, chosen, confidence, enhanced)
    work = partial(
        _analyse,
        as_docs=format.holds_docs,
        batch_size=batch_size,
        nfc=format.name == "conllu",
        keep_annotations=keep_annotations,
        confidence=confidence,
    )
    read = (item for corpus in corpora for *_, found in corpus.items(nlp.vocab) for item in found)
    if lang_column:
        items = with_languages(nlp, read, lang_column)
    else:
        items = noticing_other_language(nlp, read)
    options = Options(lang=nlp.lang, columns=chosen, confidence=confidence, extra_tags=extra_tags)
    with (
        in_processes(nlp, choice, work, items, n_process, batch_size or nlp.batch_size)
        if n_process > 1
        else nullcontext(work(nlp, items))
    ) as results:
        write(with_progress(results), path, format, options)


def _refuse_a_text(files: list[str]) -> None:
    """What has a suffix, a folder or a format is taken for a file's name."""
    if files and not any(os.path.exists(f) or _LIKE_A_PATH.search(f) for f in files):
        text = " ".join(files)
        quoted = shlex.quote(text if len(text) <= 100 and text.isprintable() else "A text.")
        raise InputError(
            f"No such file or folder: {files[0][:100]}\n"
            f"To parse a text, pipe it in: echo {quoted} | stackparse parse"
        )


def _analyse(
    nlp: Language, items: Iterable[Item], as_docs: bool, confidence: bool, **settings: Any
) -> Iterator[Sentence | Doc]:
    """All that workers can do before the one process that writes."""
    results = annotate(nlp, items, confidence=confidence, **settings)
    return results if as_docs else as_sentences(results, confidence)


def _output(argument: str, to: str | None) -> tuple[Path, Format]:
    refuse_folder(argument)
    path, named = split_argument(argument, to)
    format = named or format_of(path, "conllu")
    # Raw text would hold nothing of the analysis.
    no_analysis = format.name in ("text", "xml") or plain_suffix(path) not in format.suffixes
    if not named and path.suffix and no_analysis:
        notice(f"{path} gets CoNLL-U. For another format, give --to.")
        return path, FORMATS["conllu"]
    return path, writable(format)
