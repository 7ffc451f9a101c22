"""Give a trained pipeline the tokenizer and the splitter of a bundled one, and make it small.

usage: complete.py PIPELINE en|de OUT
"""

import shutil
import sys

import spacy

import spacy_stackparse
from spacy_stackparse.training.optimization.fast_path import use_fast_path
from spacy_stackparse.training.optimization.shrinking import shrink


def main(pipeline: str, bundled: str, out: str) -> None:
    nlp, compact = spacy.load(pipeline), spacy_stackparse.load(bundled)
    use_fast_path(nlp)
    nlp = shrink(nlp, words=0)
    nlp.tokenizer.from_bytes(compact.tokenizer.to_bytes(exclude=["vocab"]))
    nlp.config["nlp"]["tokenizer"] = compact.config["nlp"]["tokenizer"]
    nlp.add_pipe("stack_splitter", source=compact, first=True)
    shutil.rmtree(out, ignore_errors=True)
    nlp.to_disk(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
