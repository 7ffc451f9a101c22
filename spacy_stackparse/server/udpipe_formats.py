"""The formats of UDPipe's manual, and its way of keeping a text's spaces in MISC."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from spacy.tokens import Doc

from ..corpus import conllu
from ..corpus.docs import doc_to_sentences
from ..corpus.files import Excerpt
from ..corpus.options import Options
from ..corpus.sentence import BLANK, NO_SPACE, Multiword, Sentence, Word
from ..corpus.text import Markup, Text
from ..doc.multiwords import original_span
from ..doc.words import word_tokens

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
_UNESCAPED = {escape: char for char, escape in _ESCAPES.items()}
_LINE = re.compile(r"[^\s\ufeff][^\r\n]*")
_PARAGRAPH = re.compile(rf"{_LINE.pattern}(?:(?:\r\n?|\n)[^\S\r\n]*\S[^\r\n]*)*")


def read_conllu(data: str, source: str = "data", first_line: int = 1) -> Iterator[Sentence]:
    return conllu.read(Excerpt(source, first_line, data.encode()), Options())


def write_conllu(sentences: Iterable[Sentence]) -> str:
    return "".join(conllu.write(sentences, Options()))


def _read_horizontal(data: str) -> Iterator[Sentence]:
    for line in _LINE.findall(data):
        yield Sentence([Word(form.replace("\xa0", " ")) for form in re.findall(r"[^ \t]+", line)])


def _read_vertical(data: str) -> Iterator[Sentence]:
    for block in _PARAGRAPH.findall(data):
        yield Sentence([Word(line.partition("\t")[0].strip()) for line in _LINE.findall(block)])


def _write_horizontal(sentences: Iterable[Sentence]) -> str:
    lines = (" ".join(word.form.replace(" ", "\xa0") for word in s.words) for s in sentences)
    return "".join(line + "\n" for line in lines)


def _write_vertical(sentences: Iterable[Sentence]) -> str:
    return "".join("".join(word.form + "\n" for word in s.words) + "\n" for s in sentences)


def _write_plaintext(sentences: Iterable[Sentence]) -> str:
    unescaped = partial(re.sub, r"\\.", lambda found: _UNESCAPED.get(found[0], found[0]))
    pieces = []
    for token, *_ in (token for sentence in sentences for token in _tokens(sentence)):
        cell = Word(token.form, misc=token.misc)
        misc, usual = cell.misc_values(), " " * (cell.spacing() == BLANK)
        pieces += [
            unescaped(misc.get("SpacesBefore", "")),
            unescaped(misc.get("SpacesInToken", "")) or token.form,
            unescaped(misc.get("SpacesAfter", usual)),
        ]
    return "".join(pieces)


READERS = {"conllu": read_conllu, "horizontal": _read_horizontal, "vertical": _read_vertical}
WRITERS = {
    "conllu": write_conllu,
    "horizontal": _write_horizontal,
    "vertical": _write_vertical,
    "plaintext": _write_plaintext,
}


class RawText:
    """A text as the paragraphs or lines to analyse, which remembers where they stood."""

    def __init__(self, data: str, presegmented: bool = False) -> None:
        self._data, self._offsets = data, []
        self.items: list[Text] = []
        for paragraph in _PARAGRAPH.finditer(data):
            for piece in _LINE.finditer(data, *paragraph.span()) if presegmented else [paragraph]:
                comments = ["# newpar"] * (piece.start() == paragraph.start())
                markup = Markup(comments=comments, is_sentence=True) if presegmented else None
                self.items.append(Text(piece[0].rstrip(), "data", 0, markup=markup))
                self._offsets.append(piece.start())

    def sentences(self, docs: Sequence[Doc], ranges: bool) -> list[Sentence]:
        sentences, tokens, bounds = [], [], []
        for doc, offset in zip(docs, self._offsets, strict=True):
            spans = map(original_span, word_tokens(doc))
            for sentence in doc_to_sentences(doc):
                sentences.append(sentence)
                own = [next(spans) for _ in sentence.words]
                for token, start, end in _tokens(sentence):
                    tokens.append(token)
                    bounds += [offset + own[start][0], offset + own[end - 1][1]]
                for word in sentence.words:
                    word.misc = BLANK
        bounds.append(len(self._data))
        for i, token in enumerate(tokens):
            start, end, following = bounds[2 * i : 2 * i + 3]
            before, after = "" if i else self._data[:start], self._data[end:following]
            misc = [] if after else [NO_SPACE]
            for key, spaces, usual in ("Before", before, ""), ("After", after, " "):
                if spaces not in ("", usual):
                    misc.append(f"Spaces{key}={spaces.translate(str.maketrans(_ESCAPES))}")
            token.misc = "|".join(misc + [f"TokenRange={start}:{end}"] * ranges) or BLANK
        if sentences:
            sentences[0].comments.insert(0, "# newdoc")
        return sentences


def _tokens(sentence: Sentence) -> Iterator[tuple[Word | Multiword, int, int]]:
    """The written tokens, each with its range of words."""
    multiwords = {multiword.start: multiword for multiword in sentence.multiwords}
    for start, end, *_ in sentence.tokens():
        yield multiwords.get(start) or sentence.words[start], start, end
