"""`stack_ner`: named entities, as one more set of tags on the encoder's states."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from ..doc.entities import BEGINS, INSIDE, OUTSIDE
from ..errors import InputError
from ..ml.ner.decoder import POSITIONS, best_spans, tag_names
from ..ml.network import Array, network_of
from ..ml.weights import Weights
from ..ml.words import Words
from .base import Component, GetExamples, cross_entropy, label_ids, new_cfg, training_docs
from .gold import Gold
from .learner import Learner


class EntityScores(NamedTuple):
    words: Words
    scores: Array  # [words, tags]


class StackNER(Component, Learner, TrainablePipe):
    def __init__(
        self, vocab: Vocab, model: Model, name: str = "stack_ner", *, scorer: Callable | None = None
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg = new_cfg(labels=[])

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def add_label(self, label: str) -> int:
        """A trained network grows, and predicts the label only once it has learned it."""
        if label in self.labels:
            return 0
        self.cfg["labels"].append(label)
        if (network := network_of(self.model)).is_initialised:
            arrays = dict(network.weights.arrays)
            # The new tags start as O, only less likely.
            for name, handicap in (("output.weight", 0), ("output.bias", 5)):
                new = arrays[name][:1].repeat(len(POSITIONS), axis=0) - handicap
                arrays[name] = np.concatenate([arrays[name], new])
            network.weights = Weights(network.sizes | {"tags": len(arrays[name])}, arrays)
        return 1

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        tag_corpora: dict[str, Any] | None = None,
    ) -> None:
        validate_get_examples(get_examples, "StackNER.initialize")
        sources: list[GetExamples] = [get_examples]
        sources += [partial(corpus, nlp) for corpus in (tag_corpora or {}).values()]
        found = {*self.labels, *(labels or ())}
        for source in sources if labels is None else ():
            found.update(_gold_labels(source()))
        if not found:
            raise InputError(
                f"'{self.name}' can't learn: the training data has no entities. If a file has "
                "them in a column of IOB tags, name it as iob:FILE."
            )
        self.cfg["labels"] = sorted(found)
        docs = partial(training_docs, *sources)
        self.model.init(self.model, X=docs, Y=len(tag_names(self.labels)))

    def predict(self, docs: Iterable[Doc]) -> EntityScores:
        words = Words(docs)
        return EntityScores(words, self.model.predict(words))

    def set_annotations(self, docs: Iterable[Doc], predicted: EntityScores) -> None:
        words, scores = predicted.words, to_numpy(predicted.scores)
        table = words.token_attributes([ENT_IOB, ENT_TYPE]).copy()
        # As in spaCy's `ner`, O is no obstacle: setting `doc.ents` leaves it on all other tokens.
        taken = (table[:, 0] == BEGINS) | (table[:, 0] == INSIDE)
        if has_entities := taken.any():
            scores = scores.copy()
            scores[words.of_words(taken), 1:] = -np.inf
        table[~taken] = OUTSIDE, 0
        firsts, lasts, labels = best_spans(scores, words.lengths)
        starts, ends = words.tokens[firsts], words.tokens[lasts] + 1
        spans = starts, ends, words.doc_of_token[starts], labels
        for start, end, doc, label in zip(*(column.tolist() for column in spans), strict=True):
            # Whitespace between the words can be taken too.
            if not (has_entities and taken[start:end].any()):
                # A sourced component's own vocab is not the Docs'.
                table[start:end, 1] = words.docs[doc].vocab.strings.add(self.cfg["labels"][label])
                table[start:end, 0], table[start, 0] = INSIDE, BEGINS
        for doc, values in zip(docs, words.by_doc(table), strict=True):
            if len(doc):
                doc.from_array([ENT_IOB, ENT_TYPE], values)

    def learn(self, examples: Sequence[Example]) -> float:
        for label in sorted(_gold_labels(examples)):
            self.add_label(label)
        words = Words(example.predicted for example in examples)
        scores, backprop = self.model.begin_update(words)
        loss, gradient = self.get_loss(examples, EntityScores(words, scores))
        backprop(gradient)
        return loss

    def get_loss(
        self, examples: Sequence[Example], predicted: EntityScores
    ) -> tuple[float, Array | None]:
        ids, _ = label_ids(Gold(examples, predicted.words).entities(), tag_names(self.labels))
        return cross_entropy(self.model.ops, predicted.scores, ids)


def _gold_labels(examples: Iterable[Example]) -> set[str]:
    return {entity.label_ for example in examples for entity in example.reference.ents}
