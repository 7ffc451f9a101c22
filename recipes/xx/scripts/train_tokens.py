"""Make a pipeline of only the multilingual tokenizer, splitter and lemmatizer.

usage: train_tokens.py TREEBANKS EVERYDAY OUT SPLITTER_STEPS
TREEBANKS has a file LANG.conllu for each language, and EVERYDAY has what label_words.py wrote.
The splitter's network isn't told the language.
"""

import random
import sys
from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.attrs import POS, SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed

sys.path.append(str(Path(__file__).parents[2] / "common"))

from corpora import read
from train_splitter import fit

from spacy_stackparse.corpus.docs import sentences_to_doc, words_to_doc
from spacy_stackparse.corpus.sentence import BLANK, passages
from spacy_stackparse.doc.keys import TREEBANK
from spacy_stackparse.training.data.readers import make_example
from spacy_stackparse.training.data.treebanks import create_treebank_folder

TOKENIZER = {
    "epochs": 8,
    "transformer": "FacebookAI/xlm-roberta-base",
    "revision": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "layers": [3, 4, 5, 6],
    # As many as the encoder reads.
    "depth": 9,
}
LANGUAGE = "${system.language}"
# The treebank has no space between sentences, and writers mostly do.
SPACED_THAI = 0.4
SPLITTER_WORDS = 11_000
LENGTHS = (1, 1, 2, 3, 4, 5, 6, 7, 8, 10)
QUOTES = ('""', "“”", "„“", "«»", "»«", "''", "()")
WIDE_QUOTES = ("「」", "“”", "『』")
# Of scripts that have no treebank here.
OTHER_STOPS = "۔።။។॥।؟"


class Word(NamedTuple):
    form: str
    spaced: bool
    tag: int


Words = list[Word]


def sentences_of(docs: list[Doc]) -> list[Words]:
    return [
        [Word(token.text, bool(token.whitespace_), token.pos) for token in sentence]
        for doc in docs
        for sentence in doc.sents
    ]


def respaced(words: Words, before: str, spaced: bool) -> Words:
    following = [word.form for word in words[1:]] + [" "]
    return [
        word._replace(spaced=spaced) if after[0] in before else word
        for word, after in zip(words, following, strict=True)
    ]


def varied(words: Words, language: str, gap: bool, stop: str) -> Words:
    """With the marks and quotations that treebanks have few of."""
    is_wide, last = language in ("zh", "ja"), words[-1]
    if last.form in ".。।" and random.random() < 0.06:
        marks = ("？", "！") if is_wide else ("?", "!", "?", "!", "...", "?!", "…", "!!!")
        last = last._replace(form=random.choice(marks))
    elif last.form in ".।" and stop:
        last = last._replace(form=stop)
    words = [*words[:-1], last]
    if random.random() < 0.03 and not last.form[-1].isalnum() and words[0].form[0].isalnum():
        opening, closing = random.choice(WIDE_QUOTES if is_wide else QUOTES)
        inside = [*words[:-1], last._replace(spaced=False)]
        words = [Word(opening, False, last.tag), *inside, Word(closing, True, last.tag)]
    return [*words[:-1], words[-1]._replace(spaced=gap)]


def excerpt(language: str, sentences: list[Words]) -> list[Words]:
    first = random.randrange(len(sentences))
    chosen = sentences[first : first + random.choice(LENGTHS)]
    if random.random() < 0.3:
        # Or it would learn which sentence follows which.
        chosen = random.sample(sentences, len(chosen))
    # Their treebanks have no space between sentences, or always one, and their writers do both.
    gap = language not in ("zh", "ja", "th") or random.random() < 0.4
    is_caseless = language in ("ar", "fa", "he", "hi", "ko")
    stop = random.choice(OTHER_STOPS) if is_caseless and random.random() < 0.15 else ""
    chosen = [varied(words, language, gap, stop) for words in chosen]
    chance = random.random()
    if chance < 0.4:
        # Some treebanks set off all punctuation.
        chosen = [respaced(words, ".,!?;:)", False) for words in chosen]
    elif chance < 0.44:
        chosen = [respaced(words, ".,!?;:)", True) for words in chosen]
    if random.random() < 0.05:
        chosen = [[word._replace(form=word.form.lower()) for word in words] for words in chosen]
    return chosen


def examples(nlp: Language, treebanks: dict[str, list[Words]]) -> Iterator[Example]:
    languages = list(treebanks)
    weights = [len(treebanks[language]) ** 0.6 for language in languages]
    while True:
        (language,) = random.choices(languages, weights)
        sentences = excerpt(language, treebanks[language])
        forms, spaces, tags = zip(*(word for words in sentences for word in words), strict=True)
        starts = [-1 if i else 1 for words in sentences for i in range(len(words))]
        values = np.array([starts, tags]).T.astype(np.uint64)
        doc = Doc(nlp.vocab, list(forms), list(spaces))
        yield make_example(doc.from_array([SENT_START, POS], values))


def blank() -> Language:
    tokenizer = {"@tokenizers": "stackparse.CharacterTokenizer.v1", "language": "xx"}
    nlp = spacy.blank("xx", config={"nlp": {"tokenizer": tokenizer}})
    nlp.config["system"]["language"] = "xx"
    nlp.config["nlp"]["tokenizer"]["language"] = LANGUAGE
    model = {"@architectures": "stackparse.Splitter.v1", "embed_width": 48, "width": 128}
    nlp.add_pipe("stack_splitter", config={"model": model})
    nlp.add_pipe("stack_suffix_lemmatizer", "lemmatizer")
    nlp.get_pipe_config("lemmatizer")["language"] = LANGUAGE
    # So that the lemmatizer reads the corpus as a stream.
    nlp.config["training"]["max_epochs"] = -1
    return nlp


def documents(nlp: Language, treebank: Path, everyday: Path) -> list[Doc]:
    """The everyday sentences are spread evenly among the treebank's."""
    sentences, more = read(treebank), read(everyday) if everyday.exists() else []
    for sentence in sentences if treebank.stem == "th" else ():
        if random.random() < SPACED_THAI:
            sentence.words[-1].misc = BLANK
    both = (
        [sentences_to_doc(nlp.vocab, run, lossless=False) for run in passages(sentences, 10)],
        [words_to_doc(nlp.vocab, run) for run in passages(more, 3)],
    )
    placed = [(i / len(docs), doc) for docs in both for i, doc in enumerate(docs)]
    for _, doc in placed:
        doc.user_data[TREEBANK] = treebank.stem
    return [doc for _, doc in sorted(placed, key=itemgetter(0))]


def train_tokenizer(nlp: Any, docs: dict[str, list[Doc]], everyday: Path) -> None:
    lists = {path.stem: path.read_text("utf-8").split("\n") for path in everyday.glob("*.txt")}
    gold = [Example(doc, doc) for own in docs.values() for doc in own]
    nlp.tokenizer.initialize(lambda: gold, word_lists=lists, **TOKENIZER)
    for path in sorted(everyday.glob("*.whole")):
        for word in path.read_text("utf-8").split():
            nlp.tokenizer.add_special_case(word, [{"ORTH": word}])


def main(corpus: Path, everyday: Path, out: Path, steps: int) -> None:
    nlp: Any = blank()
    nlp.get_pipe("lemmatizer").initialize(partial(create_treebank_folder(corpus), nlp))
    fix_random_seed(0)
    paths = sorted(corpus.glob("*.conllu"))
    docs = {path.stem: documents(nlp, path, everyday / path.name) for path in paths}
    train_tokenizer(nlp, docs, everyday)
    fix_random_seed(0)
    treebanks = {language: sentences_of(own) for language, own in docs.items()}
    fit(nlp, examples(nlp, treebanks), steps, SPLITTER_WORDS)
    nlp.to_disk(out)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]))
