"""`stack_splitter`: sentence boundaries wherever the caller has set none."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.attrs import IS_SPACE, SENT_START
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from ..annotations import TAGS_ONLY
from ..models.network import Array
from ..models.words import Words
from .base import MISSING, Component, GetExamples, cross_entropy, label_ids, new_cfg, training_docs
from .gold import Gold
from .learner import Learner

_BLANK_LINE = re.compile(r"\n\s*\n|\r[^\S\n]*\r|\u2029")
# Learning word classes on the side helps it to find sentences that have no final punctuation.
_WORD_CLASS_WEIGHT = 0.1


@dataclass
class Boundaries:
    words: Words
    scores: list[Array]  # for boundaries and word classes; empty without words


class StackSplitter(Component, Learner, TrainablePipe):
    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "stack_splitter",
        *,
        scorer: Callable | None = None,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg = new_cfg(word_classes=sorted(filter(None, UNIVERSAL_TAGS)))

    def initialize(self, get_examples: GetExamples, *, nlp: Language | None = None) -> None:
        validate_get_examples(get_examples, "StackSplitter.initialize")
        self.model.init(self.model, X=training_docs(get_examples), Y=len(self.cfg["word_classes"]))

    def predict(self, docs: Iterable[Doc]) -> Boundaries:
        docs = list(docs)
        undecided = [not doc.has_annotation("SENT_START", require_complete=True) for doc in docs]
        words = Words(docs, used=undecided)
        return Boundaries(words, self.model.predict(words) if len(words) else [])

    def set_annotations(self, docs: Iterable[Doc], boundaries: Boundaries) -> None:
        docs, words = list(docs), boundaries.words
        given, is_space = words.token_attributes([SENT_START, IS_SPACE]).astype(np.int64).T
        opens = np.zeros(words.token_count, dtype=bool)
        if boundaries.scores:
            opens[words.tokens] = to_numpy(boundaries.scores[0].argmax(axis=1))
        for token in np.flatnonzero(is_space[:-1]).tolist():
            doc = words.doc_of_token[token]
            if _BLANK_LINE.search(docs[doc][token - words.doc_bounds[doc]].text):
                opens[token + 1] = True
        opens[words.doc_bounds[:-1][np.diff(words.doc_bounds) > 0]] = True
        # Where whitespace opens a sentence, the word after it doesn't open another.
        first_words = words.tokens[
            np.diff(words.given_sentence_of_token[words.tokens], prepend=-1) != 0
        ]
        opens[first_words[~np.isin(first_words, words.doc_bounds)]] = False
        starts = np.where(given != 0, given, np.where(opens, 1, -1)).astype(np.uint64)
        for doc, values in zip(docs, words.by_doc(starts), strict=True):
            if len(doc):
                doc.from_array([SENT_START], values)

    def learn(self, examples: Sequence[Example]) -> float:
        # A tag corpus has neither the treebank's spacing nor its idea of a sentence.
        used = [TAGS_ONLY not in example.reference.user_data for example in examples]
        words = Words((example.predicted for example in examples), used=used)
        if not len(words):
            return 0.0
        scores, backprop = self.model.begin_update(words)
        loss, gradients = self.get_loss(examples, Boundaries(words, scores))
        backprop(gradients)
        return loss

    def get_loss(
        self, examples: Sequence[Example], boundaries: Boundaries
    ) -> tuple[float, list[Array | None]]:
        words, ops = boundaries.words, self.model.ops
        gold = Gold(examples, words)
        opens = gold.sentence_starts()
        opens[np.diff(words.doc_of_token[words.tokens], prepend=-1) != 0] = MISSING
        loss, d_opens = cross_entropy(ops, boundaries.scores[0], opens)
        classes, _ = label_ids(gold.tags("upos"), self.cfg["word_classes"])
        _, d_classes = cross_entropy(ops, boundaries.scores[1], classes)
        return loss, [d_opens, None if d_classes is None else _WORD_CLASS_WEIGHT * d_classes]
