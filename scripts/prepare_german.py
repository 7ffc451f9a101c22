"""Make German training, dev and test files from GSD dev, PUD and EmpiriST.

usage: prepare_german.py ASSETS OUT
Every tenth run of ten sentences is held out as dev. GSD's training file is added if present.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path

from spacy_stackparse.corpus.formats import FORMATS
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import BLANK, Sentence
from spacy_stackparse.corpus.streams import Corpus, write
from spacy_stackparse.evaluation.genres import genres


def hold_out(sentences: Iterable[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    train: list[Sentence] = []
    dev: list[Sentence] = []
    for i, sentence in enumerate(sentences):
        (dev if i // 10 % 10 == 9 else train).append(sentence)
    return train, dev


def as_ibk(sentences: list[Sentence]) -> list[Sentence]:
    sentences = deepcopy(sentences)
    for word in (word for sentence in sentences for word in sentence.words):
        word.set_tag("ibk", word.xpos)
        word.xpos = BLANK
    return sentences


def main(assets: Path, out: Path) -> None:
    gsd = hold_out(Corpus(assets / "de_gsd-ud-dev.conllu").sentences())
    if (gsd_train := assets / "de_gsd-ud-train.conllu").exists():
        gsd[0].extend(Corpus(gsd_train).sentences())
    pud = hold_out(Corpus(assets / "de_pud-ud-test.conllu").sentences())
    # PUD's XPOS is not STTS.
    for word in (word for part in pud for sentence in part for word in sentence.words):
        word.xpos = BLANK
    everything = list(Corpus(assets / "empirist.vrt").sentences())
    sets = defaultdict(list)
    keys = zip(genres(everything, "set"), genres(everything, "subcorpus"), strict=True)
    for sentence, (split, subcorpus) in zip(everything, keys, strict=True):
        sets[split if split == "train" else subcorpus].append(sentence)
    empirist = hold_out(sets["train"])
    files = {
        "train": gsd[0] + pud[0],
        "dev": gsd[1] + pud[1] + as_ibk(empirist[1]),
        "empirist-train": empirist[0],
        "empirist-dev": empirist[1],
        "empirist-test-chat": sets["cmc"],
        "empirist-test-web": sets["web"],
        # For the HMM, which has one tagset. STTS-IBK extends GSD's STTS.
        "stts-train": gsd[0] + empirist[0],
    }
    for name, sentences in files.items():
        write(sentences, out / f"de-{name}.conllu", FORMATS["conllu"], Options(id_prefix="e"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
