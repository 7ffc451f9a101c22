"""Any corpus as a stream of sentences or of Docs, and back."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from . import docbin
from .blanks import blank
from .docs import doc_to_sentences, drop_extra_tags, sentences_to_doc
from .entities import drop_entities
from .files import source_name, write_bytes
from .formats import Format, among, format_of, input_files, split_argument, visible_files
from .options import Options
from .origin import keep_origin, to_input
from .sentence import Sentence, passages
from .tagsets import assign_tagset
from .text import Text


@dataclass
class Corpus:
    """A file or a folder, given as `PATH` or `FORMAT:PATH`. It can be read many times."""

    argument: str | Path
    format: str | None = None
    options: Options = field(default_factory=Options)
    # For a file whose name tells nothing.
    default_format: str | None = None

    @cached_property
    def files(self) -> list[tuple[Path, Format]]:
        return input_files(self.argument, self.format, self.default_format, self.options)

    def would_read(self, path: Path) -> bool:
        """Whether a new file would become one of its files."""
        folder, format = split_argument(self.argument, self.format)
        if not (folder.is_dir() and path.resolve().is_relative_to(folder.resolve())):
            return False
        inside = path.resolve().relative_to(folder.resolve())
        if any(part.startswith(".") for part in inside.parts):
            return False
        paths = [*visible_files(folder), folder / inside]
        return folder / inside in dict(among(paths, format, self.default_format, self.options))

    def items(self, vocab: Vocab) -> Iterator[tuple[str, Format, Iterator[Sentence | Doc | Text]]]:
        """For each file: its name, its format and whatever units that format has."""
        return ((source_name(p), format, self._read(p, format, vocab)) for p, format in self.files)

    def sentences(self) -> Iterator[Sentence]:
        """Words that the file leaves unsegmented are split at punctuation."""
        for path, format in self.files:
            for item in self._read(path, format):
                if not isinstance(item, Sentence):
                    found = doc_to_sentences(self._as_doc(item))
                    found = [replace(sentence, source=source_name(path)) for sentence in found]
                else:
                    found = [item] if item.segmented else item.split_at_punctuation()
                for sentence in found:
                    assign_tagset(sentence, format, self.options)
                    yield sentence

    def docs(self, vocab: Vocab | None = None) -> Iterator[Doc]:
        vocab = self._vocab if vocab is None else vocab
        for path, format in self.files:
            if format.holds_docs or format.raw:
                yield from (self._as_doc(item, vocab) for item in self._read(path, format, vocab))
            else:
                for passage in passages(self.only(path, format).sentences()):
                    yield sentences_to_doc(vocab, passage)

    def refuse_raw_text(self) -> None:
        for path, format in self.files:
            if format.raw:
                raise InputError(f"{path} is raw text. If it is tagged, write FORMAT:{path}.")

    def only(self, path: Path, format: Format) -> "Corpus":
        """One of its files, as a corpus."""
        single = replace(self)
        single.files = [(path, format)]
        return single

    def _read(self, path: Path, format: Format, vocab: Vocab | None = None) -> Iterator[Any]:
        if not format.holds_docs:
            return format.read(path, self.options)
        return format.read(path, self.options, self._vocab if vocab is None else vocab)

    @cached_property
    def _vocab(self) -> Vocab:
        return blank(self.options.lang or "xx").vocab

    @cached_property
    def _rules(self) -> Language:
        nlp = blank(self.options.lang or "xx", self._vocab, own_tokenizer=True)
        nlp.add_pipe("sentencizer")
        return nlp

    def _as_doc(self, item: Doc | Text, vocab: Vocab | None = None) -> Doc:
        if isinstance(item, Doc):
            return item
        if self.options.lang is None:
            raise InputError(
                f"{item.source} is raw text. To split it into words, give --lang; "
                "if it is tagged, name its format as FORMAT:PATH."
            )
        doc = self._rules(to_input(self._rules, item))
        keep_origin(doc, item)
        if vocab is None or vocab is doc.vocab:
            return doc
        return Doc(vocab).from_bytes(doc.to_bytes())


def output_file(
    argument: str | Path, name: str | None = None, default: str | None = None
) -> tuple[Path, Format]:
    refuse_folder(argument)
    path, format = split_argument(argument, name)
    return path, writable(format or format_of(path, default))


def refuse_folder(argument: str | Path) -> None:
    """A path would lose its final slash, and become a file."""
    if str(argument).endswith(("/", os.sep)):
        raise InputError(f"{argument} names a folder. Name the file to write.")


def writable(format: Format) -> Format:
    if format.write is None and not format.holds_docs:
        raise InputError(f"The format {format.name} is only read. To keep markup, write vertical.")
    return format


def write(items: Iterable[Sentence | Doc], path: Path, format: Format, options: Options) -> None:
    """Write sentences and Docs as UTF-8. The file appears only once it is whole."""
    with write_bytes(path) as stream:
        stream.writelines(render(items, format, options))


def render(items: Iterable[Sentence | Doc], format: Format, options: Options) -> Iterator[bytes]:
    if not options.extra_tags:
        items = map(_without_extra_tags, items)
    if format.write is None:
        yield docbin.to_bytes(_as_docs(items, options))
    elif format.holds_docs:
        yield from map(str.encode, format.write(_as_docs(items, options), options))
    else:
        yield from map(str.encode, format.write(as_sentences(items, options.confidence), options))


def _without_extra_tags(item: Sentence | Doc) -> Sentence | Doc:
    if isinstance(item, Doc):
        drop_extra_tags(item)
    else:
        drop_entities(item)
        for word in item.words:
            word.drop_misc("Tag[")
    return item


def as_sentences(items: Iterable[Sentence | Doc], confidence: bool = False) -> Iterator[Sentence]:
    for item in items:
        yield from doc_to_sentences(item, confidence) if isinstance(item, Doc) else [item]


def _as_docs(items: Iterable[Sentence | Doc], options: Options) -> Iterator[Doc]:
    vocab = blank(options.lang or "xx").vocab
    for is_doc, run in groupby(items, lambda item: isinstance(item, Doc)):
        if is_doc:
            yield from cast(Iterator[Doc], run)
        else:
            for passage in passages(cast(Iterator[Sentence], run)):
                yield sentences_to_doc(vocab, passage)
