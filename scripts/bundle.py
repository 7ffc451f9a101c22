"""Give a trained pipeline its name and scores, and put it into the package.

usage: bundle.py PIPELINE SCORES.json
"""

import json
import shutil
import sys
from pathlib import Path

import spacy

import spacy_stackparse

MAX_BYTES = 15_000_000
META = {
    "name": "stackparse_ewt",
    "version": spacy_stackparse.__version__,
    "description": "English sentences, tags, features, lemmas and Universal Dependencies trees.",
    "license": "CC BY-SA 4.0",
    "sources": [
        {"name": "UD English-EWT 2.16", "license": "CC BY-SA 4.0"},
        {"name": "CMU ARK Twitter tags 0.3", "license": "CC BY 3.0"},
        {"name": "Explosion Vectors, from en_core_web_lg 3.8.0", "license": "CC0"},
    ],
}
SPACY_NAMES = {
    "pos_acc": "upos",
    "tag_acc": "xpos",
    "morph_acc": "ufeats",
    "lemma_acc": "lemmas",
    "dep_uas": "uas",
    "dep_las": "las",
}


def main(pipeline: Path, scores_path: Path) -> None:
    nlp = spacy.load(pipeline)
    scores = json.loads(scores_path.read_text(encoding="utf-8"))
    nlp.meta.update(META)
    nlp.meta["performance"] = {key: round(scores[n] / 100, 4) for key, n in SPACY_NAMES.items()}
    nlp.config["paths"].update(train=None, dev=None)
    target = Path(spacy_stackparse.__file__).parent / "bundled" / nlp.lang
    shutil.rmtree(target, ignore_errors=True)
    target.parent.mkdir(exist_ok=True)
    nlp.to_disk(target)
    size = sum(path.stat().st_size for path in target.rglob("*") if path.is_file())
    print(f"Wrote {target}: {size / 1e6:.1f} MB.")
    if size > MAX_BYTES:
        sys.exit("That is too large. Fold fewer vectors.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
