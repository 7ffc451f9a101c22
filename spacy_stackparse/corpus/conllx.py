"""CoNLL-X (2006). CPOSTAG is read as UPOS and POSTAG as XPOS; PHEAD and PDEPREL are dropped."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from . import conllu
from .files import Source
from .options import Options
from .sentence import BLANK, Sentence


def read(path: Source, options: Options) -> Iterator[Sentence]:
    # Many files named .conll are CoNLL-U, whose rows have the same first eight columns.
    for sentence in conllu.read(path, options):
        for word in sentence.words:
            if word.deps.isdigit():
                word.deps = word.misc = BLANK
        yield replace(sentence, from_conllu=False)


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    for sentence in sentences:
        for i, w in enumerate(sentence.words, 1):
            cells = i, w.form, w.lemma, w.upos, w.xpos, w.feats, w.get("head"), w.deprel
            yield "\t".join(map(str, cells)) + "\t_\t_\n"
        yield "\n"
