"""One sentence a line, as `word/TAG` or `word_TAG`. The tag is what follows the last separator."""

import re
from collections.abc import Iterable, Iterator

from ..errors import InputError, error_at
from .files import Source, read_lines, source_name
from .options import Options
from .sentence import BLANK, Sentence, Word

# The People's Daily numbers its lines, and brackets compounds: [中央/n 电台/n]nt.
_LINE_ID = re.compile(r"([0-9]{8}-[0-9]{2}-[0-9]{3}-[0-9]{3})/m")
_COMPOUND_END = re.compile(r"(?<=[A-Za-z])\]/?[A-Za-z]+$")
_ITEM = re.compile(r"[^ \t]+")


def read(separator: str, path: Source, options: Options) -> Iterator[Sentence]:
    source = source_name(path)
    for number, line in read_lines(path, options.encoding):
        items, comments = _ITEM.findall(line), []
        if items and (line_id := _LINE_ID.fullmatch(items[0])):
            items, comments = items[1:], [f"# sent_id = {line_id[1]}"]
        words = []
        for item in _without_brackets(items, separator):
            form, _, tag = item.rpartition(separator)
            if not form:
                raise error_at(source, number, f"'{item}' is not of the form word{separator}TAG.")
            words.append(Word(form, xpos=tag or BLANK))
        if words:
            yield Sentence(words, comments, source=source, lines=[number] * len(words))


def _without_brackets(items: list[str], separator: str) -> list[str]:
    opened = []
    for i, item in enumerate(items):
        if item.startswith("[") and item.rfind(separator) > 1:
            opened.append(i)
        while opened and (end := _COMPOUND_END.search(items[i])):
            if separator not in items[i][: end.start()]:
                break
            items[i] = items[i][: end.start()]
            first = opened.pop()
            items[first] = items[first][1:]
    return items


def write(separator: str, sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    column, *others = options.columns or ["xpos"]
    if others:
        raise InputError(f"word{separator}TAG lines have room for one column.")
    for sentence in sentences:
        items = []
        for i, word in enumerate(sentence.words):
            tag = "" if word.get(column) == BLANK else word.get(column)
            if separator in tag or " " in word.form + tag:
                cause = (
                    f"'{word.form}' with the tag '{tag}' can't be written as word{separator}TAG."
                )
                raise sentence.error(i, cause)
            items.append(word.form + separator + tag)
        yield " ".join(items) + "\n"
