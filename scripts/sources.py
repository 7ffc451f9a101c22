"""What the scripts that prepare corpora share: reading archives, and keeping test text out."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZipFile

from spacy_stackparse.corpus.formats import FORMATS
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import Sentence
from spacy_stackparse.corpus.streams import Corpus, write

HELD_OUT = {
    "en": ["en_ewt-ud-dev.conllu", "en_ewt-ud-test.conllu", "en_gum-ud-dev.conllu"],
    "de": ["de_gsd-ud-dev.conllu", "de_gsd-ud-test.conllu", "empirist.vrt"],
    "fr": ["fr_gsd-ud-dev.conllu", "fr_gsd-ud-test.conllu"],
}


def members(archive: Path, pattern: str) -> Iterator[str]:
    with ZipFile(archive) as zipped:
        for name in sorted(zipped.namelist()):
            if re.search(pattern, name):
                yield zipped.read(name).decode(errors="replace")


def masc(assets: Path) -> Iterator[list[tuple[str, str]]]:
    """Each sentence's words and tags."""
    for text in members(assets / "masc_tagged.zip", r"/(written|spoken)/.*\.txt$"):
        for line in text.splitlines():
            items = (item.rpartition("_") for item in line.split())
            yield [(form, tag) for form, _, tag in items if form]


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def held_out(lang: str, assets: Path) -> set[str]:
    """The `letters` of each dev and test sentence."""
    return {letters(s.text()) for name in HELD_OUT[lang] for s in Corpus(assets / name).sentences()}


def save(sentences: Iterable[Sentence], path: Path) -> None:
    write(sentences, path, FORMATS["conllu"], Options())
