"""Choose the sentences of the network's second run, in corpus/mixed.

The transformer has to read each one, so a language has only enough of its first treebank not to
forget it. To that come the shorter sentences of its added treebanks, and Tatoeba's tagged ones.
"""

import random
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "common"))

from corpora import CORPUS, read, save
from prepare import ADDED, short_sentences

from spacy_stackparse.corpus.sentence import Sentence

USUAL_WORDS, ADDED_WORDS, SHORT_WORDS = 11_000, 16_000, 900
# More where there are fused forms or no spaces, and fewer where other pipelines serve.
WORDS = dict.fromkeys(["es", "fr", "it", "pt", "th", "zh"], 18_000) | {"de": 6000, "en": 6000}


def first(sentences: Iterable[Sentence], words: int) -> Iterator[Sentence]:
    for sentence in sentences:
        if words > 0:
            words -= len(sentence.words)
            yield sentence


def mostly_short(sentences: list[Sentence]) -> list[Sentence]:
    """Without those in which a speaker starts again."""
    fluent = (s for s in sentences if all(word.deprel != "reparandum" for word in s.words))
    return sorted(fluent, key=lambda sentence: len(sentence.words) * random.uniform(0.2, 1))


def simplified(sentences: list[Sentence]) -> list[Sentence]:
    from opencc import OpenCC

    convert = OpenCC("t2s").convert
    return [Sentence([replace(w, form=convert(w.form)) for w in s.words]) for s in sentences]


def part(folder: str, name: str) -> list[Sentence]:
    return read(path) if (path := CORPUS / folder / name).exists() else []


def main() -> None:
    shutil.rmtree(CORPUS / "mixed", ignore_errors=True)
    random.seed(0)
    for path in sorted(CORPUS.glob("train/*.conllu")):
        sentences = read(path) + part("other-cuts", path.name)
        random.shuffle(sentences)
        scored = [sentence for sentence in sentences if ADDED not in sentence.comments]
        added = [sentence for sentence in sentences if ADDED in sentence.comments]
        if path.stem == "zh":
            added += simplified(added)
        mixed = [
            *first(scored, WORDS.get(path.stem, USUAL_WORDS)),
            *first(mostly_short(added), ADDED_WORDS),
            *first(short_sentences(sentences), SHORT_WORDS),
            *part("tagged", path.name),
        ]
        save(mixed, CORPUS / "mixed" / path.name)


if __name__ == "__main__":
    main()
