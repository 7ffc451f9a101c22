"""Join the multilingual network with its tokenizer, splitter and lemmatizer, and make it small.

usage: complete_multilingual.py NETWORK TOKENS LEMMAS OUT
"""

import shutil
import sys
from pathlib import Path

import spacy

from spacy_stackparse.training.optimization.fast_path import use_fast_path
from spacy_stackparse.training.optimization.shrinking import shrink

LANGUAGE = "${system.language}"
FIRST_RUN = Path(__file__).parents[1] / "configs/xx.cfg"


def main(network: str, tokens: str, lemmas: str, out: str) -> None:
    nlp, front = spacy.load(network), spacy.load(tokens)
    # Sourcing filled in the variables, among them the language that the network is told.
    for name, settings in spacy.util.load_config(FIRST_RUN)["components"].items():
        nlp.get_pipe_config(name).update(settings)
    nlp.add_pipe("stack_splitter", source=front, first=True)
    nlp.add_pipe("lemmatizer", source=spacy.load(lemmas), after="stack_tagger")
    nlp.get_pipe_config("lemmatizer")["language"] = LANGUAGE
    nlp.config["nlp"]["tokenizer"] = front.config["nlp"]["tokenizer"] | {"language": LANGUAGE}
    nlp.tokenizer = front.tokenizer
    use_fast_path(nlp)
    shutil.rmtree(out, ignore_errors=True)
    shrink(nlp, words=0).to_disk(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
