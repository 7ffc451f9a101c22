"""`stack_tagger`: one classifier for each tagset, on the encoder's states."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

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

from ..doc import (
    NO_FEATURES,
    TAGS,
    TAGS_ONLY,
    TREEBANK_TAGSETS,
    read_tags,
    register_extensions,
    set_columns,
)
from ..doc.keys import TREEBANK
from ..doc.tags import add_features
from ..errors import InputError
from ..ml.confidence import log_odds, probability
from ..ml.network import Array, network_of
from ..ml.tagger.features import attested_features, compatible, reconcile, usual_names
from ..ml.tagger.split_features import SplitFeatures, values_in
from ..ml.upstream import States
from ..ml.words import Ints, Words
from .base import (
    MISSING,
    Component,
    GetExamples,
    cross_entropy,
    fit_confidences,
    label_ids,
    label_keys,
    new_cfg,
    store_confidences,
    training_docs,
    warn_of_unknown_labels,
)
from .given_tags import drop_states, given_tags, offer_states, steer_scores, winning_columns
from .gold import Gold
from .learner import Learner
from .roles import Calibrated, HasTagsets

_WHITESPACE_TAGS = {TAG: "_SP", POS: "SPACE", MORPH: "_"}
_DECISIVE = 1e4


@dataclass
class Tagging:
    words: Words
    scores: dict[str, Array]  # [words, tags] for each trained tagset
    steered: States | None = None


class Chosen(NamedTuple):
    tags: list[str]
    ids: Ints  # each word's among the tags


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
        split_features: bool = False,
        scorer: Callable | None = None,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.heads = dict.fromkeys(TREEBANK_TAGSETS, 1.0) if heads is None else dict(heads)
        fills = {TAG: tag_head, POS: pos_head, MORPH: morph_head}
        for tagset in set(fills.values()).difference([None], self.heads, TREEBANK_TAGSETS):
            raise InputError(f"'{name}' has no tagset '{tagset}'. It has: {', '.join(self.heads)}.")
        self.fills = {
            attribute: tagset for attribute, tagset in fills.items() if tagset in self.heads
        }
        self.annotate_in_update = annotate_in_update
        self.keep_annotations, self.confidence = keep_annotations, confidence
        self.split_features = split_features
        self.cfg = new_cfg(tagsets={}, calibration={})
        self._compatibility: tuple[tuple, Array] | None = None
        register_extensions()

    @property
    def tagsets(self) -> dict[str, list[str]]:
        """The tags of each tagset that found any in the training data.

        With `split_features`, those of "feats" are single values.
        """
        return self.cfg["tagsets"]

    def is_split(self, tagset: str) -> bool:
        return self.split_features and tagset == "feats"

    def columns_for(self, tagset: str, tags: Iterable[str]) -> set[str]:
        """What `tagsets[tagset]` must have for these tags to be predicted."""
        return values_in(tags) if self.is_split(tagset) else set(tags) - {""}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.tagsets.get(self.fills.get(TAG) or "", ()))

    @property
    def label_data(self) -> dict[str, list[str]]:
        return self.tagsets

    def add_label(self, label: str, tagset: str | None = None) -> int:
        """Before initialisation, add a tag to a tagset: by default the one for `token.tag_`."""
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
        found = {t: {*self.tagsets.get(t, ()), *(labels or {}).get(t, ())} for t in self.heads}
        for source in sources if labels is None else ():
            for example in source():
                for tagset, tags in found.items():
                    tags.update(read_tags(example.reference, tagset))
        found = {tagset: self.columns_for(tagset, tags) for tagset, tags in found.items()}
        self.cfg["tagsets"] = {tagset: sorted(tags) for tagset, tags in found.items() if tags}
        self.cfg["calibration"] = {}
        # With `labels`, the examples may be a mere sample.
        self.learn_features(get_examples() if labels is None else ())
        tag_counts = [len(tags) for tags in self.tagsets.values()]
        self.model.init(self.model, X=training_docs(*sources), Y=tag_counts)

    def learn_features(self, examples: Iterable[Example]) -> None:
        """From now on, give a UPOS only the features that it has in these gold examples.

        With `split_features`, that holds for each of their languages.
        """
        pairs: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for example in examples if {"upos", "feats"} <= self.tagsets.keys() else ():
            tags = (read_tags(example.reference, tagset) for tagset in ("upos", "feats"))
            pairs[example.predicted.user_data.get(TREEBANK, "")].update(zip(*tags, strict=True))
        self.cfg["features_of_upos"] = attested_features(chain.from_iterable(pairs.values()))
        names = {name: usual_names(own) for name, own in pairs.items() if name}
        self.cfg["features_of_language"] = names if self.split_features else {}

    def predict(self, docs: Iterable[Doc]) -> Tagging:
        words = Words(docs)
        tagging = self._tagging(words, self.model.predict(words) if len(words) else [])
        if self.keep_annotations and tagging.scores:
            winners = [self._winning_columns(words, tagset) for tagset in tagging.scores]
            tagging.steered = steer_scores(self.model, words, [*tagging.scores.values()], winners)
        return tagging

    def set_annotations(self, docs: Iterable[Doc], tagging: Tagging) -> None:
        docs, words = list(docs), tagging.words
        best = self._best_tags(tagging, self.keep_annotations)
        drop_states(docs)
        if tagging.steered:
            offer_states(words, tagging.steered)
        if self.confidence and (tagset := self._main_tagset()):
            store_confidences(words, docs, {"tag": self._confidences(tagging, tagset, best)})
        else:
            register_extensions()
        filled = {attribute: tagset for attribute, tagset in self.fills.items() if tagset in best}
        self._store_tags(docs, words, best, filled)
        # A sourced component's own vocab is not the Docs'.
        for vocab in {doc.vocab for doc in docs} if filled else ():
            keys = [
                _attribute_keys(vocab, attribute, best[tagset], words)
                for attribute, tagset in filled.items()
            ]
            table = np.array(keys).T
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
        for tagset in self.heads.keys() - self.tagsets.keys():
            self._report_unknown(tagset, self.columns_for(tagset, gold.tags(tagset)))
        for example in examples:
            if (name := example.reference.user_data.get(TAGS_ONLY)) and name not in self.heads:
                raise InputError(
                    f"'{self.name}' has no tagset '{name}' for the tag corpus of that name. "
                    f"It has: {', '.join(self.heads)}."
                )
        total, gradients = 0.0, []
        for tagset, scores in tagging.scores.items():
            weight = self.heads.get(tagset, 0.0)
            loss, gradient = self._tagset_loss(gold, tagset, scores)
            total += weight * loss
            gradients.append(None if gradient is None or not weight else weight * gradient)
        return total, gradients

    def _tagset_loss(self, gold: Gold, tagset: str, scores: Array) -> tuple[float, Array | None]:
        tags, known, ops = gold.tags(tagset), self.tagsets[tagset], self.model.ops
        self._report_unknown(tagset, self.columns_for(tagset, tags).difference(known))
        if self.is_split(tagset):
            loss, gradient = self._features().loss(to_numpy(scores), tags)
            return loss, None if gradient is None else ops.as_contig(ops.asarray(gradient))
        ids, _ = label_ids(tags, known)
        return cross_entropy(ops, scores, ids, gold.taught_labels(tagset, known))

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return super().score(examples, fills=self.fills, **kwargs)

    def calibrate(self, examples: Sequence[Example]) -> dict[str, int]:
        """Refit `token._.tag_confidence` on examples that the encoder has seen."""
        batches = []
        for batch in minibatch(examples, 64):
            tagging = self.predict(example.predicted for example in batch)
            if tagging.scores and (tagset := self._main_tagset()):
                gold = np.array(Gold(batch, tagging.words).tags(tagset))
                best = self._best_tags(tagging)[tagset].ids
                right = np.array(self.tagsets[tagset])[best] == gold
                evidence = _evidence(tagging.scores[tagset], best)
                batches.append({"tag": (evidence[gold != ""], right[gold != ""])})
        return fit_confidences(self.cfg["calibration"], batches)

    def _main_tagset(self) -> str | None:
        tagsets = (self.fills.get(TAG), self.fills.get(POS))
        return next((tagset for tagset in tagsets if tagset in self.tagsets), None)

    def _confidences(self, tagging: Tagging, tagset: str, best: dict[str, Chosen]) -> Array:
        if not tagging.scores:
            return np.empty(0)
        evidence = _evidence(tagging.scores[tagset], best[tagset].ids)
        confidences = probability(evidence, self.cfg["calibration"].get("tag"))
        if self.keep_annotations:
            confidences[list(map(bool, given_tags(tagging.words, tagset)))] = 1
        return confidences

    def _winning_columns(self, words: Words, tagset: str) -> Ints:
        tags = given_tags(words, tagset)
        if self.is_split(tagset):
            return self._features().winning_columns(tags)
        return winning_columns(tags, self.tagsets[tagset])

    def _tagging(self, words: Words, scores: list[Array]) -> Tagging:
        return Tagging(words, dict(zip(self.tagsets, scores, strict=False)))

    def _report_unknown(self, tagset: str, unknown: set[str]) -> None:
        if tagset in TREEBANK_TAGSETS:
            warn_of_unknown_labels(self.name, f"{tagset} tag", unknown)
        elif unknown:
            raise InputError(
                f"The corpus has tags that the '{tagset}' tagset of '{self.name}' doesn't know: "
                f"{', '.join(sorted(unknown))}. A trained classifier can't grow: map them to known "
                "tags, or train a new tagger."
            )

    def _best_tags(self, tagging: Tagging, keep: bool = False) -> dict[str, Chosen]:
        scores = {tagset: to_numpy(values) for tagset, values in tagging.scores.items()}
        paired = self.cfg.get("features_of_upos") and "upos" in scores and "feats" in scores
        for tagset in ("upos", "feats") if paired and keep else ():
            scores[tagset] = self._favouring_given(tagging.words, tagset, scores[tagset])
        ids = {tagset: values.argmax(axis=1) for tagset, values in scores.items()}
        tags = dict(self.tagsets)
        if self.split_features and "feats" in scores:
            own = self._in_own_language(tagging.words, scores["feats"], ids.get("upos"))
            tags["feats"], ids["feats"] = self._features().best(own, ids.get("upos"))
        elif paired:
            reconcile(scores["upos"], scores["feats"], ids["upos"], ids["feats"], self._features())
        no_words = np.empty(0, np.int64)
        return {tagset: Chosen(own, ids.get(tagset, no_words)) for tagset, own in tags.items()}

    def _in_own_language(self, words: Words, scores: Array, upos: Ints | None) -> Array:
        """Rule out the features that a word's UPOS has only in other languages."""
        if upos is None or not (names := self.cfg.get("features_of_language")):
            return scores
        of_doc = np.array([doc.user_data.get(TREEBANK, "") for doc in words.docs])
        of_word, scores = of_doc[words.doc_of_token[words.tokens]], scores.copy()
        for language in names.keys() & set(of_doc.tolist()):
            own = of_word == language
            scores[own] -= _DECISIVE * self._features().foreign(names[language])[upos[own]]
        return scores

    def _favouring_given(self, words: Words, tagset: str, scores: Array) -> Array:
        """So that features are chosen to fit a given UPOS, and the other way round."""
        given, _ = label_ids(given_tags(words, tagset), self.tagsets[tagset])
        return scores + _DECISIVE * (np.arange(scores.shape[1]) == given[:, None])

    def _features(self) -> Any:
        """`SplitFeatures`, or which bundles go with each UPOS. Made again when the tagger grows."""
        upos, attested = self.tagsets.get("upos", []), self.cfg.get("features_of_upos", {})
        source = upos, self.tagsets["feats"], attested
        if self._compatibility is None or self._compatibility[0] != source:
            make = SplitFeatures if self.split_features else compatible
            self._compatibility = tuple(map(copy, source)), make(*source)
        return self._compatibility[1]

    def _store_tags(
        self,
        docs: Sequence[Doc],
        words: Words,
        best: dict[str, Chosen],
        fills: dict[int, str] | None = None,
    ) -> None:
        columns = {
            tagset: list(map([*tags, ""].__getitem__, words.of_tokens(ids, MISSING).tolist()))
            for tagset, (tags, ids) in best.items()
        }
        for doc, span, tokens in zip(docs, words.doc_slices, words.table_tokens, strict=True):
            tags = {tagset: column[span] for tagset, column in columns.items()}
            for tagset in tags if self.keep_annotations else ():
                given = ("" if tag == NO_FEATURES else tag for tag in read_tags(doc, tagset))
                tags[tagset] = [old or new for old, new in zip(given, tags[tagset], strict=True)]
            set_columns(doc, TAGS, tags, fills, tokens)


def _evidence(scores: Array, chosen: Ints) -> Array:
    odds = log_odds(to_numpy(scores), chosen)
    return np.array([odds, np.logaddexp(0, -odds)]).T


def _attribute_keys(vocab: Vocab, attribute: int, chosen: Chosen, words: Words) -> Array:
    """What `Doc.from_array` takes for each token."""
    ids = words.of_tokens(chosen.ids, MISSING)
    tags = [*chosen.tags, _WHITESPACE_TAGS[attribute]]
    if attribute == POS:
        # spaCy allows only the universal tags there; any others are in `token._.tags`.
        return label_keys(ids, tags, lambda tag: UNIVERSAL_TAGS.get(tag, 0))
    add = partial(add_features, vocab) if attribute == MORPH else vocab.strings.add
    return label_keys(ids, tags, add)
