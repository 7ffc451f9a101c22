"""Score the multilingual pipeline on each language's test file, for the table in the manual.

usage: score_languages.py PIPELINE
"""

import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import spacy

sys.path.append(str(Path(__file__).parents[2] / "common"))

from corpora import ASSETS, CORPUS, read
from prepare import treebanks
from score import evaluate, report

from spacy_stackparse.loading import spacy_language

COLUMNS = [
    ("Raw: words", "raw", "words"),
    ("sentences", "raw", "sentences"),
    ("LAS", "raw", "las"),
    ("Gold words: UPOS", "gold", "upos"),
    ("features", "gold", "ufeats"),
    ("lemmas", "gold", "lemmas"),
    ("LAS", "gold", "las"),
]


def scores(pipeline: str, code: str, test: Path) -> list[float]:
    nlp = spacy.load(pipeline, config={"nlp.lang": spacy_language(code), "system.language": code})
    nlp.meta["lang"] = nlp.lang
    with TemporaryDirectory() as told:
        nlp.to_disk(told)
        found = {mode: evaluate(Path(told), test, mode) for mode in ("raw", "gold")}
    return [found[mode][measure] for _, mode, measure in COLUMNS]


def main(pipeline: str) -> None:
    rows, measured = [], []
    for treebank in (row for row in treebanks() if row["role"] == "scored"):
        code, test = treebank["treebank"][:2], ASSETS / f"{treebank['treebank']}-ud-test.conllu"
        words = sum(len(sentence.words) for sentence in read(CORPUS / f"train/{code}.conllu"))
        cells = [""] * len(COLUMNS)
        if test.exists() and "test" not in treebank["training"]:
            measured.append(scores(pipeline, code, test))
            cells = [f"{score:.1f}" for score in measured[-1]]
        rows.append([f"`{code}`", treebank["name"], f"{round(words, -3):,}", *cells])
    rows.append(["", "**Mean**", "", *(f"{mean(c):.1f}" for c in zip(*measured, strict=True))])
    report("xx", ["Code", "Treebank", "Training words", *(name for name, *_ in COLUMNS)], rows)


if __name__ == "__main__":
    main(sys.argv[1])
