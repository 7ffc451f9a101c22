"""Score the multilingual pipeline on the raw text of each language's test file, for the manual.

usage: score_languages.py PIPELINE
"""

import sys
from pathlib import Path
from statistics import mean

import spacy
from spacy.language import Language

sys.path.append(str(Path(__file__).parents[2] / "common"))

from corpora import ASSETS, CORPUS, read
from prepare import treebanks
from score import report

from spacy_stackparse.evaluation.alignment import Alignment, Side
from spacy_stackparse.evaluation.measures import count_all, f1
from spacy_stackparse.evaluation.systems import predict
from spacy_stackparse.loading import spacy_language

COLUMNS = {"Words": "words", "Sentences": "sentences", "UPOS": "upos", "Features": "ufeats"}
COLUMNS |= {"Lemmas": "lemmas", "LAS": "las"}


def scores(nlp: Language, test: Path) -> list[float]:
    gold = read(test)
    counts = count_all(Alignment(Side(gold), Side(list(predict(nlp, gold, raw=True)))))
    return [f1(counts[measure]) or 0.0 for measure in COLUMNS.values()]


def main(pipeline: str) -> None:
    rows, measured = [], []
    for treebank in (row for row in treebanks() if row["role"] == "scored"):
        code, test = treebank["treebank"][:2], ASSETS / f"{treebank['treebank']}-ud-test.conllu"
        words = sum(len(s.words) for s in read(CORPUS / f"train/{code}.conllu"))
        cells = [""] * len(COLUMNS)
        if test.exists() and "test" not in treebank["training"]:
            told = {"nlp.lang": spacy_language(code), "system.language": code}
            nlp = spacy.load(pipeline, config=told | {"nlp.tokenizer.language": code})
            measured.append(scores(nlp, test))
            cells = [f"{score:.1f}" for score in measured[-1]]
            print(treebank["name"], *cells, flush=True)
        rows.append([f"`{code}`", treebank["name"], f"{round(words, -3):,}", *cells])
    rows.append(["", "**Mean**", "", *(f"{mean(c):.1f}" for c in zip(*measured, strict=True))])
    report("xx", ["Code", "Treebank", "Training words", *COLUMNS], rows)


if __name__ == "__main__":
    main(sys.argv[1])
