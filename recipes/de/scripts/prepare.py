"""Make German training, dev and test files from GSD dev, PUD and EmpiriST, and unlabelled text.

usage: prepare.py TAGGER
Every tenth run of ten sentences is held out as dev. GSD's training file is added if present.
TAGGER is a spaCy pipeline with STTS tags, for the treebanks' words: PUD has none, and GSD's
come from an older tagger.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path

import spacy
import srsly
from spacy.language import Language

sys.path.append(str(Path(__file__).parents[2] / "common"))

import corpora
from corpora import ASSETS, CORPUS, Passage, members, read, save, save_text, usable, with_spacing

from spacy_stackparse.corpus.docs import words_to_doc
from spacy_stackparse.corpus.multiwords import as_tokens
from spacy_stackparse.corpus.sentence import BLANK, Sentence
from spacy_stackparse.evaluation.genres import genres

# STTS-IBK takes these out of STTS's classes.
IBK_PARTICLES = {"PTKIFG", "PTKMA", "PTKMWL", "DM"}
IBK_NAMES = {"PROAV": "PAV"}
# A tag that goes with a word's UPOS more rarely than this is probably wrong.
MIN_SHARE = 0.1
WIKIPEDIA_SENTENCES, KLEXIKON_SENTENCES, SPLITTER_PARAGRAPHS = 1000, 10_000, 9000
# The teacher's time limits these, and more would do no harm.
FIRST_PARAGRAPHS, TREEBANK_SENTENCES = 5000, 7500
# Europarl is all one genre, so it gets no more room than the treebank's text.
EUROPARL_SENTENCES = 10_000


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


def with_ibk(
    sentences: list[Sentence], tagger: Language, empirist: list[Sentence]
) -> list[Sentence]:
    """Adds the tagger's tags where they fit the gold UPOS, and STTS-IBK can't differ."""
    sentences = [as_tokens(s)[0] for s in deepcopy(sentences)]
    docs = tagger.pipe(words_to_doc(tagger.vocab, [sentence]) for sentence in sentences)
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


def save_labelled(tagger: Language) -> None:
    gsd = hold_out(read(ASSETS / "de_gsd-ud-dev.conllu"))
    if (gsd_train := ASSETS / "de_gsd-ud-train.conllu").exists():
        gsd[0].extend(read(gsd_train))
    pud = hold_out(read(ASSETS / "de_pud-ud-test.conllu"))
    # PUD's XPOS is not STTS.
    for word in (word for part in pud for sentence in part for word in sentence.words):
        word.xpos = BLANK
    everything = read(ASSETS / "empirist.vrt")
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
        "empirist-all": sets["train"],
        "dev": gsd[1] + pud[1] + as_ibk(empirist[1]),
        "empirist-train": empirist[0],
        "empirist-dev": empirist[1],
        "empirist-test-chat": sets["cmc"],
        "empirist-test-web": sets["web"],
        # For the HMM of the studies, which has one tagset. STTS-IBK extends GSD's STTS.
        "stts-train": gsd[0] + empirist[0],
    }
    for name, sentences in files.items():
        save(sentences, CORPUS / f"de-{name}.conllu", id_prefix="e")


def sample(texts: list[str], most: int) -> list[str]:
    return random.Random(0).sample(texts, min(most, len(texts)))


def prose() -> Iterator[str]:
    """Two encyclopedias, which have a sentence on each line, news and questions."""
    parts = {"raw/klexikon": KLEXIKON_SENTENCES, "validation/wiki": WIKIPEDIA_SENTENCES}
    for folder, count in parts.items():
        texts = members("klexikon.zip", rf"/{folder}/.*\.txt$")
        found = [line.strip("= ") for text in texts for line in text.splitlines() if " " in line]
        yield from sample(found, count)
    yield from corpora.lines("newstest2019-ref.deu.txt")
    yield from corpora.xquad("xquad.de.json")


def europarl() -> Iterator[list[str]]:
    for text in members("europarl_raw.zip", r"/german/.*\.de$"):
        yield from map(str.split, text.splitlines())


def passages() -> Iterator[Passage]:
    yield from corpora.runs(corpora.spaced_texts(corpora.older_treebank("ch/de")))
    texts = members("klexikon.zip", r"/(raw/klexikon|validation/wiki)/.*\.txt$")
    paragraphs = [part for text in texts for part in text.split("\n\n") if corpora.letters(part)]
    for paragraph in sample(paragraphs, SPLITTER_PARAGRAPHS):
        # Its lines are a program's sentences, and lists have no marks.
        lines = [line.strip("= ") for line in paragraph.strip().splitlines()]
        if len(lines) == 1 or all(corpora.MAYBE_END.search(line) for line in lines):
            yield {"prose": " ".join(lines)}


def save_unlabelled() -> None:
    seen = corpora.held_out("de")
    save_text(prose(), seen, CORPUS / "de-prose.txt")
    save_text(prose(), seen, CORPUS / "de-prose-part.txt", FIRST_PARAGRAPHS)
    sentences = usable(corpora.older_treebank("ch/de"), seen)
    save(map(with_spacing, sentences[:TREEBANK_SENTENCES]), CORPUS / "de-treebank-text.conllu")
    sentences += usable(europarl(), seen)[:EUROPARL_SENTENCES]
    random.Random(0).shuffle(sentences)
    save(map(with_spacing, sentences), CORPUS / "de-unlabelled.conllu")
    srsly.write_jsonl(CORPUS / "de-passages.jsonl", passages())


if __name__ == "__main__":
    save_labelled(spacy.load(sys.argv[1], enable=["tok2vec", "tagger"]))
    save_unlabelled()
