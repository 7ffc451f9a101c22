"""Join the multilingual network with its tokenizer and its lemmatizer, and make it small.

usage: complete_multilingual.py NETWORK TOKENS TREEBANKS OUT
TREEBANKS is the folder that the lemmas are learned from.
"""

import shutil
import sys
from functools import partial

import spacy

from spacy_stackparse.examples.treebanks import create_treebank_folder
from spacy_stackparse.optimising.fast_path import use_fast_path
from spacy_stackparse.optimising.shrinking import shrink


def main(network: str, tokens: str, treebanks: str, out: str) -> None:
    nlp = spacy.load(network)
    lemmatizer = nlp.add_pipe("stack_suffix_lemmatizer", "lemmatizer", after="stack_tagger")
    nlp.get_pipe_config("lemmatizer")["language"] = "${system.language}"
    lemmatizer.initialize(partial(create_treebank_folder(treebanks), nlp))
    use_fast_path(nlp)
    nlp = shrink(nlp, words=0)
    shutil.rmtree(out, ignore_errors=True)
    nlp.to_disk(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
