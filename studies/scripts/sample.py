"""Make a treebank smaller.

usage: sample.py sentences IN COUNT OUT   takes evenly spaced paragraphs, up to COUNT sentences
       sample.py arcs IN N OUT            keeps one arc in N, at random, and all the tags
"""

import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "recipes/common"))

from corpora import read, save

from spacy_stackparse.corpus import read_docs, write_docs
from spacy_stackparse.corpus.sentence import BLANK


def take_sentences(source: Path, count: int, out: Path) -> None:
    docs = list(read_docs(source))
    sizes = [sum(1 for _ in doc.sents) for doc in docs]
    share, seen, taken, chosen = count / sum(sizes), 0, 0, []
    for doc, size in zip(docs, sizes, strict=True):
        seen += size
        if taken + size <= share * seen:
            chosen.append(doc)
            taken += size
    write_docs(chosen, out)
    print(f"Took {taken} sentences.")


def thin_arcs(source: Path, one_in: int, out: Path) -> None:
    generator, sentences = random.Random(0), read(source)
    for word in (word for sentence in sentences for word in sentence.words):
        word.deps = BLANK
        if generator.randrange(one_in):
            word.head, word.deprel = None, BLANK
    save(sentences, out)


if __name__ == "__main__":
    what, source, number, out = sys.argv[1:]
    {"sentences": take_sentences, "arcs": thin_arcs}[what](Path(source), int(number), Path(out))
