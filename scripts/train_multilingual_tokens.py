"""Train the tokenizer and the sentence splitter of the multilingual pipeline.

usage: train_multilingual_tokens.py CORPUS OUT
CORPUS has a file LANG.conllu for each language. OUT becomes a pipeline of only those two.
"""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import spacy
from multilingual_splitter import train_splitter
from spacy.language import Language
from spacy.util import fix_random_seed

from spacy_stackparse.ml.encoder.architecture import TREEBANK
from spacy_stackparse.training.data.readers import create_reader
from spacy_stackparse.training.data.treebanks import create_treebanks

TOKENIZER = {
    "epochs": 8,
    "transformer": "FacebookAI/xlm-roberta-base",
    "revision": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "layers": [3, 4, 5, 6],
    # As many as the encoder reads.
    "depth": 9,
}


def blank() -> Language:
    tokenizer = {"@tokenizers": "stackparse.CharacterTokenizer.v1", "language": "xx"}
    nlp = spacy.blank("xx", config={"nlp": {"tokenizer": tokenizer}})
    nlp.config["system"]["language"] = "xx"
    nlp.config["nlp"]["tokenizer"]["language"] = "${system.language}"
    model = {"@architectures": "stackparse.Splitter.v1", "embed_width": 48, "width": 128}
    nlp.add_pipe("stack_splitter", config={"model": model})
    return nlp


def save(tokenizer: bytes, splitter: bytes, out: Path) -> None:
    """In a new pipeline, whose vocabulary lacks the corpus's words."""
    nlp: Any = blank()
    nlp.tokenizer.from_bytes(tokenizer)
    nlp.get_pipe("stack_splitter").from_bytes(splitter, exclude=["vocab"])
    nlp.to_disk(out)


def main(corpus: Path, out: Path) -> None:
    nlp: Any = blank()
    readers = {path.stem: create_reader(path) for path in sorted(corpus.glob("*.conllu"))}
    examples = list(create_treebanks(readers)(nlp))
    fix_random_seed(0)
    nlp.tokenizer.initialize(lambda: examples, **TOKENIZER)
    treebanks = defaultdict(list)
    for example in examples:
        treebanks[example.predicted.user_data[TREEBANK]].append(example.reference)
    splitter = train_splitter(nlp, treebanks)
    save(nlp.tokenizer.to_bytes(), splitter.to_bytes(exclude=["vocab"]), out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
