"""Mixing a teacher's labels into a training run."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Config

from ...doc import TAGS, get_columns, set_columns
from ..data.batcher import pools
from ..data.readers import make_example
from .cache import read_index, read_shard

_BATCHER = "stackparse.Distilling.v1"
_TAG_CORPUS = "teacher_labels"
_STREAMED_WORDS = 40_000

Batcher = Callable[[Iterable[Example]], Iterable[list[Example]]]


@registry.readers("stackparse.TeacherLabels.v1")
def create_labels(path: str | Path) -> "TeacherLabels":
    """The Docs that `stackparse distill` had a teacher label. `path` lists their shards."""
    return TeacherLabels(Path(path))


@registry.batchers("stackparse.Distilling.v1")
def create_distilling_batcher(batcher: Callable, labels: Any, ratio: float) -> Batcher:
    """`batcher` gets the treebank and, for each of its words, `ratio` of the teacher's."""

    def batches(stream: Iterable[Example]) -> Iterable[list[Example]]:
        for examples in pools(stream, _STREAMED_WORDS):
            examples += labels.sample(examples[0].reference.vocab, ratio * sum(map(len, examples)))
            random.shuffle(examples)
            yield from batcher(examples)

    return batches


class TeacherLabels:
    """Read from disk shard by shard, so only an epoch's part need fit in memory."""

    def __init__(self, index: Path) -> None:
        self._index = index
        self._unread: list[Path] = []

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for shard in self._shards:
            yield from _examples(shard, nlp.vocab)

    def sample(self, vocab: Vocab, words: float) -> list[Example]:
        """About that many words, or all there are. Every shard has its turn before any repeats."""
        examples: list[Example] = []
        for _ in self._shards:
            if words <= 0:
                break
            self._unread = self._unread or random.sample(self._shards, len(self._shards))
            found = list(_examples(self._unread.pop(), vocab))
            examples += found
            words -= sum(map(len, found))
        return examples

    @cached_property
    def _shards(self) -> list[Path]:
        return read_index(self._index)


def _examples(shard: Path, vocab: Vocab) -> Iterator[Example]:
    for doc in read_shard(shard, vocab):
        example = make_example(doc)
        # For a parser that embeds tags.
        set_columns(example.predicted, TAGS, get_columns(doc, TAGS))
        yield example


def with_teacher(config: Config, index: Path, ratio: float) -> Config:
    """A config that `spacy train` can run too, while the cache is there."""
    filled, config = config.interpolate(), config.copy()
    labels = {"@readers": "stackparse.TeacherLabels.v1", "path": str(index)}
    config["training"]["batcher"] = {
        "@batchers": _BATCHER,
        "ratio": ratio,
        "labels": labels,
        "batcher": config["training"]["batcher"],
    }
    # New components take their words and tags from the teacher's text too.
    for name, component in filled["components"].items():
        if component.get("factory") in ("stack_encoder", "stack_tagger", "stack_ner"):
            given = filled["initialize"]["components"].get(name, {})
            corpora = {**(given.get("tag_corpora") or {}), _TAG_CORPUS: labels}
            config["initialize"]["components"][name] = {**given, "tag_corpora": corpora}
    return config


def without_teacher(config: Config) -> Config:
    """A student's saved config has a teacher already."""
    config = config.copy()
    batcher = config.get("training", {}).get("batcher", {})
    if batcher.get("@batchers") == _BATCHER:
        config["training"]["batcher"] = batcher["batcher"]
    for component in config.get("initialize", {}).get("components", {}).values():
        if isinstance(component.get("tag_corpora"), dict):
            component["tag_corpora"].pop(_TAG_CORPUS, None)
    return config
