"""Keep one arc in N of a treebank, at random, and all its tags.

usage: thin_arcs.py IN N OUT.conllu
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from sources import save

from spacy_stackparse.corpus.sentence import BLANK, Sentence
from spacy_stackparse.corpus.streams import Corpus


def thinned(source: str, one_in: int) -> Iterator[Sentence]:
    generator = random.Random(0)
    for sentence in Corpus(source).sentences():
        for word in sentence.words:
            word.deps = BLANK
            if generator.randrange(one_in):
                word.head, word.deprel = None, BLANK
        yield sentence


if __name__ == "__main__":
    save(thinned(sys.argv[1], int(sys.argv[2])), Path(sys.argv[3]))
