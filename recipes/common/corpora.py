"""Reading a project's assets and writing its corpora, with dev and test sentences kept out."""

import json
import random
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from spacy_stackparse.corpus.formats import FORMATS
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Sentence, Word
from spacy_stackparse.corpus.streams import Corpus, write

# spaCy runs a project's commands in its folder.
ASSETS, CORPUS = Path("assets"), Path("corpus")
HELD_OUT = {
    "en": ["en_ewt-ud-dev.conllu", "en_ewt-ud-test.conllu", "en_gum-ud-dev.conllu"],
    "de": ["de_gsd-ud-dev.conllu", "de_gsd-ud-test.conllu", "empirist.vrt"],
    "fr": ["fr_gsd-ud-dev.conllu", "fr_gsd-ud-test.conllu"],
}
LENGTHS = range(3, 71)
CLOSING = re.compile(r"[.,;:!?)\]]+|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)
SENTENCE_END = re.compile(r"(?<=[.!?]) ")
QUOTES = {"``": '"', "''": '"'}
MAYBE_END = re.compile(r"""[.!?:][)\]"'«»]* ?$""")

# Text for a splitter: {"sentences": [...]}, or {"prose": "..."} if the marks show the boundaries.
Passage = dict[str, str | list[str]]


def read(path: Path) -> list[Sentence]:
    return list(Corpus(path).sentences())


def save(sentences: Iterable[Sentence], path: Path, id_prefix: str = "") -> None:
    write(sentences, path, FORMATS["conllu"], Options(id_prefix=id_prefix))


def lines(name: str) -> list[str]:
    return (ASSETS / name).read_text(encoding="utf-8").splitlines()


def members(archive: str, pattern: str) -> Iterator[str]:
    with ZipFile(ASSETS / archive) as zipped:
        for name in sorted(zipped.namelist()):
            if re.search(pattern, name):
                yield zipped.read(name).decode(errors="replace")


def masc(folders: str = "(written|spoken)/") -> Iterator[list[list[tuple[str, str]]]]:
    """For each document, its sentences' words and tags."""
    for text in members("masc_tagged.zip", rf"/{folders}.*\.txt$"):
        rows = ([item.rpartition("_") for item in line.split()] for line in text.splitlines())
        yield [[(form, tag) for form, _, tag in row if form] for row in rows]


def older_treebank(folder: str) -> Iterator[list[str]]:
    """The training sentences of the Universal Dependency Treebank 2.0, without its annotation."""
    (text,) = members("universal_treebanks_v20.zip", rf"{folder}/.*-train\.conll$")
    for block in text.strip().split("\n\n"):
        yield [row.split("\t")[1] for row in block.splitlines()]


def xquad(name: str) -> Iterator[str]:
    for article in json.loads((ASSETS / name).read_bytes())["data"]:
        for paragraph in article["paragraphs"]:
            yield paragraph["context"]
            yield from (question["question"] for question in paragraph["qas"])


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def held_out(lang: str) -> set[str]:
    """The `letters` of each dev and test sentence."""
    return {letters(sentence.text()) for name in HELD_OUT[lang] for sentence in read(ASSETS / name)}


def usable(sentences: Iterable[list[str]], seen: set[str]) -> list[list[str]]:
    """The sentences of prose that aren't in `seen`, shuffled. They are added to it."""
    kept = []
    for forms in sentences:
        key = letters("".join(forms))
        is_prose = 2 * len(key) > len("".join(forms)) and "\ufffd" not in "".join(forms)
        if len(forms) in LENGTHS and is_prose and key not in seen:
            seen.add(key)
            kept.append([QUOTES.get(form, form) for form in forms])
    random.Random(0).shuffle(kept)
    return kept


def with_spacing(forms: list[str]) -> Sentence:
    """The corpora are tokenised, and a sentence splitter reads the spaces."""
    words, quotes = [], 0
    for form, following in zip(forms, [*forms[1:], ""], strict=True):
        quotes += form == '"'
        hugs_quote = quotes % 2 and '"' in (form, following)
        joined = following and (form in ("(", "[") or CLOSING.fullmatch(following) or hugs_quote)
        words.append(Word(form, misc=NO_SPACE if joined else BLANK))
    return Sentence(words)


def save_text(
    paragraphs: Iterable[str], seen: set[str], path: Path, most: int | None = None
) -> None:
    """As raw text, for the teacher to tokenise in the way of its treebank."""
    kept = []
    for text in dict.fromkeys(" ".join(p.replace("\ufeff", "").split()) for p in paragraphs):
        keys = [key for key in map(letters, SENTENCE_END.split(text)) if len(key) > 20]
        is_prose = 2 * len(letters(text)) > len(text) and "\ufffd" not in text
        if is_prose and seen.isdisjoint([letters(text), *keys]):
            kept.append(text)
    random.Random(0).shuffle(kept)
    path.write_text("\n\n".join(kept[:most]) + "\n", encoding="utf-8")


def spaced_texts(sentences: Iterable[list[str]]) -> Iterator[str]:
    for forms in filter(None, sentences):
        text = with_spacing([QUOTES.get(form, form) for form in forms]).text()
        # The side of a lone quote isn't known, and the headers of e-mails aren't split.
        if letters(text) and not (text.count('"') % 2 or text.count(":") > 2 or " = " in text):
            yield text.replace(" ' s ", "'s ")


def runs(sentences: Iterable[str], length: int = 30) -> Iterator[Passage]:
    sentences = iter(sentences)
    while run := list(islice(sentences, length)):
        yield {"sentences": run}
