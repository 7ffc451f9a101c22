"""`stack_tagger`: one head for each tagset, on the encoder's states."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from spacy.attrs import MORPH, POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from ..annotations import (
    NO_FEATURES,
    TAGS,
    TAGS_ONLY,
    TREEBANK_TAGSETS,
    read_tags,
    register_extensions,
    set_columns,
)
from ..decoding.confidence import log_odds, probability
from ..errors import InputError
from ..models.network import Array, network_of
from ..models.words import Ints, Words
from .base import (
    MISSING,
    Component,
    GetExamples,
    cross_entropy,
    fit_confidences,
    label_ids,
    new_cfg,
    store_confidences,
    training_docs,
    warn_of_unknown_labels,
)
from .gold import Gold
from .learner import Learner
from .roles import Calibrated, HasTagsets

_WHITESPACE_TAGS = {TAG: "_SP", POS: "SPACE", MORPH: "_"}


@dataclass
class Tagging:
    words: Words
    scores: dict[str, Array]  # [words, tags] for each trained head


class StackTagger(Component, Learner, HasTagsets, Calibrated, TrainablePipe):
    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "stack_tagger",
        *,
        heads: dict[str, float] | None = None,
        tag_head: str | None = "xpos",
        pos_head: str | None = "upos",
        morph_head: str | None = "feats",
        annotate_in_update: bool = False,
        keep_annotations: bool = False,
        confidence: bool = True,
        scorer: Callable | None = None,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.heads = dict.fromkeys(TREEBANK_TAGSETS, 1.0) if heads is None else dict(heads)
        fills = {TAG: tag_head, POS: pos_head, MORPH: morph_head}
        for head in set(fills.values()).difference([None], self.heads, TREEBANK_TAGSETS):
            raise InputError(f"'{name}' has no head '{head}'. It has: {', '.join(self.heads)}.")
        self.fills = {attribute: head for attribute, head in fills.items() if head in self.heads}
        self.annotate_in_update = annotate_in_update
        self.keep_annotations, self.confidence = keep_annotations, confidence
        self.cfg = new_cfg(tagsets={}, calibration={})
        register_extensions()

    @property
    def tagsets(self) -> dict[str, list[str]]:
        """The tags of each head that found any in the training data."""
        return self.cfg["tagsets"]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.tagsets.get(self.fills.get(TAG) or "", ()))

    @property
    def label_data(self) -> dict[str, list[str]]:
        return self.tagsets

    def add_label(self, label: str, tagset: str | None = None) -> int:
        """Before initialisation, add a tag to a head: by default the one for `token.tag_`."""
        tagset = tagset or self.fills.get(TAG) or "xpos"
        if tagset not in self.heads:
            raise InputError(
                f"'{self.name}' has no tagset '{tagset}'. It has: {', '.join(self.heads)}."
            )
        if label in self.tagsets.get(tagset, ()):
            return 0
        if network_of(self.model).is_initialised:
            raise InputError(f"'{self.name}' is initialised, and can't take the tag '{label}'.")
        self.tagsets.setdefault(tagset, []).append(label)
        return 1

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: dict[str, list[str]] | None = None,
        tag_corpora: dict[str, Any] | None = None,
    ) -> None:
        validate_get_examples(get_examples, "StackTagger.initialize")
        sources: list[GetExamples] = [partial(c, nlp) for c in (tag_corpora or {}).values()]
        sources.insert(0, get_examples)
        found = {h: {*self.tagsets.get(h, ()), *(labels or {}).get(h, ())} for h in self.heads}
        for source in sources if labels is None else ():
            for example in source():
                for head, tags in found.items():
                    tags.update(read_tags(example.reference, head))
        self.cfg["tagsets"] = {h: sorted(tags - {""}) for h, tags in found.items() if tags - {""}}
        self.cfg["calibration"] = {}
        tag_counts = [len(tags) for tags in self.tagsets.values()]
        self.model.init(self.model, X=training_docs(*sources), Y=tag_counts)

    def predict(self, docs: Iterable[Doc]) -> Tagging:
        words = Words(docs)
        return self._tagging(words, self.model.predict(words) if len(words) else [])

    def set_annotations(self, docs: Iterable[Doc], tagging: Tagging) -> None:
        register_extensions()
        docs, words = list(docs), tagging.words
        best = self._best_tags(tagging)
        if self.confidence and (head := self._main_head(tagging)):
            evidence = _evidence(tagging.scores[head])
            confidence = probability(evidence, self.cfg["calibration"].get("tag"))
            if self.keep_annotations:
                given = np.array([bool(tag) for doc in docs for tag in read_tags(doc, head)])
                confidence[given[words.tokens]] = 1
            store_confidences(words, docs, {"tag": confidence})
        self._store_tags(docs, words, best)
        filled = {attribute: head for attribute, head in self.fills.items() if head in best}
        if not filled:
            return
        # A sourced component's own vocab is not the Docs'.
        for vocab in {doc.vocab for doc in docs}:
            keys = [
                _attribute_keys(vocab, attribute, self.tagsets[head])[best[head]]
                for attribute, head in filled.items()
            ]
            table = np.stack(keys, axis=1)
            if self.keep_annotations:
                old = words.token_attributes(list(filled))
                table = np.where((old == 0) | (old == vocab.morphology.add("_")), table, old)
            for doc, values in zip(docs, words.by_doc(table), strict=True):
                if doc.vocab is vocab and len(doc):
                    doc.from_array(list(filled), values)

    def learn(self, examples: Sequence[Example]) -> float:
        words = Words(example.predicted for example in examples)
        scores, backprop = self.model.begin_update(words)
        tagging = self._tagging(words, scores)
        loss, gradients = self.get_loss(examples, tagging)
        backprop(gradients)
        if self.annotate_in_update:
            self._store_tags(words.docs, words, self._best_tags(tagging))
        return loss

    def get_loss(
        self, examples: Sequence[Example], tagging: Tagging
    ) -> tuple[float, list[Array | None]]:
        gold = Gold(examples, tagging.words)
        for head in self.heads.keys() - self.tagsets.keys():
            self._report_unknown(head, set(gold.tags(head)) - {""})
        for example in examples:
            if (name := example.reference.user_data.get(TAGS_ONLY)) and name not in self.heads:
                raise InputError(
                    f"'{self.name}' has no head '{name}' for the tag corpus of that name. "
                    f"It has: {', '.join(self.heads)}."
                )
        total, gradients = 0.0, []
        for head, scores in tagging.scores.items():
            ids, unknown = label_ids(gold.tags(head), self.tagsets[head])
            self._report_unknown(head, unknown)
            weight = self.heads.get(head, 0.0)
            taught = gold.taught_labels(head, self.tagsets[head])
            loss, gradient = cross_entropy(self.model.ops, scores, ids, taught)
            total += weight * loss
            gradients.append(None if gradient is None or not weight else weight * gradient)
        return total, gradients

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return super().score(examples, fills=self.fills, **kwargs)

    def calibrate(self, examples: Sequence[Example]) -> dict[str, int]:
        """Refit `token._.tag_confidence` on examples that the encoder has seen."""
        batches = []
        for batch in minibatch(examples, 64):
            tagging = self.predict(example.predicted for example in batch)
            if head := self._main_head(tagging):
                gold = np.array(Gold(batch, tagging.words).tags(head))
                scores = to_numpy(tagging.scores[head])
                right = np.array(self.tagsets[head])[scores.argmax(axis=1)] == gold
                batches.append({"tag": (_evidence(scores)[gold != ""], right[gold != ""])})
        return fit_confidences(self.cfg["calibration"], batches)

    def _main_head(self, tagging: Tagging) -> str | None:
        heads = (self.fills.get(TAG), self.fills.get(POS))
        return next((head for head in heads if head in tagging.scores), None)

    def _tagging(self, words: Words, scores: list[Array]) -> Tagging:
        return Tagging(words, dict(zip(self.tagsets, scores, strict=False)))

    def _report_unknown(self, head: str, unknown: set[str]) -> None:
        if head in TREEBANK_TAGSETS:
            warn_of_unknown_labels(self.name, f"{head} tag", unknown)
        elif unknown:
            raise InputError(
                f"The corpus has tags that the '{head}' head of '{self.name}' doesn't know: "
                f"{', '.join(sorted(unknown))}. A trained head can't grow: map them to known tags, "
                "or train a new tagger."
            )

    def _best_tags(self, tagging: Tagging) -> dict[str, Ints]:
        """For each head, every token's tag id; whitespace has MISSING."""
        best = {head: np.full(tagging.words.token_count, MISSING) for head in self.tagsets}
        for head, scores in tagging.scores.items():
            best[head][tagging.words.tokens] = to_numpy(scores.argmax(axis=1))
        return best

    def _store_tags(self, docs: Sequence[Doc], words: Words, best: dict[str, Ints]) -> None:
        columns = {
            head: words.by_doc(np.array([*self.tagsets[head], ""], dtype=object)[ids].tolist())
            for head, ids in best.items()
        }
        for i, doc in enumerate(docs):
            tags = {head: per_doc[i] for head, per_doc in columns.items()}
            for head in tags if self.keep_annotations else ():
                given = ("" if tag == NO_FEATURES else tag for tag in read_tags(doc, head))
                tags[head] = [old or new for old, new in zip(given, tags[head], strict=True)]
            set_columns(doc, TAGS, tags)


def _evidence(scores: Array) -> Array:
    scores = to_numpy(scores)
    odds = log_odds(scores, scores.argmax(axis=1))
    return np.column_stack([odds, np.logaddexp(0, -odds)])


def _attribute_keys(vocab: Vocab, attribute: int, tags: list[str]) -> Array:
    """What `Doc.from_array` takes for each tag and, last, for whitespace."""
    tags = [*tags, _WHITESPACE_TAGS[attribute]]
    if attribute == POS:
        # spaCy allows only the universal tags there; any others are in `token._.tags`.
        return np.array([UNIVERSAL_TAGS.get(tag, 0) for tag in tags], dtype=np.uint64)
    add = vocab.morphology.add if attribute == MORPH else vocab.strings.add
    return np.array([add(tag) for tag in tags], dtype=np.uint64)
