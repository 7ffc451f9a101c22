"""Make GUM's training file, the text that the teacher labels, and that of the splitter."""

import json
import random
import re
import sys
import tomllib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import srsly

sys.path.append(str(Path(__file__).parents[2] / "common"))

import corpora
from corpora import ASSETS, CORPUS, Passage, lines, members, runs, save_text

from spacy_stackparse.corpus.sentence import BLANK, Sentence

# The teacher's time limits these, and more would do no harm.
REDDIT_COMMENTS, MASC_SENTENCES = 6000, 11_500
SPLITTER_QUESTIONS = 3000
# A capital or a digit after the first word. Other sentences seldom have an entity.
PROMISING = re.compile(r" (?!I\b)[A-Z]|\d")
OTHERS_KEPT = 0.3
WHOLE_SENTENCE = re.compile(r"(?<=[a-z]{4}[.!?]) (?=[A-Z])")
# How many sentences of each source the entities' teacher labels, at most.
WITH_ENTITIES = {
    "ewt": 7000,
    "gum": 2000,
    "prose": 6000,
    "masc": 3500,
    "reddit": 2500,
    "everyday": 1200,
}


def gum() -> str:
    genres = tomllib.loads(Path("gum.toml").read_text(encoding="utf-8"))
    names = "|".join(f"{genre}_{name}" for genre in genres for name in genres[genre].split())
    return "".join(members("gum.zip", rf"/not-to-release/sources/GUM_({names})\.conllu$"))


def without_features(sentence: Sentence) -> Sentence:
    """GUM's features and lemmas differ from EWT's. A word with UPOS counts as having features."""
    for word in sentence.words:
        word.lemma = word.upos = word.feats = BLANK
    return sentence


def wikipedia() -> list[str]:
    rows = lines("gap-development.tsv")[1:] + lines("gap-test.tsv")[1:]
    return [row.split("\t")[1].replace("``", '"').replace("''", '"') for row in rows]


def articles() -> list[str]:
    texts = members("onestop.zip", r"/Adv-Txt/.*\.txt$")
    return [line for text in texts for line in text.splitlines() if corpora.letters(line)]


def questions() -> list[str]:
    entries = json.loads((ASSETS / "disfl-qa-train.json").read_bytes())
    return [entry["original"] for entry in entries.values()]


def prose() -> list[str]:
    news = lines("newstest2019-src.eng.txt")
    return [*wikipedia(), *articles(), *news, *corpora.xquad("xquad.en.json"), *questions()]


def reddit() -> Iterator[str]:
    """Without the comments in which a name is masked, as "[NAME]"."""
    comments = (row.split("\t")[0] for row in lines("goemotions-train.tsv"))
    return (comment for comment in comments if "[" not in comment and '""' not in comment)


def masc_without_tweets() -> Iterator[list[str]]:
    """The teacher doesn't know the conventions that `social_posts` teaches for them."""
    for pairs in chain.from_iterable(corpora.masc()):
        forms = [form for form, _ in pairs]
        if not any(form.startswith(("@", "#")) or form == "RT" for form in forms):
            yield forms


def passages() -> Iterator[Passage]:
    for document in corpora.masc("written/(?!tweets)"):
        yield from runs(corpora.spaced_texts([form for form, _ in pairs] for pairs in document))
    yield from ({"prose": text} for text in wikipedia() + articles())
    yield from runs(questions()[:SPLITTER_QUESTIONS], 1)
    everyday = [text for text in lines("tatoeba-en.txt") if not WHOLE_SENTENCE.search(text)]
    # Its neighbours are alike, as the file is sorted.
    yield from runs(random.Random(0).sample(everyday, len(everyday) // 2))


def with_entities(sources: dict[str, list[str]]) -> Iterator[str]:
    random.seed(0)
    for name, texts in sources.items():
        kept = [text for text in texts if PROMISING.search(text) or random.random() < OTHERS_KEPT]
        yield from random.sample(kept, min(len(kept), WITH_ENTITIES[name]))


def sentence_texts(path: Path) -> list[str]:
    return [sentence.text() for sentence in corpora.read(path)]


def main() -> None:
    (CORPUS / "gum-train.conllu").write_text(gum(), encoding="utf-8")
    corpora.save(
        map(without_features, corpora.read(CORPUS / "gum-train.conllu")),
        CORPUS / "gum-trees.conllu",
    )
    seen = corpora.held_out("en")
    paragraphs, everyday = prose(), lines("tatoeba-en.txt")
    save_text(paragraphs, seen, CORPUS / "en-prose.txt")
    save_text(reddit(), seen, CORPUS / "en-reddit.txt", REDDIT_COMMENTS)
    sentences = corpora.usable(masc_without_tweets(), set(seen))
    texts = [corpora.with_spacing(forms).text() for forms in sentences]
    save_text(texts, seen, CORPUS / "en-masc.txt", MASC_SENTENCES)
    save_text(texts, seen, CORPUS / "en-masc-all.txt")
    save_text(everyday, seen, CORPUS / "en-everyday.txt")
    sources = {
        "ewt": sentence_texts(ASSETS / "en_ewt-ud-train.conllu"),
        "gum": sentence_texts(CORPUS / "gum-train.conllu"),
        "prose": [sentence for text in paragraphs for sentence in WHOLE_SENTENCE.split(text)],
        "masc": texts,
        "reddit": list(reddit()),
        "everyday": everyday,
    }
    save_text(with_entities(sources), seen, CORPUS / "en-entities.txt")
    srsly.write_jsonl(CORPUS / "en-passages.jsonl", passages())


if __name__ == "__main__":
    main()
