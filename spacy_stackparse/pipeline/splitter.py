"""`stack_splitter`: sentence boundaries wherever the caller has set none."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np
from spacy.attrs import IS_SPACE, SENT_START, SPACY
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from ..doc import TAGS_ONLY
from ..doc.keys import TREEBANK
from ..doc.whitespace import INVISIBLE
from ..languages import ANY
from ..ml.attributes import VOCABULARY_SIZE
from ..ml.network import Array
from ..ml.spelling import normalise
from ..ml.words import Ints, Words
from ..tokenizer.boundaries import may_end_sentence, sentence_starts
from ..tokenizer.running_text import BLANK_LINE, END, LINE_BREAK, SPACE, RunningText
from ..tokenizer.usage import usage_of
from .base import MISSING, Component, GetExamples, cross_entropy, label_ids, new_cfg, training_docs
from .gold import Gold
from .learner import Learner

_LINE_BREAK = re.compile("[\n\r\x0b\x0c\x85\u2028]")
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_BLANK_LINE = re.compile(r"\n\s*\n|\r[^\S\n]*\r|\u2029")
# Learning word classes on the side helps it to find sentences that have no final punctuation.
_WORD_CLASS_WEIGHT = 0.1
_MAX_REMEMBERED = 100_000
# As a `max_length`: the sentences of the words are then those that were given.
_UNCUT = 2**31


@dataclass
class Boundaries:
    words: Words
    scores: list[Array]  # for boundaries and word classes; empty without words


class _Forms:
    """By the hash of each form seen: its plain spelling, and whether it may end a sentence."""

    def __init__(self) -> None:
        self.plain: dict[int, str] = {}
        self.marks: set[int] = set()

    def add(self, words: Words, orths: list[int]) -> None:
        if not (new := set(orths).difference(self.plain)):
            return
        # The Docs of a batch needn't share a string store.
        stores = {id(doc.vocab): doc.vocab.strings for doc in words.docs}.values()
        for strings in stores:
            for orth in new if len(stores) == 1 else filter(strings.__contains__, new):
                form = normalise(strings[orth])
                if may_end_sentence(form):
                    self.marks.add(orth)
                self.plain[orth] = form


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
        self._forms = _Forms()

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        vocabulary_size: int = VOCABULARY_SIZE,
    ) -> None:
        """`vocabulary_size` is how many of the commonest words get an embedding."""
        validate_get_examples(get_examples, "StackSplitter.initialize")
        docs, classes = training_docs(get_examples), len(self.cfg["word_classes"])
        self.model.init(self.model, X=docs, Y=classes, vocabulary_size=vocabulary_size)

    def predict(self, docs: Iterable[Doc]) -> Boundaries:
        docs = list(docs)
        undecided = [not doc.has_annotation("SENT_START", require_complete=True) for doc in docs]
        words = Words(docs, _UNCUT, undecided)
        return Boundaries(words, self.model.predict(words) if len(words) else [])

    def set_annotations(self, docs: Iterable[Doc], boundaries: Boundaries) -> None:
        docs, words = list(docs), boundaries.words
        given = words.as_laid_out(SENT_START)
        starts = np.full(words.token_count + 1, -1)
        if boundaries.scores:
            scores = to_numpy(boundaries.scores[0])
            starts[words.tokens[self._starts(words, scores[:, 1] - scores[:, 0])]] = 1
            # Where whitespace opens a sentence, the word after it doesn't open another.
            starts[words.tokens[words.first_words]] = -1
        starts[words.doc_bounds] = 1
        starts = np.where(given, given, starts[:-1]).view(np.uint64)
        for doc, values in zip(docs, words.by_doc(starts), strict=True):
            if len(doc):
                doc.from_array([SENT_START], values)

    def _starts(self, words: Words, odds: Array) -> list[int]:
        """The words that open a sentence, by the network's odds and the rules."""
        orths, gaps = words.orths.tolist(), _gaps(words)
        if len(self._forms.plain) > _MAX_REMEMBERED:
            self._forms = _Forms()
        forms = self._forms
        forms.add(words, orths)
        line_starts = (gaps >= LINE_BREAK).nonzero()[0].tolist()
        after_marks = compress(count(1), map(forms.marks.__contains__, orths))
        candidates = {*(odds > 0).nonzero()[0].tolist(), *line_starts, *after_marks} - {len(orths)}
        plain = [*map(forms.plain.__getitem__, orths), END]
        languages = list(map(self._language, words.docs))
        present, spacing = set(languages), gaps.tolist()
        docs = words.of_words(words.doc_of_token) if len(present) > 1 else None
        starts: list[int] = []
        for language in present:
            text, own = RunningText(plain, spacing, odds, usage_of(language)), candidates
            if docs is not None:
                own = {i for i in candidates if languages[docs[i]] == language}
            starts += sentence_starts(text, sorted(own), line_starts)
        return starts

    def _language(self, doc: Doc) -> str:
        own = self.vocab.lang
        return doc.user_data.get(TREEBANK, own) if own == ANY else own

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


def _gaps(words: Words) -> Ints:
    """What stands before each word, and after the last."""
    gaps = np.empty(len(words) + 1, np.int64)
    gaps[0], gaps[1:] = BLANK_LINE, words.of_words(words.as_laid_out(SPACY))
    for token in words.as_laid_out(IS_SPACE).nonzero()[0].tolist():
        doc = words.doc_of_token[token]
        space = _INVISIBLE.sub("", words.docs[doc][token - words.doc_bounds[doc]].text)
        gap = LINE_BREAK if _LINE_BREAK.search(space) else SPACE
        gap = BLANK_LINE if _BLANK_LINE.search(space) else gap
        following = words.tokens.searchsorted(token)
        gaps[following] = max(gaps[following], gap)
    gaps[words.tokens.searchsorted(words.doc_bounds)] = BLANK_LINE
    return gaps
