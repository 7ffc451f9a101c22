"""`stack_lemmatizer`: lemmas that are ranked with the help of a network's guesses.

The network scores spaCy's edit trees on lower-case words, and the case apart, so that "Dogs" and
"DOGS" share the tree of "dogs". It is asked only about the few words that form and tags don't
settle. Unlike the stock component, this one sets nothing if the training data has no lemmas.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.attrs import ORTH
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from thinc.api import to_numpy

from ..doc import respelled_forms
from ..lemmas.casing import CASING_BIAS, CASINGS
from ..lemmas.dictionary import Dictionary
from ..lemmas.ranking import Guess
from ..lemmas.treebank import Counts, count_lemmas
from ..lemmas.word import TaggedWord, spell
from ..ml.network import Array, run
from ..ml.upstream import require_tensors
from ..ml.words import Words
from .base import MISSING, Component, GetExamples, cross_entropy, new_cfg, training_docs
from .gold import Gold
from .learner import Learner
from .lemmatizing import Lemmatizing, Unsettled

_TABLES = ("treebank", "lexicon")


class StackLemmatizer(Component, Learner, Lemmatizing, EditTreeLemmatizer):
    language = ""  # It has one treebank, whatever the language.

    def __init__(self, *args: Any, dictionary: Dictionary | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cfg = new_cfg(labels=[])
        self.dictionary = dictionary or Dictionary(None)
        self._set_tables({}, {})

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: dict | None = None,
        lexicon: Any = None,
    ) -> None:
        """`lexicon` is as for `add_lexicon`."""
        validate_get_examples(get_examples, "StackLemmatizer.initialize")
        counts = self.read_treebank((example.reference for example in get_examples()), nlp)
        if labels is None:
            trees: Counter[int] = Counter()
            for (word, lemma), count in counts.items():
                trees[self.trees.add(word.form.lower(), lemma.lower())] += count
            self.cfg["labels"] = sorted(t for t, n in trees.items() if n >= self.min_tree_freq)
        else:
            self._add_labels(labels)
        if lexicon is not None:
            self.add_lexicon(lexicon)
        sizes = [len(self.labels), len(CASINGS)] if self.labels else []
        self.model.init(self.model, X=training_docs(get_examples), Y=sizes)

    def read_treebank(self, docs: Iterable[Doc], nlp: Language | None = None) -> Counts:
        """Learn all that isn't the network's from annotated Docs. Returns the words' lemmas."""
        counts, tags = count_lemmas(docs)
        if nlp is not None:
            for name, labels in nlp.pipe_labels.items():
                tags.update(labels if "token.tag" in nlp.get_pipe_meta(name).assigns else ())
        treebank = self._learn(self.language, [counts])
        treebank.tags = sorted(tags)
        self._store(self.language, treebank)
        return counts

    def predict(self, docs: Iterable[Doc]) -> list[list[str]]:  # type: ignore[override]
        """For each Doc, each token's lemma."""
        docs = list(docs)
        if not self.cfg["labels"]:
            self.model.predict(docs)  # An untrained component is refused.
            if not self._lexicon:
                return [[] for _ in docs]
        require_tensors(self.model, docs)
        found = [self._settled(doc, self.language) for doc in docs]
        places = [
            (row, i)
            for row, lemmas in enumerate(found)
            for i, lemma in enumerate(lemmas)
            if type(lemma) is Unsettled
        ]
        if not places:
            return found
        trees, casings = self._scores(docs, places)
        best = trees.argmax(axis=1).tolist(), (casings + CASING_BIAS).argmax(axis=1).tolist()
        for (row, i), scores, tree, casing in zip(places, trees, *best, strict=True):
            text, word = found[row][i]
            guess = Guess(self._guess(word.form.lower(), tree, scores), casing)
            if not (lemma := self._cache.get(key := (text, word, guess))):
                lemma = self._restyled(text, word, self._ranker(self.language).lemma(word, guess))
                self._remember(key, lemma)
            found[row][i] = lemma
        return found

    def _sure_lemma(self, word: TaggedWord, language: str) -> str | None:
        return self._ranker(language).settled(word) if self.cfg["labels"] else ""

    def _scores(self, docs: Sequence[Doc], places: Sequence[tuple[int, int]]) -> list[Array]:
        """Of the trees and the casings, for these tokens alone: the network reads no neighbour."""
        tensors = self.model.get_ref("tok2vec").predict(docs)
        states = self.model.ops.xp.array([tensors[row][i] for row, i in places])
        scores, _ = run(self.model, False, states, np.array([len(places)]))
        return list(map(to_numpy, scores))

    def _guess(self, form: str, likeliest: int, scores: Array) -> str | None:
        """By the best of the `top_k` trees that fits."""
        labels = self.cfg["labels"]
        if best := self.trees.apply(labels[likeliest], form):
            return best
        others = np.argsort(-scores, kind="stable")[1 : self.top_k].tolist()
        return next(filter(None, (self.trees.apply(labels[i], form) for i in others)), None)

    def _dictionary(self, language: str) -> Dictionary:
        return self.dictionary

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
                form, lemma = spell(forms[words.tokens[word]]), spell(lemma)
                lower = lemma.lower()
                gold[0, word] = label_of_tree.get(self.trees.add(form.lower(), lower), MISSING)
                fits = (i for i, casing in enumerate(CASINGS) if casing(form, lower) == lemma)
                gold[1, word] = next(fits, MISSING)
        losses, gradients = zip(
            *(cross_entropy(self.model.ops, s, ids) for s, ids in zip(scores, gold, strict=True)),
            strict=True,
        )
        return sum(losses), list(gradients)

    def to_disk(self, path: Any, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=exclude)
        for name, data in self._tables(exclude).items():
            Path(path, name).write_bytes(data)

    def from_disk(self, path: Any, exclude: Iterable[str] = ()) -> Any:
        super().from_disk(path, exclude=exclude)
        files = (Path(path, name) for name in _TABLES if name not in exclude)
        self._read_tables({file.name: file.read_bytes() for file in files if file.exists()})
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        network = srsly.msgpack_loads(super().to_bytes(exclude=exclude))
        return srsly.msgpack_dumps(network | self._tables(exclude))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Any:
        super().from_bytes(bytes_data, exclude=exclude)
        saved = srsly.msgpack_loads(bytes_data)
        self._read_tables({name: data for name, data in saved.items() if name not in exclude})
        return self

    def _tables(self, exclude: Iterable[str]) -> dict[str, bytes]:
        saved = self._packed.get(self.language, b""), srsly.json_dumps(self._lexicon).encode()
        return {
            name: data for name, data in zip(_TABLES, saved, strict=True) if name not in exclude
        }

    def _read_tables(self, saved: dict[str, bytes]) -> None:
        """Format 1 has neither."""
        lexicon = srsly.json_loads(saved.get("lexicon", b"{}"))
        self._set_tables({self.language: saved.get("treebank", b"")}, lexicon)
        self._ranker(self.language)  # A damaged file is found now, and not by the first text.


def _forms(doc: Doc) -> list[str]:
    strings, respelled = doc.vocab.strings, respelled_forms(doc)
    return [respelled.get(i) or strings[orth] for i, orth in enumerate(doc.to_array(ORTH).tolist())]
