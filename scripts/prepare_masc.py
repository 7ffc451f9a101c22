"""Make a tag corpus of MASC, without the sentences that are also in a dev or test file.

usage: prepare_masc.py ASSETS OUT.conllu
"""

import sys
from pathlib import Path

from sources import held_out, letters, masc, save

from spacy_stackparse.corpus.sentence import BLANK, Sentence, Word


def main(assets: Path, target: Path) -> None:
    seen = held_out("en", assets)
    sentences = (
        Sentence([Word(form, xpos=tag or BLANK) for form, tag in pairs]) for pairs in masc(assets)
    )
    save((s for s in sentences if s.words and letters(s.text()) not in seen), target)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
