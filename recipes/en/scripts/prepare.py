"""Make GUM's training file, the text that the teacher labels, and that of the splitter."""

import json
import sys
import tomllib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import srsly

sys.path.append(str(Path(__file__).parents[2] / "common"))

import corpora
from corpora import ASSETS, CORPUS, Passage, lines, members, runs, save_text

# The teacher's time limits these, and more would do no harm.
REDDIT_COMMENTS, MASC_SENTENCES = 6000, 11_500
SPLITTER_QUESTIONS = 3000


def gum() -> str:
    genres = tomllib.loads(Path("gum.toml").read_text(encoding="utf-8"))
    names = "|".join(f"{genre}_{name}" for genre in genres for name in genres[genre].split())
    return "".join(members("gum.zip", rf"/not-to-release/sources/GUM_({names})\.conllu$"))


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


def main() -> None:
    (CORPUS / "gum-train.conllu").write_text(gum(), encoding="utf-8")
    seen = corpora.held_out("en")
    save_text(prose(), seen, CORPUS / "en-prose.txt")
    save_text(reddit(), seen, CORPUS / "en-reddit.txt", REDDIT_COMMENTS)
    sentences = corpora.usable(masc_without_tweets(), set(seen))
    texts = [corpora.with_spacing(forms).text() for forms in sentences]
    save_text(texts, seen, CORPUS / "en-masc.txt", MASC_SENTENCES)
    save_text(texts, seen, CORPUS / "en-masc-all.txt")
    srsly.write_jsonl(CORPUS / "en-passages.jsonl", passages())


if __name__ == "__main__":
    main()
