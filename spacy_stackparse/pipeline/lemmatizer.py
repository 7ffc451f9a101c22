"""`stack_lemmatizer`: a network's guesses, checked against the treebank and a dictionary.

The network scores spaCy's edit trees on lower-case words, and the case apart, so that "Dogs" and
"DOGS" share the tree of "dogs". Unlike the stock component, this one sets nothing if the training
data has no lemmas.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.attrs import LEMMA, MORPH, ORTH, POS, TAG
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from thinc.api import to_numpy

from ..lemmas.casing import CASING_BIAS, CASINGS
from ..lemmas.choice import Chooser, Guesses
from ..lemmas.dictionary import Dictionary
from ..lemmas.lexicon import Lexicon, Source, look_up, read_lexicon
from ..lemmas.treebank import Treebank, count_lemmas, learn_treebank
from ..lemmas.word import TaggedWord, spell
from ..ml.network import Array
from ..ml.words import Words
from .base import MISSING, Component, GetExamples, cross_entropy, new_cfg, training_docs
from .gold import Gold
from .learner import Learner

_TABLES = ("treebank", "lexicon")
_CACHE_SIZE = 50_000
# Longer words are rarely seen twice, and would let the cache grow without bound.
_LONGEST_CACHED = 40


class StackLemmatizer(Component, Learner, EditTreeLemmatizer):
    def __init__(self, *args: Any, dictionary: Dictionary | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cfg = new_cfg(labels=[])
        self._dictionary = dictionary or Dictionary(None)
        self._treebank = Treebank()
        self._lexicon: Lexicon = {}
        # Keyed by all that a lemma depends on: the form, its tags, the best tree and the case.
        self._cache: dict[bytes, str] = {}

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

    def read_treebank(
        self, docs: Iterable[Doc], nlp: Language | None = None
    ) -> Counter[tuple[TaggedWord, str]]:
        """Learn all that isn't the network's from annotated Docs. Returns the words' lemmas."""
        counts, tags = count_lemmas(docs)
        if nlp is not None:
            for name, labels in nlp.pipe_labels.items():
                tags.update(labels if "token.tag" in nlp.get_pipe_meta(name).assigns else ())
        self._treebank = learn_treebank(counts, self._dictionary)
        self._treebank.tags = sorted(tags)
        self._cache = {}
        return counts

    def learn_more(self, docs: Iterable[Doc]) -> list[str]:
        """Remember these Docs' lemmas too. Gives those that are new."""
        counts, tags = count_lemmas(docs)
        self._treebank, gained = self._treebank.extended(counts, self._dictionary)
        self._treebank.tags = sorted(tags.union(self._treebank.tags))
        self._cache = {}
        return gained

    def known_forms(self) -> set[str]:
        """The words that it has seen, in lower case."""
        return set().union(*self._treebank.lemmas.values())

    def add_lexicon(self, lexicon: Source) -> None:
        """Give words lemmas of your own, which win over all others and are saved with the pipeline.

        `lexicon` is a file, a dict from form to lemma, or rows of a form, perhaps a tag, and a
        lemma. An entry replaces an earlier lexicon's for the same form and tag.
        """
        for form, by_tag in read_lexicon(lexicon, set(self._treebank.tags)).items():
            self._lexicon[form] = self._lexicon.get(form, {}) | by_tag
        self._cache = {}

    def predict(self, docs: Iterable[Doc]) -> list[list[str]]:  # type: ignore[override]
        """For each Doc, each token's lemma."""
        words = Words(docs)
        scores = self.model.predict(words) if len(words) else []
        if not (self.labels or self._lexicon):
            return [[] for _ in words.docs]
        # Whitespace keeps MISSING for its tree.
        table = np.full((words.token_count, 6), MISSING, dtype=np.int64)
        table[:, :4] = words.token_attributes([ORTH, POS, TAG, MORPH]).view(np.int64)
        scores = [to_numpy(part) for part in scores] if self.labels else []
        if scores:
            table[words.tokens, 4] = scores[0].argmax(axis=1)
            table[words.tokens, 5] = (scores[1] + CASING_BIAS).argmax(axis=1)
        keys = table.view(f"V{table.strides[0]}").ravel().tolist()
        lemmas = list(map(self._cache.get, keys))
        if None in lemmas:
            self._fill(lemmas, keys, table, words, scores)
        return words.by_doc(lemmas)

    def _fill(
        self, lemmas: list[Any], keys: list[bytes], table: Array, words: Words, scores: list[Array]
    ) -> None:
        """Choose the lemmas that the cache lacks."""
        if len(self._cache) > _CACHE_SIZE:
            self._cache = {}
        cache, chooser = self._cache, Chooser(self._treebank, self._dictionary, self.top_k)
        rows = np.searchsorted(words.tokens, np.arange(len(lemmas)))
        for i in [i for i, lemma in enumerate(lemmas) if lemma is None]:
            if lemma := cache.get(keys[i]):
                lemmas[i] = lemma
                continue
            strings = words.docs[words.doc_of_token[i]].vocab.strings
            form, pos, tag, features = (
                strings[key] for key in table[i, :4].view(np.uint64).tolist()
            )
            tree, casing = table[i, 4:].tolist()
            is_constant = True
            if own := self._lexicon and look_up(self._lexicon, form, tag, pos):
                lemmas[i] = own
            elif tree == MISSING:
                lemmas[i] = form if self.labels else ""
            else:
                word = TaggedWord.of(form, pos, tag, features)
                ranking = _Ranking(self, word.form.lower(), scores[0][rows[i]])
                lemmas[i] = chooser.lemma(word, Guesses(ranking.apply(tree), casing, ranking))
                is_constant = not ranking.was_used
            if is_constant and len(form) <= _LONGEST_CACHED:
                cache[keys[i]] = lemmas[i]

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
        self._set_tables({file.name: file.read_bytes() for file in files if file.exists()})
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        network = srsly.msgpack_loads(super().to_bytes(exclude=exclude))
        return srsly.msgpack_dumps(network | self._tables(exclude))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Any:
        super().from_bytes(bytes_data, exclude=exclude)
        saved = srsly.msgpack_loads(bytes_data)
        self._set_tables({name: data for name, data in saved.items() if name not in exclude})
        return self

    def _tables(self, exclude: Iterable[str]) -> dict[str, bytes]:
        saved = self._treebank.to_bytes(), srsly.json_dumps(self._lexicon).encode()
        return {
            name: data for name, data in zip(_TABLES, saved, strict=True) if name not in exclude
        }

    def _set_tables(self, saved: dict[str, bytes]) -> None:
        """Format 1 has neither."""
        treebank, lexicon = map(saved.get, _TABLES)
        self._treebank = Treebank.from_bytes(treebank) if treebank else Treebank()
        self._lexicon = srsly.json_loads(lexicon) if lexicon else {}
        self._cache = {}


class _Ranking:
    """The results of a word's edit trees, best first.

    Beyond the best they vary with the context, so a lemma that used them can't be cached.
    """

    def __init__(self, lemmatizer: StackLemmatizer, form: str, scores: Array) -> None:
        self._trees, self._labels = lemmatizer.trees, lemmatizer.cfg["labels"]
        self._form, self._scores = form, scores
        self.was_used = False

    def apply(self, label: int) -> str | None:
        return self._trees.apply(self._labels[label], self._form) or None

    def __call__(self, count: int) -> Iterator[str]:
        if best := self.apply(self._scores.argmax()):
            yield best
        self.was_used = True
        others = np.argsort(-self._scores, kind="stable")[1:count]
        yield from filter(None, map(self.apply, others.tolist()))


def _forms(doc: Doc) -> list[str]:
    strings = doc.vocab.strings
    return [strings[orth] for orth in doc.to_array(ORTH).tolist()]
