"""Make the unlabelled text that a teacher labels. The corpora's own labels are dropped.

usage: prepare_unlabelled.py en|de|fr ASSETS OUT
It is shuffled, and sentences that are also in a dev or test file are left out.
"""

import json
import random
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from sources import held_out, letters, masc, members, save
from spacy.util import minibatch

from spacy_stackparse.corpus.files import write_text
from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Sentence, Word

LENGTHS = range(3, 71)
WIKIPEDIA_SENTENCES, KLEXIKON_SENTENCES = 1000, 10_000
# The teachers' time limits these, and more would do no harm.
REDDIT_COMMENTS, MASC_SENTENCES = 6000, 11_500
GERMAN_PARAGRAPHS, GERMAN_TREEBANK_SENTENCES = 5000, 7500
FRENCH_PARAGRAPH = 5
# Europarl is all one genre, so it gets no more room than the treebank's text.
EUROPARL_SENTENCES = 10_000
CLOSING = re.compile(r"[.,;:!?)\]]+|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)
SENTENCE_END = re.compile(r"(?<=[.!?]) ")
QUOTES = {"``": '"', "''": '"'}


def masc_without_tweets(assets: Path) -> Iterator[list[str]]:
    """The teacher doesn't know the conventions that `social_posts` teaches for them."""
    for pairs in masc(assets):
        forms = [form for form, _ in pairs]
        if not any(form.startswith(("@", "#")) or form == "RT" for form in forms):
            yield forms


def treebank(assets: Path, folder: str) -> Iterator[list[str]]:
    (text,) = members(assets / "universal_treebanks_v20.zip", rf"{folder}/.*-train\.conll$")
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


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def xquad(path: Path) -> Iterator[str]:
    for article in json.loads(path.read_bytes())["data"]:
        for paragraph in article["paragraphs"]:
            yield paragraph["context"]
            yield from (question["question"] for question in paragraph["qas"])


def english_prose(assets: Path) -> Iterator[str]:
    """Wikipedia, news and questions."""
    for name in ("gap-development.tsv", "gap-test.tsv"):
        for row in lines(assets / name)[1:]:
            yield row.split("\t")[1].replace("``", '"').replace("''", '"')
    for text in members(assets / "onestop.zip", r"/Adv-Txt/.*\.txt$"):
        yield from text.splitlines()
    yield from lines(assets / "newstest2019-src.eng.txt")
    yield from xquad(assets / "xquad.en.json")
    for question in json.loads((assets / "disfl-qa-train.json").read_bytes()).values():
        yield question["original"]


def reddit(assets: Path) -> Iterator[str]:
    """Without the comments in which a name is masked, as "[NAME]"."""
    comments = (row.split("\t")[0] for row in lines(assets / "goemotions-train.tsv"))
    return (comment for comment in comments if "[" not in comment and '""' not in comment)


def german_prose(assets: Path) -> Iterator[str]:
    """Two encyclopedias, which have a sentence on each line, news and questions."""
    parts = {"raw/klexikon": KLEXIKON_SENTENCES, "validation/wiki": WIKIPEDIA_SENTENCES}
    for folder, count in parts.items():
        texts = members(assets / "klexikon.zip", rf"/{folder}/.*\.txt$")
        found = [line.strip("= ") for text in texts for line in text.splitlines() if " " in line]
        yield from random.Random(0).sample(found, count)
    yield from lines(assets / "newstest2019-ref.deu.txt")
    yield from xquad(assets / "xquad.de.json")


def french_prose(assets: Path, seen: set[str]) -> Iterator[str]:
    """The older treebank's sentences as they were written, in paragraphs."""
    sentences = usable(treebank(assets, "std/fr"), set(seen))
    texts = (with_spacing(forms).text() for forms in sentences)
    for paragraph in minibatch(texts, FRENCH_PARAGRAPH):
        yield re.sub(r"(?<=\w)(') |(?<=\w) ?(-) ?(?=\w)", r"\1\2", " ".join(paragraph))


def save_text(
    paragraphs: Iterable[str], seen: set[str], path: Path, most: int | None = None
) -> None:
    """As raw text, for the teacher to tokenise in the way of its treebank."""
    kept = []
    for text in dict.fromkeys(" ".join(p.replace("\ufeff", "").split()) for p in paragraphs):
        keys = [key for key in map(letters, SENTENCE_END.split(text)) if len(key) > 20]
        is_prose = 2 * len(letters(text)) > len(text) and "\ufffd" not in text
        if is_prose and seen.isdisjoint([letters(text), *keys]):
            kept.append(text)
    random.Random(0).shuffle(kept)
    write_text(path, "\n\n".join(kept[:most]) + "\n")


def main(lang: str, assets: Path, out: Path) -> None:
    seen = held_out(lang, assets)
    if lang == "en":
        save_text(english_prose(assets), seen, out / "en-prose.txt")
        save_text(reddit(assets), seen, out / "en-reddit.txt", REDDIT_COMMENTS)
        sentences = usable(masc_without_tweets(assets), set(seen))
        texts = [with_spacing(forms).text() for forms in sentences]
        save_text(texts, seen, out / "en-masc.txt", MASC_SENTENCES)
        save_text(texts, seen, out / "en-masc-all.txt")
        return
    if lang == "fr":
        save_text(french_prose(assets, seen), seen, out / "fr-text.txt")
        return
    save_text(german_prose(assets), seen, out / "de-prose.txt")
    save_text(german_prose(assets), seen, out / "de-prose-part.txt", GERMAN_PARAGRAPHS)
    sentences = usable(treebank(assets, "ch/de"), seen)
    save(map(with_spacing, sentences[:GERMAN_TREEBANK_SENTENCES]), out / "de-treebank-text.conllu")
    sentences += usable(europarl(assets), seen)[:EUROPARL_SENTENCES]
    random.Random(0).shuffle(sentences)
    save(map(with_spacing, sentences), out / "de-unlabelled.conllu")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
