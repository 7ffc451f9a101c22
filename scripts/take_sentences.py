"""Take evenly spaced paragraphs of a treebank, up to a number of sentences.

usage: take_sentences.py IN COUNT OUT.conllu
"""

import sys
from pathlib import Path

from spacy_stackparse.corpus import read_docs, write_docs


def main(source: str, count: int, target: Path) -> None:
    docs = list(read_docs(source))
    sizes = [sum(1 for _ in doc.sents) for doc in docs]
    share, seen, taken, chosen = count / sum(sizes), 0, 0, []
    for doc, size in zip(docs, sizes, strict=True):
        seen += size
        if taken + size <= share * seen:
            chosen.append(doc)
            taken += size
    write_docs(chosen, target)
    print(f"Took {taken} sentences.")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
