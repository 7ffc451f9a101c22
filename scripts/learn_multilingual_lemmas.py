"""Make a pipeline with only the multilingual lemmatizer, from a folder of treebanks.

usage: learn_multilingual_lemmas.py TREEBANKS OUT
"""

import sys
from functools import partial

import spacy

from spacy_stackparse.training.data.treebanks import create_treebank_folder


def main(treebanks: str, out: str) -> None:
    nlp = spacy.blank("xx", config={"training": {"max_epochs": -1}})
    lemmatizer = nlp.add_pipe("stack_suffix_lemmatizer", "lemmatizer")
    lemmatizer.initialize(partial(create_treebank_folder(treebanks), nlp))
    nlp.to_disk(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
