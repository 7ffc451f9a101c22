"""`stackparse convert`"""

from typing import Annotated

import typer

from ..corpus.options import Options
from ..corpus.outputs import check_output
from ..corpus.streams import Corpus, output_file, write
from .common import (
    Columns,
    Encoding,
    ExtraTags,
    From,
    TagColumn,
    Tagset,
    TextColumn,
    To,
    chosen_columns,
    notice_skipped_files,
    with_progress,
)


def convert(
    source: Annotated[str, typer.Argument(metavar="IN", help="A file or folder, or FORMAT:PATH.")],
    target: Annotated[str, typer.Argument(metavar="OUT", help="A file, or - for standard output.")],
    from_: From = None,
    to: To = None,
    lang: Annotated[
        str | None, typer.Option(help="The language whose rules split raw text.")
    ] = None,
    tag_column: TagColumn = None,
    tagset: Tagset = None,
    columns: Columns = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    extra_tags: ExtraTags = True,
) -> None:
    """Convert a corpus to another format. The file names give the formats."""
    corpus = Corpus(
        source, from_, Options(encoding, tag_column, tagset, lang, text_column=text_column)
    )
    notice_skipped_files(corpus)
    path, format = output_file(target, to)
    check_output(path, [corpus])
    chosen = chosen_columns(columns, [tagset] if tagset else [])
    if chosen is None and tagset and format.single_tag and format.name != "vertical":
        chosen = [tagset]
    items = corpus.docs() if format.holds_docs else corpus.sentences()
    write(
        with_progress(items),
        path,
        format,
        Options(lang=lang, columns=chosen, extra_tags=extra_tags),
    )
