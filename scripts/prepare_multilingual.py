"""Make a training and a dev file for each language of the multilingual pipeline.

usage: prepare_multilingual.py ASSETS OUT
A treebank gives the training files that treebanks.tsv lists, and its own training file too if
that is in ASSETS. Three runs of ten sentences of each treebank are held out.
"""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from sources import save

from spacy_stackparse.corpus.sentence import BLANK, Sentence
from spacy_stackparse.corpus.streams import Corpus

RUN, HELD_OUT_RUNS = 10, 3
# All of EWT would outweigh the others, and English has pipelines of its own.
ONE_ENGLISH_RUN_IN = 5
# Each relation costs the parser as much as the commonest.
RAREST_SUBTYPE = 50


def treebanks() -> list[dict[str, str]]:
    with Path(__file__).with_name("treebanks.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def training_splits(assets: Path) -> Iterator[tuple[str, list[str]]]:
    listed = {row["treebank"]: row["training"].split() for row in treebanks()}
    for name, splits in (listed | {"de_gsd": ["dev"], "de_pud": ["test"], "en_ewt": []}).items():
        has_more = "train" not in splits and (assets / f"{name}-ud-train.conllu").exists()
        yield name, splits + ["train"] * has_more


def runs_of(assets: Path, name: str, splits: list[str]) -> list[list[Sentence]]:
    sentences = [
        s for split in splits for s in Corpus(assets / f"{name}-ud-{split}.conllu").sentences()
    ]
    for word in (word for sentence in sentences for word in sentence.words):
        # Each treebank has a tagset of its own.
        word.xpos = BLANK
        # Placeholders: Czech CAC's "&camount;" for a lost number, and Italian MarkIT's "[PUNCT]".
        word.lemma = BLANK if word.lemma.startswith(("&c", "[PUNCT]")) else word.lemma
    runs = [sentences[i : i + RUN] for i in range(0, len(sentences), RUN)]
    return runs[::ONE_ENGLISH_RUN_IN] if name == "en_ewt" else runs


def main(assets: Path, out: Path) -> None:
    files: defaultdict[Path, list[Sentence]] = defaultdict(list)
    for name, splits in training_splits(assets):
        runs = runs_of(assets, name, splits)
        held_out = {len(runs) * (2 * i + 1) // (2 * HELD_OUT_RUNS) for i in range(HELD_OUT_RUNS)}
        for i, run in enumerate(runs):
            files[out / ("dev" if i in held_out else "train") / f"{name[:2]}.conllu"] += run
    words = [word for sentences in files.values() for s in sentences for word in s.words]
    relations = Counter(word.deprel for word in words)
    for word in words:
        if relations[word.deprel] < RAREST_SUBTYPE:
            word.deprel = word.deprel.partition(":")[0]
    for path, sentences in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        save(sentences, path)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
