"""Make a tag corpus of MASC, or raw French text, without any sentence of a dev or test file.

usage: prepare_text.py masc|french OUT
"""

import re
import sys
from itertools import chain
from pathlib import Path

from spacy.util import minibatch

sys.path.append(str(Path(__file__).parents[2] / "recipes/common"))

import corpora

from spacy_stackparse.corpus.sentence import BLANK, Sentence, Word

FRENCH_PARAGRAPH = 5


def masc(out: Path) -> None:
    seen = corpora.held_out("en")
    sentences = (
        Sentence([Word(form, xpos=tag or BLANK) for form, tag in pairs])
        for pairs in chain.from_iterable(corpora.masc())
    )
    corpora.save((s for s in sentences if s.words and corpora.letters(s.text()) not in seen), out)


def french(out: Path) -> None:
    """The older treebank's sentences as they were written, in paragraphs."""
    seen = corpora.held_out("fr")
    sentences = corpora.usable(corpora.older_treebank("std/fr"), set(seen))
    texts = (corpora.with_spacing(forms).text() for forms in sentences)
    paragraphs = (
        re.sub(r"(?<=\w)(') |(?<=\w) ?(-) ?(?=\w)", r"\1\2", " ".join(paragraph))
        for paragraph in minibatch(texts, FRENCH_PARAGRAPH)
    )
    corpora.save_text(paragraphs, seen, out)


if __name__ == "__main__":
    {"masc": masc, "french": french}[sys.argv[1]](Path(sys.argv[2]))
