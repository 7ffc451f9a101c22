"""Text whose sentence boundaries are known, as Docs of one paragraph or article each."""

import json
import random
import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from prepare_unlabelled import QUOTES, treebank, with_spacing
from sources import held_out, letters, members
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_stackparse.ml.spelling import normalise
from spacy_stackparse.tokenizer.usage import usage_of

OPENS, UNKNOWN, CONTINUES = 1, 0, -1
END = re.compile(r"""\w[)"']*[.!?](?P<closers>[)"'«»]*) $""")
MAYBE_END = re.compile(r"""[.!?:][)\]"'«»]* ?$""")
START = re.compile(r"""["'»«(]*(?P<word>\w*)""")
KLEXIKON_PARAGRAPHS = 9000


def from_sentences(nlp: Language, sentences: Iterable[str]) -> Doc:
    docs = [nlp.make_doc(normalise(" ".join(text.split()))) for text in sentences]
    starts = [OPENS if token.i == 0 else CONTINUES for doc in docs for token in doc]
    return _with_starts(Doc.from_docs(docs, attrs=["ORTH"], exclude=["user_data"]), starts)


def from_prose(nlp: Language, text: str) -> Doc:
    """In edited prose, no sentence ends without a mark. Doubtful marks are left unknown."""
    text = normalise(" ".join(text.replace("``", '"').replace("''", '"').split()))
    doc, openers = nlp.make_doc(text), usage_of(nlp.lang).openers
    text, starts = doc.text, [OPENS]
    for previous, token in pairwise(doc):
        before = text[max(0, token.idx - 8) : token.idx]
        word = START.match(text, token.idx)["word"]  # type: ignore[index]
        is_opener = word[:1].isupper() and word.lower() in openers
        if not MAYBE_END.search(before) or not (word[:1].isupper() or word[:1].isdigit()):
            starts.append(CONTINUES)
        elif len(previous) > 1 and previous.text[-2].isalnum():
            # An abbreviation, an initial or an ordinal.
            starts.append(OPENS if is_opener else CONTINUES)
        elif (end := END.search(before)) and (is_opener or not end["closers"] or "." in end[0]):
            starts.append(OPENS if word[0].isupper() else UNKNOWN)
        else:
            starts.append(UNKNOWN if previous.whitespace_ else CONTINUES)
    return _with_starts(doc, starts)


def _with_starts(doc: Doc, starts: list[int]) -> Doc:
    doc.user_data.clear()
    return doc.from_array([SENT_START], np.array(starts).astype(np.uint64))


def _spaced(sentences: Iterable[list[str]]) -> Iterator[str]:
    for forms in filter(None, sentences):
        text = with_spacing([QUOTES.get(form, form) for form in forms]).text()
        # The side of a lone quote isn't known, and the headers of e-mails aren't split.
        if letters(text) and not (text.count('"') % 2 or text.count(":") > 2 or " = " in text):
            yield text.replace(" ' s ", "'s ")


def _runs(nlp: Language, sentences: Iterable[str], length: int = 30) -> Iterator[Doc]:
    sentences = iter(sentences)
    while run := list(islice(sentences, length)):
        yield from_sentences(nlp, run)


def english(nlp: Language, assets: Path) -> Iterator[Doc]:
    for text in members(assets / "masc_tagged.zip", r"/written/(?!tweets).*\.txt$"):
        lines = ([item.rpartition("_")[0] for item in line.split()] for line in text.splitlines())
        yield from _runs(nlp, _spaced([form for form in line if form] for line in lines))
    for name in ("gap-development.tsv", "gap-test.tsv"):
        for row in (assets / name).read_text(encoding="utf-8").splitlines()[1:]:
            yield from_prose(nlp, row.split("\t")[1])
    for text in members(assets / "onestop.zip", r"/Adv-Txt/.*\.txt$"):
        yield from (from_prose(nlp, line) for line in text.splitlines() if letters(line))
    questions = json.loads((assets / "disfl-qa-train.json").read_text(encoding="utf-8")).values()
    yield from _runs(nlp, (question["original"] for question in islice(questions, 3000)), 1)


def german(nlp: Language, assets: Path) -> Iterator[Doc]:
    yield from _runs(nlp, _spaced(treebank(assets, "ch/de")))
    paragraphs = [
        paragraph
        for text in members(assets / "klexikon.zip", r"/(raw/klexikon|validation/wiki)/.*\.txt$")
        for paragraph in text.split("\n\n")
        if letters(paragraph)
    ]
    for paragraph in random.Random(0).sample(paragraphs, KLEXIKON_PARAGRAPHS):
        # Its lines are a program's sentences, and lists have no marks.
        lines = [line.strip("= ") for line in paragraph.strip().splitlines()]
        if len(lines) == 1 or all(MAYBE_END.search(line) for line in lines):
            yield from_prose(nlp, " ".join(lines))


def known_boundaries(nlp: Language, assets: Path) -> list[Doc]:
    """Without the Docs that share a sentence with a dev or test file."""
    seen = {key for key in held_out(nlp.vocab.lang, assets) if len(key) > 20}
    docs = {"en": english, "de": german}[nlp.vocab.lang](nlp, assets)
    return [doc for doc in docs if seen.isdisjoint(letters(text) for text in _sentences(doc))]


def _sentences(doc: Doc) -> Iterator[str]:
    text, starts = doc.text, np.flatnonzero(doc.to_array(SENT_START) == OPENS).tolist()
    return (text[a:b] for a, b in pairwise([*(doc[i].idx for i in starts), len(text)]))
