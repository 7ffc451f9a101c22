"""CoNLL-U, with every line kept.

The `conllu` library reports no line numbers and drops some comments, so it only checks this
reader in the tests.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ..errors import error_at
from .entities import noticing_entities
from .files import Source, read_blocks, source_name
from .options import Options
from .sentence import Multiword, Sentence, Word, parse_head

_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_NUMBER = re.compile(r"[1-9][0-9]{0,17}")
_EMPTY_NODE = re.compile(r"([0-9]{1,9})\.[0-9]+")


def read(path: Source, options: Options) -> Iterator[Sentence]:
    return noticing_entities(_sentences(path, options))


def _sentences(path: Source, options: Options) -> Iterator[Sentence]:
    source = source_name(path)
    comments: list[str] = []
    for block in read_blocks(path, options.encoding):
        sentence = _parse(block, source, comments)
        # Comments that a blank line parts from their words stay with those words.
        comments = [] if sentence.words else sentence.comments
        if sentence.words:
            yield sentence


def split_row(line: str, count: int, source: str, number: int) -> list[str]:
    cells = line.rstrip("\t ").split("\t")
    if " " in line:
        cells = [cell.strip(" ") or cell for cell in cells]
    if len(cells) != count:
        cause = f"expected {count} columns separated by tabs, found {len(cells)}."
        raise error_at(source, number, cause)
    if "" in cells:
        raise error_at(source, number, f"column {cells.index('') + 1} is empty. Write _ there.")
    return cells


def check_id(cell: str, expected: int, source: str, number: int) -> None:
    if cell != str(expected):
        hint = " Is a blank line missing before it?" if cell == "1" else ""
        raise error_at(source, number, f"expected word number {expected}, found '{cell}'.{hint}")


def _parse(block: list[tuple[int, str]], source: str, comments: list[str]) -> Sentence:
    lines: list[int] = []
    sentence = Sentence([], comments, from_conllu=True, source=source, lines=lines)
    words, range_line = sentence.words, 0
    for number, line in block:
        if line[0] == "#":
            if words:
                cause = "a comment inside a sentence. Is a blank line missing before it?"
                raise error_at(source, number, cause)
            comments.append(line)
            continue
        cells = split_row(line, 10, source, number)
        if cells[0].isdigit():
            check_id(cells[0], len(words) + 1, source, number)
            head = parse_head(cells[6], source, number)
            words.append(Word(cells[1], cells[2], cells[3], cells[4], cells[5], head, *cells[7:]))
            lines.append(number)
        elif span := _RANGE.fullmatch(cells[0]):
            start, end = int(span[1]) - 1, int(span[2])
            overlaps = sentence.multiwords and sentence.multiwords[-1].end > start
            if start != len(words) or end <= start + 1 or overlaps:
                cause = (
                    f"the range {cells[0]} must stand just before its first word, cover two words "
                    "or more, and overlap no other."
                )
                raise error_at(source, number, cause)
            middle = "\t".join(cells[2:9])
            sentence.multiwords.append(Multiword(start, end, cells[1], cells[9], middle))
            range_line = number
        elif (node := _EMPTY_NODE.fullmatch(cells[0])) and int(node[1]) == len(words):
            sentence.empty_nodes.append((len(words), "\t".join(cells)))
        else:
            check_id(cells[0], len(words) + 1, source, number)
    if sentence.multiwords and sentence.multiwords[-1].end > len(words):
        raise error_at(source, range_line, "the range runs past the end of the sentence.")
    if sentence.empty_nodes and not words:
        raise error_at(source, block[-1][0], "the sentence has an empty node and no word.")
    sentence.check_heads()
    return sentence


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    """CoNLL-U is written as it was read. All else gets a text and a unique id, and is NFC."""
    names = _SentenceNames(options.id_prefix)
    for sentence in sentences:
        lines = list(sentence.comments)
        own = sentence.comment("sent_id")
        name = names.next(own)
        if not sentence.from_conllu:
            if own is None:
                lines.append(f"# sent_id = {name}")
            elif name != own:
                at = [key for key, _ in sentence.metadata()].index("sent_id")
                lines[at] = f"# sent_id = {name}"
            if sentence.comment("text") is None:
                lines.append(f"# text = {sentence.text()}")
        before: defaultdict[int, list[str]] = defaultdict(list)
        for at, line in sentence.empty_nodes:
            before[at].append(line)
        for token in sentence.multiwords:
            before[token.start].append(
                f"{token.start + 1}-{token.end}\t{token.form}\t{token.middle}\t{token.misc}"
            )
        for i, w in enumerate(sentence.words):
            lines += before.get(i, ())
            lines.append(
                f"{i + 1}\t{w.form}\t{w.lemma}\t{w.upos}\t{w.xpos}\t{w.feats}\t{w.get('head')}"
                f"\t{w.deprel}\t{w.deps}\t{w.misc}"
            )
        lines += before.get(len(sentence.words), ())
        text = "\n".join(lines) + "\n\n"
        yield text if sentence.from_conllu else normalize("NFC", text)


class _SentenceNames:
    """A sentence's own id or else its number, with a suffix if that is taken."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._taken: set[str] = set()
        # Whether each sentence is named by its number: a byte each, since most are.
        self._numbered = bytearray(1)

    def next(self, own: str | None) -> str:
        number = len(self._numbered)
        plain = f"{self._prefix}{number}"
        name = normalize("NFC", "_".join((own or "").split())) or plain
        if name.count("/") > 1:
            # UD keeps the slash for the language of a parallel sentence.
            name = name.replace("/", "_")
        while self._is_taken(name):
            name += f"-{number}"
        self._numbered.append(name == plain)
        if name != plain:
            self._taken.add(name)
        return name

    def _is_taken(self, name: str) -> bool:
        digits = name[len(self._prefix) :] if name.startswith(self._prefix) else ""
        number = int(digits) if _NUMBER.fullmatch(digits) else 0
        return name in self._taken or any(self._numbered[number : number + 1])
