"""`stackparse.Jackknifed.v1`: training examples whose input tags are as wrong as a tagger's."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from spacy import registry
from spacy.language import Language
from spacy.training import Example
from thinc.api import Config

from ..doc import TAGS, get_columns, set_columns
from .folds import contiguous_folds, train_quietly

_TAGGING_FACTORIES = ("stack_encoder", "stack_tagger")
_DEV_DOCS = 50

# `spacy train` makes one reader to initialise with and another to train with.
_tagged: WeakKeyDictionary[Language, list[Example]] = WeakKeyDictionary()


@registry.readers("stackparse.Jackknifed.v1")
def create_jackknifed(corpus: Callable, folds: int = 5) -> Callable[[Language], Iterator[Example]]:
    """The examples of `corpus`, with input tags from taggers that never saw their fold."""
    return partial(_examples, corpus, folds)


def _examples(corpus: Callable, folds: int, nlp: Language) -> Iterator[Example]:
    if nlp not in _tagged:
        examples = list(corpus(nlp))
        parts = contiguous_folds(examples, folds, "Docs")
        for number, held_out in enumerate(parts):
            print(f"Jack-knifing: training tagger {number + 1} of {folds}", file=sys.stderr)
            rest = [eg.reference for part in parts if part is not held_out for eg in part]
            # The run needs a dev set, and the held-out fold must not steer it.
            _tag(train_quietly(_tagger_config(nlp), rest, rest[:_DEV_DOCS]), held_out)
        _tagged[nlp] = examples
    return iter(_tagged[nlp])


def _tagger_config(nlp: Language) -> Config:
    config = nlp.config.interpolate()
    names = [n for n in nlp.component_names if nlp.get_pipe_meta(n).factory in _TAGGING_FACTORIES]
    config["nlp"].update(pipeline=names, disabled=[])
    for section in (config, config["initialize"]):
        section["components"] = {n: c for n, c in section["components"].items() if n in names}
    for role in ("train", "dev"):
        config["corpora"][role] = {"@readers": "stackparse.Corpus.v1", "path": f"${{paths.{role}}}"}
    config["training"].update(
        train_corpus="corpora.train",
        dev_corpus="corpora.dev",
        score_weights={},
        before_to_disk=None,
    )
    return Config(config, is_interpolated=False)


def _tag(tagger: Language, examples: Sequence[Example]) -> None:
    docs = tagger.pipe(example.predicted.copy() for example in examples)
    for example, doc in zip(examples, docs, strict=True):
        set_columns(example.predicted, TAGS, get_columns(doc, TAGS))
