"""Adapting a pipeline to a genre, by self-training and with a little tagged data.

The pipeline labels the text once, and then learns its own decisions under dropout and
augmentation. Those labels are also what holds it near its source genre, whose data it lacks.
Doubtful decisions stay in: leaving them out gains less on tweets.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, ORTH
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam

from ..annotating import Item, annotate
from ..annotations import TAGS, TREEBANK_TAGSETS, get_columns, read_tags, set_columns
from ..corpus.docs import sentences_to_doc, words_to_doc
from ..corpus.sentence import Sentence, passages
from ..corpus.tagsets import mostly_among
from ..errors import InputError
from ..examples import augmenters
from ..examples.batcher import create_batcher
from ..examples.readers import make_example
from ..models.network import network_of
from ..pipeline.encoder import StackEncoder
from ..pipeline.networks import models
from ..pipeline.parser import StackParser
from ..pipeline.tagger import StackTagger
from ..training.checkpoints import Checkpoints
from ..training.identity import digest
from ..training.loop import Loop, Plan
from ..training.schedules import warmup_decay
from .growing import add_tags, add_words

MAX_WORDS = 1_000_000

_MIN_WORD_COUNT = 3
_BATCH_WORDS = 1000
_DROPOUT = 0.3
# The tagger's classifiers move faster than the shared layers, since the parser doesn't read them.
_RATE, _CLASSIFIER_RATE = 3e-4, 3e-3
_MIN_SHARE_OF_KNOWN_TAGS = 0.95


class Adaptation:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.examples: list[Example] = []
        self.words = 0
        self._taggers = [name for name, c in nlp.pipeline if isinstance(c, StackTagger)]
        if not self._taggers:
            raise InputError("Only a pipeline with a stack_tagger can be adapted.")
        self._gold_tags: dict[str, set[str]] = {}

    def add_text(self, items: Iterable[Item]) -> Iterator[Doc]:
        """Yields each Doc as it is labelled. Any annotation that the items have is ignored."""
        for result in annotate(self.nlp, map(self._unlabelled, items)):
            assert isinstance(result, Doc)
            self._add(result)
            yield result

    def add_tagged(self, sentences: Sequence[Sentence], tagset: str | None) -> None:
        """The corpus gives tags only: its trees may follow other conventions than the parser's."""
        golds = [sentences_to_doc(self.nlp.vocab, p, lossless=False) for p in passages(sentences)]
        taught = self._tagsets_for(golds, tagset)
        inputs = (words_to_doc(self.nlp.vocab, passage) for passage in passages(sentences))
        for gold, doc in zip(golds, self.nlp.pipe(inputs), strict=True):
            self._add(doc)
            given = {name: read_tags(gold, column) for column, name in taught.items()}
            set_columns(doc, TAGS, given)
            for name, tags in given.items():
                self._gold_tags.setdefault(name, set()).update(tags)

    def tags_of(self, name: str) -> set[str]:
        """The tags that a tagset will have. Empty, if there will be no such tagset."""
        return {*self._tagsets.get(name, ()), *self._gold_tags.get(name, ())}

    def grow(self) -> int:
        """Make room for the new tags and words. Gives the number of words."""
        for name, tags in self._gold_tags.items():
            add_tags(self.nlp, self._taggers[0], name, tags)
        counts = Counter(token.text for example in self.examples for token in example.reference)
        encoders = [layer for layer in models(self.nlp) if "lexicon" in layer.attrs]
        return max([add_words(encoder, counts, _MIN_WORD_COUNT) for encoder in encoders])

    def train(
        self, epochs: int, seed: int, checkpoints: Checkpoints, report: Callable[[int, int], None]
    ) -> None:
        """`report` gets the number of steps that are done, and that of all."""
        noise = {
            "lower": augmenters.lower_case(0.1),
            "typos": augmenters.typos(0.1),
            "punctuation": augmenters.varied_punctuation(0.1),
        }
        batcher = create_batcher(_BATCH_WORDS, augmenters=noise)
        last = max(1, epochs * self.words // _BATCH_WORDS - 1)
        rate: Any = warmup_decay(_RATE, last + 1)
        optimizer = Adam(rate, beta2=0.95, L2=0.0, grad_clip=5.0, use_averages=False)
        trained = self._trained_components()
        for name in self._taggers if self._gold_tags else ():
            network_of(trained[name].model).rate_scale = _CLASSIFIER_RATE / _RATE
        others = [name for name in self.nlp.pipe_names if name not in trained]
        epoch = partial(batcher, self.examples)
        plan = Plan(epoch, optimizer, _DROPOUT, seed, max_steps=last, frozen_components=others)
        for step in Loop(self.nlp, plan, checkpoints).steps():
            report(step + 1, last + 1)

    def identity(self, *settings: object) -> str:
        """Of the model's own labels too, so it differs from model to model."""
        docs = (example.reference for example in self.examples)
        labels = ((d.to_array([ORTH, HEAD, DEP]).tolist(), get_columns(d, TAGS)) for d in docs)
        return digest(map(str, chain(settings, [self.nlp.config.to_str()], labels)))

    @property
    def _tagsets(self) -> dict[str, list[str]]:
        return self.nlp.get_pipe(self._taggers[0]).tagsets  # type: ignore[attr-defined]

    def _trained_components(self) -> dict[str, Any]:
        """Whatever listens to the encoder must move with it."""
        encoders = [c for _, c in self.nlp.pipeline if isinstance(c, StackEncoder)]
        listeners = {name for encoder in encoders for name in encoder.listening_components}
        return {
            name: component
            for name, component in self.nlp.pipeline
            if name in listeners or isinstance(component, (StackEncoder, StackTagger, StackParser))
        }

    def _unlabelled(self, item: Item) -> Item:
        return words_to_doc(self.nlp.vocab, [item]) if isinstance(item, Sentence) else item

    def _add(self, doc: Doc) -> None:
        if not len(doc):
            return
        self.words += len(doc)
        if self.words > MAX_WORDS:
            raise InputError(f"That is over {MAX_WORDS:,} words. Adapt on a sample of them.")
        example = make_example(doc)
        # A parser that embeds tags reads the ones that it would get in use.
        set_columns(example.predicted, TAGS, get_columns(doc, TAGS))
        doc.tensor = np.zeros((0,), dtype=np.float32)
        self.examples.append(example)

    def _tagsets_for(self, golds: Sequence[Doc], tagset: str | None) -> dict[str, str]:
        """From each column of tags that the corpus has to the tagset that it teaches."""
        columns = [tagset] if tagset else list(TREEBANK_TAGSETS)
        tags = {c: [tag for doc in golds for tag in read_tags(doc, c) if tag] for c in columns}
        taught = {column: column for column in columns if tags[column]}
        if not taught:
            raise InputError("The tagged corpus has no tags.")
        known = self._tagsets
        if tagset in known and known[tagset] and not mostly_among(tags[tagset], set(known[tagset])):
            raise InputError(
                f"Most of the corpus's tags aren't among the model's for '{tagset}'. "
                "Give them a new name with --tagset."
            )
        if tagset is None and "xpos" in taught:
            shares = {h: np.isin(tags["xpos"], known[h]).mean() for h in known}
            taught["xpos"] = max(shares, key=shares.__getitem__)
            if shares[taught["xpos"]] < _MIN_SHARE_OF_KNOWN_TAGS:
                raise InputError(
                    "The tagged corpus isn't in any of the model's tagsets. "
                    "Name its own with --tagset NAME."
                )
        return taught
