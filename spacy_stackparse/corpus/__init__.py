"""Corpus files: one module a format. `read_docs` and `write_docs` are the public part."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from .options import Options
from .streams import Corpus, output_file, write

__all__ = ["read_docs", "write_docs"]


def read_docs(
    corpus: str | Path,
    vocab: Vocab | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    tag_column: int | None = None,
    tagset: str | None = None,
    lang: str | None = None,
    text_column: str | None = None,
) -> Iterator[Doc]:
    """The annotated Docs of a file or folder, a few sentences each."""
    options = Options(encoding, tag_column, tagset, lang, text_column=text_column)
    return Corpus(corpus, format, options).docs(vocab)


def write_docs(
    docs: Iterable[Doc],
    path: str | Path,
    *,
    format: str | None = None,
    columns: Sequence[str] | None = None,
) -> None:
    """Write Docs in the format of the file's suffix, or in `format`. The file appears whole.

    `columns` chooses what vertical and columns output has.
    """
    write(docs, *output_file(path, format), Options(columns=columns))
