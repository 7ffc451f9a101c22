"""`stack_lemmatizer`: spaCy's edit trees on lower-case words, with a second head for the case.

Keeping case out of the trees lets "Dogs" and "DOGS" share the tree of "dogs". Unlike the stock
component, this one sets nothing if the training data has no lemmas.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from os.path import commonprefix
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, ORTH
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from thinc.api import to_numpy

from ..models.network import Array
from ..models.words import Words
from .base import MISSING, Component, GetExamples, cross_entropy, new_cfg, training_docs
from .gold import Gold
from .learner import Learner


def _case_as_in_word(form: str, lemma: str) -> str:
    shared = len(commonprefix([form.lower(), lemma])) if len(form.lower()) == len(form) else 0
    return form[:shared] + lemma[shared:]


_CASINGS: tuple[Callable[[str, str], str], ...] = (
    lambda form, lemma: lemma,
    _case_as_in_word,
    lambda form, lemma: lemma.capitalize(),
    lambda form, lemma: lemma.upper(),
)


class StackLemmatizer(Component, Learner, EditTreeLemmatizer):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cfg = new_cfg(labels=[])

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: dict | None = None,
    ) -> None:
        validate_get_examples(get_examples, "StackLemmatizer.initialize")
        if labels is None:
            pairs = Counter(
                (token.lower_, token.lemma_.lower())
                for example in get_examples()
                for token in example.reference
                if token.lemma and not token.is_space
            )
            counts: Counter[int] = Counter()
            for pair, count in pairs.items():
                counts[self.trees.add(*pair)] += count
            self.cfg["labels"] = sorted(t for t, n in counts.items() if n >= self.min_tree_freq)
        else:
            self._add_labels(labels)
        sizes = [len(self.labels), len(_CASINGS)] if self.labels else []
        self.model.init(self.model, X=training_docs(get_examples), Y=sizes)

    def predict(self, docs: Iterable[Doc]) -> list[list[str]]:  # type: ignore[override]
        """For each Doc, each token's lemma."""
        words = Words(docs)
        scores = self.model.predict(words) if len(words) else []
        if not self.labels:
            return [[] for _ in words.docs]
        lemmas = [_forms(doc) for doc in words.docs]
        flat = [form for forms in lemmas for form in forms]
        if scores:
            tree_scores, casing_scores = map(to_numpy, scores)
            best, casings = tree_scores.argmax(axis=1).tolist(), casing_scores.argmax(1).tolist()
            for word, token in enumerate(words.tokens.tolist()):
                form = flat[token]
                lemma = self._apply(form.lower(), best[word], tree_scores[word])
                flat[token] = _CASINGS[casings[word]](form, lemma)
        return words.by_doc(flat)

    def set_annotations(self, docs: Iterable[Doc], batch: list[list[str]]) -> None:
        for doc, lemmas in zip(docs, batch, strict=True):
            if lemmas:
                keys = np.array([doc.vocab.strings.add(lemma) for lemma in lemmas], dtype=np.uint64)
                given = doc.to_array(LEMMA)
                doc.from_array([LEMMA], keys if self.overwrite else np.where(given, given, keys))

    def learn(self, examples: Sequence[Example]) -> float:
        words = Words(example.predicted for example in examples)
        scores, backprop = self.model.begin_update(words)
        loss, gradients = self.get_loss(examples, (words, scores))
        backprop(gradients)
        return loss

    def get_loss(self, examples: Any, prediction: Any) -> tuple[float, list[Array]]:
        words, scores = prediction
        if not scores:
            return 0.0, []
        forms = [form for doc in words.docs for form in _forms(doc)]
        label_of_tree = {tree: label for label, tree in enumerate(self.labels)}
        gold = np.full((2, len(words)), MISSING)
        for word, lemma in enumerate(Gold(examples, words).lemmas()):
            if lemma:
                form, lower = forms[words.tokens[word]], lemma.lower()
                gold[0, word] = label_of_tree.get(self.trees.add(form.lower(), lower), MISSING)
                fits = (i for i, casing in enumerate(_CASINGS) if casing(form, lower) == lemma)
                gold[1, word] = next(fits, MISSING)
        losses, gradients = zip(
            *(cross_entropy(self.model.ops, s, ids) for s, ids in zip(scores, gold, strict=True)),
            strict=True,
        )
        return sum(losses), list(gradients)

    def _apply(self, form: str, best: int, scores: Array) -> str:
        """The result of the best tree that fits the word, or else the word."""
        trees = self.cfg["labels"]
        if lemma := self.trees.apply(trees[best], form):
            return lemma
        others = (self.trees.apply(trees[i], form) for i in np.argsort(-scores)[1 : self.top_k])
        return next(filter(None, others), form)


def _forms(doc: Doc) -> list[str]:
    strings = doc.vocab.strings
    return [strings[orth] for orth in doc.to_array(ORTH).tolist()]
