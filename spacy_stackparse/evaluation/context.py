"""Parsing a corpus so that each sentence knows where it stood."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from unicodedata import normalize

from spacy.language import Language
from spacy.tokens import Doc

from ..batch.in_process import Item, annotate
from ..corpus.docs import SOURCE, doc_to_sentences
from ..corpus.sentence import Sentence
from ..corpus.streams import Corpus
from ..corpus.text import Text

_LONGEST_NEIGHBOUR = 300

_Progress = Callable[[Iterator[Sentence | Doc]], Iterator[Sentence | Doc]]


@dataclass(slots=True)
class Located:
    sentence: Sentence
    number: int  # counted from 1 through the corpus
    source: str
    line: int  # 0 if the format has none
    # The comments that open its document: the id and the other keys or columns.
    document: dict[str, str] = field(default_factory=dict)
    previous: str = ""
    next: str = ""

    def comments(self) -> dict[str, str]:
        name = self.document.get("newdoc id")
        place = [self.source, self.line and f"line {self.line}", name and f"document {name}"]
        found = {key: value for key, value in self.document.items() if key.startswith("meta::")}
        return found | {
            "source": ", ".join(part for part in place if part),
            "previous": _cut(self.previous[::-1])[::-1],
            "next": _cut(self.next),
        }


def parse_in_context(
    nlp: Language, corpus: Corpus, progress: _Progress = iter
) -> Iterator[Located]:
    """With confidences. A sentence's neighbours are those of the same file and document."""
    last: Located | None = None
    for number, (sentence, source, line, opens) in enumerate(_parsed(nlp, corpus, progress), 1):
        located = Located(sentence, number, source, line)
        if last and last.source == source and not (opens or sentence.opens("doc")):
            located.document = last.document
            located.previous, last.next = last.sentence.text(), sentence.text()
        else:
            located.document = dict(sentence.metadata())
        if last:
            yield last
        last = located
    if last:
        yield last


def _parsed(
    nlp: Language, corpus: Corpus, progress: _Progress
) -> Iterator[tuple[Sentence, str, int, bool]]:
    """Each sentence with its file, its line, and whether it is the first of a record."""
    # What became of these is a Doc, which doesn't know its file.
    waiting: deque[tuple[Text | Doc, str, str]] = deque()

    def items() -> Iterator[Item]:
        for source, format, found in corpus.items(nlp.vocab):
            for item in found:
                if isinstance(item, Doc) and SOURCE in item.user_data:
                    for sentence in doc_to_sentences(item):
                        sentence.source = source
                        yield sentence
                    continue
                if not isinstance(item, Sentence):
                    waiting.append((item, source, format.name))
                yield item

    for result in progress(annotate(nlp, items(), nfc=True, confidence=True)):
        if isinstance(result, Sentence):
            yield result, result.source, next(iter(result.lines), 0), False
            continue
        item, source, format = waiting.popleft()
        sentences = doc_to_sentences(result, confidence=True)
        first = item.line if isinstance(item, Text) else 0
        breaks = _lines_before(sentences, item.text if format == "text" else "")
        is_record = format not in ("text", "lines", "xml")
        for i, (sentence, extra) in enumerate(zip(sentences, breaks, strict=True)):
            yield sentence, source, first + extra, is_record and i == 0


def _lines_before(sentences: Iterable[Sentence], text: str) -> Iterator[int]:
    ends = list(accumulate(map(_visible, normalize("NFC", text).split("\n")[:-1])))
    at = 0
    for sentence in sentences:
        yield bisect_right(ends, at)
        at += _visible(sentence.text()) if ends else 0


def _visible(text: str) -> int:
    return sum(map(len, text.split()))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_NEIGHBOUR else text[:_LONGEST_NEIGHBOUR] + "…"
