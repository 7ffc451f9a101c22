"""Make the unlabelled text that a teacher labels. The corpora's own labels are dropped.

usage: prepare_unlabelled.py en|de ASSETS OUT
Sentences are shuffled. Those that are also in a dev or test file are left out.
"""

import random
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from sources import held_out, letters, masc, members, save

from spacy_stackparse.corpus.files import write_text
from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Sentence, Word

LENGTHS = range(3, 71)
# Europarl is all one genre, so it gets no more room than the treebank's text.
EUROPARL_SENTENCES = 10_000
CLOSING = re.compile(r"[.,;:!?)\]]+|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)
QUOTES = {"``": '"', "''": '"'}


def masc_without_tweets(assets: Path) -> Iterator[list[str]]:
    """The teacher doesn't know the conventions that `social_posts` teaches for them."""
    for pairs in masc(assets):
        forms = [form for form, _ in pairs]
        if not any(form.startswith(("@", "#")) or form == "RT" for form in forms):
            yield forms


def german_treebank(assets: Path) -> Iterator[list[str]]:
    (text,) = members(assets / "universal_treebanks_v20.zip", r"ch/de/.*-train\.conll$")
    for block in text.strip().split("\n\n"):
        yield [row.split("\t")[1] for row in block.splitlines()]


def europarl(assets: Path) -> Iterator[list[str]]:
    for text in members(assets / "europarl_raw.zip", r"/german/.*\.de$"):
        yield from map(str.split, text.splitlines())


def usable(sentences: Iterable[list[str]], seen: set[str]) -> list[list[str]]:
    kept = []
    for forms in sentences:
        key = letters("".join(forms))
        is_prose = 2 * len(key) > len("".join(forms)) and "\ufffd" not in "".join(forms)
        if len(forms) in LENGTHS and is_prose and key not in seen:
            seen.add(key)
            kept.append([QUOTES.get(form, form) for form in forms])
    random.Random(0).shuffle(kept)
    return kept


def with_spacing(forms: list[str]) -> Sentence:
    """The corpora are tokenised, and a sentence splitter reads the spaces."""
    words, quotes = [], 0
    for form, following in zip(forms, [*forms[1:], ""], strict=True):
        quotes += form == '"'
        hugs_quote = quotes % 2 and '"' in (form, following)
        joined = following and (form in ("(", "[") or CLOSING.fullmatch(following) or hugs_quote)
        words.append(Word(form, misc=NO_SPACE if joined else BLANK))
    return Sentence(words)


def main(lang: str, assets: Path, out: Path) -> None:
    seen = held_out(lang, assets)
    if lang == "en":
        # As raw text, for the teacher to tokenise in the way of its treebank.
        texts = (with_spacing(forms).text() for forms in usable(masc_without_tweets(assets), seen))
        write_text(out / "en-unlabelled.txt", "\n\n".join(texts) + "\n")
        return
    sentences = usable(german_treebank(assets), seen)
    sentences += usable(europarl(assets), seen)[:EUROPARL_SENTENCES]
    random.Random(0).shuffle(sentences)
    save(map(with_spacing, sentences), out / "de-unlabelled.conllu")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
