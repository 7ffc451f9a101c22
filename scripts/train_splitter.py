"""Rebuild the tokenizer and the sentence splitter of a bundled pipeline, in its folder.

usage: train_splitter.py PIPELINE ASSETS TREEBANK.conllu
The splitter learns from the treebank and from edited text, which the pipeline gives word classes.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.attrs import ORTH, POS, SENT_START, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.util import fix_random_seed
from splitter_texts import OPENS, known_boundaries
from thinc.api import Adam

from spacy_stackparse.ml.network import network_of
from spacy_stackparse.training.data import augmenters
from spacy_stackparse.training.data.posts import social_posts
from spacy_stackparse.training.data.readers import create_reader, make_example
from spacy_stackparse.training.schedules import warmup_decay


@dataclass
class Recipe:
    steps: int
    # How many words have an embedding, which decides the size of the file.
    words: int
    treebank_share: float


RECIPES = {"en": Recipe(3000, 5200, 0.5), "de": Recipe(1200, 1900, 0.15)}
BATCH_WORDS = 2000
# How many sentences a text has. A third are alone, as requests and headlines are.
LENGTHS = (1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8)
QUOTE_STYLES = ("»«", "«»", "''", ("``", "''"))


def excerpt(doc: Doc, first: int, count: int) -> Doc:
    """`count` sentences from the token `first` on, with only what a splitter learns from."""
    values = doc.to_array([ORTH, SPACY, SENT_START, POS])[first:]
    ends = np.flatnonzero(values[:, 2] == OPENS)[count : count + 1]
    values = values[: ends[0]] if len(ends) else values
    words = [doc.vocab.strings[orth] for orth in values[:, 0].tolist()]
    if random.random() < 0.2:
        style, quotes = random.choice(QUOTE_STYLES), [i for i, w in enumerate(words) if w == '"']
        for i in quotes:
            words[i] = style[int(values[i, 1] or i + 1 == len(words) or not words[i + 1].isalnum())]
    new = Doc(doc.vocab, words, values[:, 1].astype(bool).tolist())
    return new.from_array([SENT_START, POS], values[:, 2:].copy())


def excerpts(docs: list[Doc]) -> Iterator[Doc]:
    starts = [
        (doc, i) for doc in docs for i in np.flatnonzero(doc.to_array(SENT_START) == OPENS).tolist()
    ]
    while True:
        yield excerpt(*random.choice(starts), random.choice(LENGTHS))


def examples(
    nlp: Language, treebank: list[Doc], other: list[Doc], share: float
) -> Iterator[Example]:
    faults = [
        augmenters.lower_case(0.1),
        augmenters.upper_case(0.01),
        augmenters.title_case(0.02),
        augmenters.varied_punctuation(0.05),
        augmenters.web_tokens(0.03),
        augmenters.no_final_punctuation(0.05),
    ]
    # A sentence that stands alone often has no final mark.
    unended, posts = augmenters.no_final_punctuation(0.2, 1.0), social_posts(1.0)
    from_treebank, from_other = excerpts(treebank), excerpts(other)
    while True:
        if random.random() < 0.04 * share and nlp.lang == "en":
            (example,) = posts(nlp, make_example(random.choice(treebank)))
        else:
            example = make_example(next(from_treebank if random.random() < share else from_other))
        is_alone = (example.reference.to_array(SENT_START) == OPENS).sum() == 1
        for augment in [*faults, unended] if is_alone else faults:
            (example,) = augment(nlp, example)
        yield example


def add_word_classes(pipeline: Path, docs: list[Doc]) -> None:
    nlp = spacy.load(pipeline, enable=["stack_encoder", "stack_tagger"])
    copies = (
        Doc(nlp.vocab, [t.text for t in doc]).from_array([SENT_START], doc.to_array(SENT_START))
        for doc in docs
    )
    for doc, tagged in zip(docs, nlp.pipe(copies), strict=True):
        doc.from_array([POS], tagged.to_array(POS))


def train(nlp: Language, treebank: list[Doc], other: list[Doc], recipe: Recipe) -> Any:
    fix_random_seed(0)
    stream = examples(nlp, treebank, other, recipe.treebank_share)
    return fit(nlp, list(islice(stream, 12_000)), stream, recipe.steps, recipe.words)


def fit(
    nlp: Language, sample: list[Example], stream: Iterator[Example], steps: int, words: int
) -> Any:
    """The commonest `words` of `sample` get an embedding."""
    splitter: Any = nlp.get_pipe("stack_splitter")
    splitter.initialize(lambda: sample, nlp=nlp, vocabulary_size=words)
    rates: Any = warmup_decay(0.008, steps, 50)
    optimizer = Adam(rates, beta2=0.95, L2=0.01, grad_clip=5.0, use_averages=False)
    losses: dict[str, float] = {}
    batches = minibatch_by_words(stream, BATCH_WORDS, tolerance=0.1)
    for step, batch in enumerate(islice(batches, steps), 1):
        splitter.update(batch, drop=0.15, sgd=optimizer, losses=losses)
        optimizer.step_schedules()
        if step % 250 == 0:
            print(f"Step {step}: loss {losses.pop(splitter.name):.0f}", flush=True)
    network = network_of(splitter.model)
    network.set_fast(True)
    network.half_precision = True
    return splitter


def blank_like(pipeline: Path) -> Language:
    config = spacy.util.load_config(pipeline / "config.cfg")
    nlp = spacy.blank(
        config["nlp"]["lang"], config={"nlp": {"tokenizer": config["nlp"]["tokenizer"]}}
    )
    settings = dict(config["components"]["stack_splitter"])
    nlp.add_pipe(settings.pop("factory"), config=settings)
    return nlp


def read_treebank(nlp: Language, path: Path) -> list[Example]:
    multiword_tokens = nlp.config["nlp"]["tokenizer"]["multiword_tokens"]
    return list(create_reader(path, multiword_tokens=multiword_tokens)(nlp))


def main(pipeline: Path, assets: Path, treebank_path: Path) -> None:
    nlp = blank_like(pipeline)
    treebank = read_treebank(nlp, treebank_path)
    nlp.tokenizer.initialize(lambda: treebank)  # type: ignore[union-attr]
    other = known_boundaries(nlp, assets)
    add_word_classes(pipeline, other)
    splitter = train(
        nlp, [example.reference for example in treebank], other, RECIPES[nlp.vocab.lang]
    )
    nlp.tokenizer.to_disk(pipeline / "tokenizer", exclude=["vocab"])  # type: ignore[union-attr]
    splitter.to_disk(pipeline / "stack_splitter", exclude=["vocab"])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
