"""Make German training, dev and test files from GSD dev, PUD and EmpiriST.

usage: prepare_german.py ASSETS OUT TAGGER
Every tenth run of ten sentences is held out as dev. GSD's training file is added if present.
TAGGER is a spaCy pipeline with STTS tags, for the treebanks' words: PUD has none, and GSD's
come from an older tagger.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path

import spacy

from spacy_stackparse.corpus.docs import words_to_doc
from spacy_stackparse.corpus.formats import FORMATS
from spacy_stackparse.corpus.multiwords import merge_multiwords
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import BLANK, Sentence
from spacy_stackparse.corpus.streams import Corpus, write
from spacy_stackparse.evaluation.genres import genres

# STTS-IBK takes these out of STTS's classes.
IBK_PARTICLES = {"PTKIFG", "PTKMA", "PTKMWL", "DM"}
IBK_NAMES = {"PROAV": "PAV"}
# A tag that goes with a word's UPOS more rarely than this is probably wrong.
MIN_SHARE = 0.1


def hold_out(
    sentences: Iterable[Sentence], one_in: int = 10
) -> tuple[list[Sentence], list[Sentence]]:
    train: list[Sentence] = []
    dev: list[Sentence] = []
    for i, sentence in enumerate(sentences):
        (dev if i // 10 % one_in == one_in - 1 else train).append(sentence)
    return train, dev


def as_ibk(sentences: list[Sentence]) -> list[Sentence]:
    sentences = deepcopy(sentences)
    for word in (word for sentence in sentences for word in sentence.words):
        word.set_tag("ibk", word.xpos)
        word.xpos = BLANK
    return sentences


def with_ibk(sentences: list[Sentence], tagger: str, empirist: list[Sentence]) -> list[Sentence]:
    """Adds the tagger's tags where they fit the gold UPOS, and STTS-IBK can't differ."""
    nlp = spacy.load(tagger, enable=["tok2vec", "tagger"])
    sentences = [merge_multiwords(s, lambda *_: False) for s in deepcopy(sentences)]
    docs = nlp.pipe(words_to_doc(nlp.vocab, [sentence]) for sentence in sentences)
    tags = [IBK_NAMES.get(token.tag_, token.tag_) for doc in docs for token in doc]
    words = [word for sentence in sentences for word in sentence.words]
    particles = {w.form.lower() for s in empirist for w in s.words if w.xpos in IBK_PARTICLES}
    totals, pairs = Counter(tags), Counter(zip(tags, (word.upos for word in words), strict=True))
    for word, tag in zip(words, tags, strict=True):
        is_particle = tag in ("ADV", "ADJD") and word.form.lower() in particles
        may_differ = is_particle or tag in ("XY", "NNE", "_SP")
        if pairs[tag, word.upos] >= MIN_SHARE * totals[tag] and not may_differ:
            word.set_tag("ibk", tag)
    return sentences


def main(assets: Path, out: Path, tagger: str) -> None:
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
    train = with_ibk(gsd[0] + pud[0], tagger, empirist[0])
    # The accurate pipeline is told which treebank a sentence is from, and spares fewer.
    gsd_most, pud_most = (hold_out(parts[0] + parts[1], one_in=25) for parts in (gsd, pud))
    files = {
        "gsd-most": with_ibk(gsd_most[0], tagger, empirist[0]),
        "pud-most": with_ibk(pud_most[0], tagger, empirist[0]),
        "rest": with_ibk(gsd_most[1] + pud_most[1], tagger, empirist[0]),
        "train": train,
        "gsd-train": train[: len(gsd[0])],
        "pud-train": train[len(gsd[0]) :],
        "all": train + with_ibk(gsd[1] + pud[1], tagger, empirist[0]),
        "empirist-all": sets["train"],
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
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
