"""One word a line with its entity tag, as in CoNLL-2003 and Universal NER."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ..errors import error_at
from .columns import WORD_NAMES, RowSplitter, is_full
from .entities import ENTITY_TAG, as_iob2, set_entity_tags
from .files import Line, Source, read_lines, source_name
from .options import Options
from .sentence import BLANK, ENTS, NO_SPACE, Sentence, Word

# The columns are told from so many lines.
_FIRST_LINES = 500
_UNKNOWN = ("-", BLANK)
_NEW_DOCUMENT = "-DOCSTART-"
_METADATA = re.compile(r"# ?[\w:-]+( id)? =")
# CoNLL-2003 has a column of chunks, with these among them, before that of the entities.
_CHUNK = re.compile(r"[BI]-N[PC]")


def _is_tag(cell: str) -> bool:
    return cell == "O" or ENTITY_TAG.fullmatch(cell) is not None


def _cells(line: str) -> list[str]:
    return [cell.strip(' "') for cell in line.split("\t" if "\t" in line.strip() else None)]


def _is_comment(line: str) -> bool:
    """A word can start with # too."""
    if not line.startswith("#"):
        return False
    cells = _cells(line.strip())
    tags = cells[1:] if "\t" in line else cells[-1:]
    return bool(_METADATA.match(line)) or not (any(map(_is_tag, tags)) or cells[-1] in _UNKNOWN)


def _without_header(first: Sequence[Line]) -> Sequence[Line]:
    names = _cells(first[0][1]) if first else []
    names_words = len(names) > 1 and WORD_NAMES.intersection(map(str.lower, names))
    is_row = any(_is_tag(name) or name in _UNKNOWN for name in names)
    return first[1:] if names_words and not is_row and _is_row(first[0][1]) else first


def _is_row(line: str) -> bool:
    return bool(line.strip()) and not (_is_comment(line) or line.startswith(_NEW_DOCUMENT))


def find_columns(first: Sequence[Line]) -> tuple[int, int | None]:
    """The word's index, and the entity tag's column from 1: of nested entities, the outer."""
    rows, word = [_cells(line) for _, line in first if _is_row(line)], 0
    # Sentences and words may be numbered.
    while rows and all(len(cells) > word + 2 and cells[word].isdigit() for cells in rows):
        word += 1
    for index in range(word + 1, max(map(len, rows), default=0)):
        cells = [cell for row in rows for cell in row[index : index + 1]]
        known = [cell for cell in cells if cell not in _UNKNOWN]
        if 2 * sum(map(_is_tag, known)) > len(known) and not any(map(_CHUNK.fullmatch, known)):
            return word, index + 1
    return word, None


def is_conll_2003(first: Sequence[Line]) -> bool:
    """Such files are named .conll too, like treebanks, which have ten columns."""
    is_narrow = all(len(line.split()) < 10 for _, line in first if _is_row(line))
    return is_narrow and find_columns(first)[1] is not None


def read(path: Source, options: Options) -> Iterator[Sentence]:
    source, numbered = source_name(path), read_lines(path, options.encoding)
    first = _without_header(list(islice(numbered, _FIRST_LINES)))
    word, column = find_columns(first)
    column = options.tag_column or column
    split = RowSplitter(source, word=word)
    sentence = Sentence([], source=source)
    tags: list[str] = []
    lines: list[int] = []
    for number, line in chain(first, numbered, [(0, "")]):
        # Within a sentence, a hashtag whose tag is faulty must not pass for a comment.
        is_hashtag = bool(tags) and line.startswith("#") and line[1:2].isalnum()
        if is_row := _is_row(line) or is_hashtag:
            cells = split(number, line)
            if column is None:
                raise error_at(source, number, "no column has entity tags, such as O and B-ORG.")
            tags.append(tag := split.tag(number, cells, column))
            if not (_is_tag(tag) or tag in _UNKNOWN):
                raise error_at(source, number, f"'{tag}' is no entity tag, such as O or B-ORG.")
            sentence.words.append(Word(cells[word]))
            lines.append(number)
            if not (is_full(sentence.words) and tag[0] not in "BIM"):
                continue
            sentence.segmented = False
        if sentence.words:
            sentence.lines = lines
            _take_spacing_from_text(sentence)
            set_entity_tags(sentence, tags)
            yield sentence
            sentence, tags, lines = Sentence([], segmented=not is_row, source=source), [], []
        if line.startswith(_NEW_DOCUMENT):
            sentence.comments.append("# newdoc")
        elif not is_row and line.strip():
            sentence.comments.append(line)


def _take_spacing_from_text(sentence: Sentence) -> None:
    """A text that the words don't spell is dropped."""
    text, end = sentence.comment("text") or "", 0
    if "".join(text.split()) != "".join("".join(w.form.split()) for w in sentence.words):
        sentence.comments = [c for c in sentence.comments if not re.match(r"# ?text =", c)]
        return
    offsets = [at for at, character in enumerate(text) if not character.isspace()]
    for word in sentence.words[:-1]:
        end += len("".join(word.form.split()))
        if 0 < end < len(offsets) and offsets[end] == offsets[end - 1] + 1:
            word.misc = NO_SPACE


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    for sentence in sentences:
        tags = as_iob2(word.get(ENTS) for word in sentence.words)
        for word, tag in zip(sentence.words, tags, strict=True):
            yield f"{word.form}\t{'-' if tag == BLANK else tag}\n"
        yield "\n"
