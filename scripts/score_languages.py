"""Score the multilingual pipeline on each test file, and write the table of docs/languages.md.

usage: score_languages.py ASSETS TREEBANKS METRICS
TREEBANKS is the folder of training files. A treebank whose scores are in METRICS is not run again.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean

from prepare_multilingual import treebanks

from spacy_stackparse.corpus.streams import Corpus

PAGE = Path(__file__).parents[1] / "docs/languages.md"
COLUMNS = {
    "Raw: words": ("raw", "words"),
    "sentences": ("raw", "sentences"),
    "LAS": ("raw", "las"),
    "Gold words: UPOS": ("gold", "upos"),
    "features": ("gold", "ufeats"),
    "lemmas": ("gold", "lemmas"),
    "LAS ": ("gold", "las"),
}


def scores(test: Path, metrics: Path) -> list[float]:
    found = {}
    for mode in ("raw", "gold"):
        path = metrics / f"{test.name.partition('-')[0]}-{mode}.json"
        if not path.exists():
            command = ["stackparse", "evaluate", test, "--model", test.name[:2], "--output", path]
            subprocess.run(
                command + ["--raw"] * (mode == "raw"), check=True, stdout=subprocess.PIPE
            )
        found[mode] = json.loads(path.read_bytes())
    return [found[mode][name] for mode, name in COLUMNS.values()]


def main(assets: Path, training: Path, metrics: Path) -> None:
    metrics.mkdir(parents=True, exist_ok=True)
    rows, measured = [["Code", "Treebank", "Training words", *COLUMNS]], []
    rows.append(["---"] * len(rows[0]))
    for treebank in treebanks():
        code, test = treebank["treebank"][:2], assets / f"{treebank['treebank']}-ud-test.conllu"
        words = sum(len(s.words) for s in Corpus(training / f"{code}.conllu").sentences())
        cells = [""] * len(COLUMNS)
        if test.exists() and "test" not in treebank["training"]:
            measured.append(scores(test, metrics))
            cells = [f"{score:.1f}" for score in measured[-1]]
        rows.append([f"`{code}`", treebank["name"], f"{round(words, -3):,}", *cells])
    rows.append(["", "**Mean**", "", *(f"{mean(c):.1f}" for c in zip(*measured, strict=True))])
    table = "".join(f"| {' | '.join(map(str.strip, row))} |\n" for row in rows)
    page = re.sub(
        r"(?s)(<!-- scores -->\n).*?(?=<!-- end)", rf"\g<1>{table}", PAGE.read_text("utf-8")
    )
    PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
