"""Tuning a pipeline on trees, tags and raw text.

On raw text it learns its own decisions, under dropout and augmentation. Doubtful ones stay in:
leaving them out gains less on tweets. Beside a user's annotation it rehearses its own, on sentences
that stand in for its training text.
"""

import random
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, ORTH, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ...batch.in_process import Item, annotate
from ...corpus.docs import root_labels, words_to_doc
from ...corpus.sentence import Sentence
from ...doc import TAGS, get_columns, read_tags, set_columns
from ...errors import InputError, InputWarning
from ...lemmas.treebank import count_lemmas
from ...pipeline.distributions import HEADS, RELATIONS
from ...pipeline.lemmatizer import StackLemmatizer
from ...pipeline.networks import models
from ...pipeline.parser import StackParser
from ...pipeline.suffix_lemmatizer import SuffixLemmatizer
from ...pipeline.tagger import StackTagger
from ...syntax.ud_rules import is_universal
from ..checkpoints import Checkpoints
from ..data.readers import make_example
from ..identity import digest
from . import course, growing, lessons
from .contractions import add_contractions
from .corrections import Corrections, labels_of
from .course import Course, Report
from .lessons import Lesson, Tagsets
from .own_labels import completed, keep_subtypes, own_labels
from .rehearsal import has_markers, make_sentences

MAX_WORDS = 1_000_000

_MIN_WORD_COUNT = 3
# Of the sentences that are made for rehearsal, an epoch has this share, up to so many words.
_REHEARSED_SHARE, _MAX_REHEARSED_WORDS = 0.2, 60_000
# A corpus with fewer known words is in another language.
_MIN_SHARE_OF_KNOWN_WORDS = 0.4
_HELD_OUT_SHARE, _MAX_HELD_OUT_WORDS = 0.1, 2000
# Fewer have too few errors to learn from.
MIN_CALIBRATION_WORDS = 300


class Adaptation:
    def __init__(self, nlp: Language, rehearsal: float = 0.0) -> None:
        """`rehearsal` is how many words to rehearse for each annotated one."""
        self.nlp, self._ratio = nlp, rehearsal
        self.words = 0
        self._examples: list[Example] = []
        self._rehearsed: list[Example] = []
        self._rehearsed_words = 0
        self._lessons: list[Lesson] = []
        self._golds: list[Doc] = []
        self._corrections = Corrections()
        self._taggers = [name for name, c in nlp.pipeline if isinstance(c, StackTagger)]
        if not self._taggers:
            raise InputError("Only a pipeline with a stack_tagger can be adapted.")
        self._tagger: Any = nlp.get_pipe(self._taggers[0])
        self._parsers = self._components(StackParser)
        self._lemmatizers = self._components(StackLemmatizer | SuffixLemmatizer)

    @property
    def tagsets(self) -> Tagsets:
        """As they will be once the pipeline has grown."""
        known = {name: set(tags) for name, tags in self._tagger.tagsets.items()}
        for name in self._taught - {lessons.LEMMA, lessons.TREE}:
            known.setdefault(name, set()).update(*(read_tags(doc, name) for doc in self._golds))
        written = self._tagger.fills.get(TAG)
        return Tagsets(known, written if written in known else "xpos")

    def add_text(self, items: Iterable[Item]) -> Iterator[Doc]:
        """Yields each Doc as it is labelled. Any annotation that the items have is ignored."""
        for result in annotate(self.nlp, map(self._unlabelled, items)):
            assert isinstance(result, Doc)
            if len(result):
                self._count(len(result))
                self._examples.append(_example(result, result))
            yield result

    def add_tagged(self, sentences: Sequence[Sentence], tagset: str | None) -> None:
        """The corpus gives tags only: its trees may follow other conventions than the parser's."""
        self._add(Lesson.of_tags(sentences, self.tagsets, tagset))

    def add_trees(
        self, sentences: Sequence[Sentence], tagset: str | None, ignored: Collection[str] = ()
    ) -> None:
        learners = {lessons.TREE: self._parsers, lessons.LEMMA: self._lemmatizers}
        lesson = Lesson.of_trees(sentences, self.tagsets, tagset, ignored)
        for column, name in (lessons.TREE, "stack_parser"), (lessons.LEMMA, "lemmatizer"):
            if column in lesson.taught and not learners[column]:
                _warn(f"Leaving out the {column.upper()} column: the model has no {name}.")
                del lesson.taught[column]
        self._add(lesson)

    def rehearse(self, seed: int) -> int:
        """Call it once all the annotation is in. Gives how many words an epoch will rehearse."""
        sentences = [sentence for lesson in self._lessons for sentence in lesson.sentences]
        if not self._keeps_conventions(sentences):
            return 0
        known = self._trained_words
        wanted = min(_MAX_REHEARSED_WORDS, self._ratio * sum(map(len, self._golds)))
        # Where the network can tell the genre, each genre can keep its own conventions.
        is_marked = 2 * sum(has_markers(sentence, known) for sentence in sentences) > len(sentences)
        made = make_sentences(self.nlp, sentences, known, int(wanted / _REHEARSED_SHARE), seed)
        for own in own_labels(self.nlp, made):
            example = _example(own, own)
            self._corrections.forget_in(own, only_renamed=is_marked)
            self._rehearsed.append(example)
        self._rehearsed_words = int(min(wanted, sum(map(len, self._rehearsed))))
        return self._rehearsed_words

    def grow(self) -> dict[str, list[str]]:
        """Make room for all that is new. Gives it by kind."""
        gains: dict[str, list[str]] = {}
        for name in sorted(self._taught - {lessons.LEMMA, lessons.TREE}):
            tags = {tag for doc in self._golds for tag in read_tags(doc, name)}
            kind = "features" if name == "feats" else f"{name} tags"
            nearest = self._corrections.nearest(name)
            gains[kind] = growing.add_tags(self.nlp, self._taggers[0], name, tags, nearest)
            for parser in self._parsers:
                growing.add_tag_inputs(parser, name, tags)
        growing.add_features_of_upos(self._tagger, self._golds)
        for parser in self._parsers if lessons.TREE in self._taught else ():
            gains["relations"] = self._grow_parser(parser)
        for lemmatizer in self._lemmatizers if lessons.LEMMA in self._taught else ():
            if isinstance(lemmatizer, StackLemmatizer):
                growing.add_edit_trees(lemmatizer, count_lemmas(self._golds)[0])
            gains["lemmas"] = lemmatizer.learn_more(self._golds)
        trees = [lesson for lesson in self._lessons if lesson.is_treebank]
        docs = [words_to_doc(self.nlp.vocab, [s]) for lesson in trees for s in lesson.sentences]
        gains["contractions"] = add_contractions(self.nlp.tokenizer, docs)
        counts = Counter(token.text for example in self._examples for token in example.reference)
        for encoder in [layer for layer in models(self.nlp) if "lexicon" in layer.attrs]:
            gains["words"] = growing.add_words(encoder, counts, _MIN_WORD_COUNT)
        return {kind: found for kind, found in gains.items() if found}

    def train(
        self,
        epochs: int | None,
        seed: int,
        checkpoints: Checkpoints,
        report: Report,
        calibrates: bool = False,
    ) -> bool:
        """Gives whether it refitted the confidences, on examples that it held out at first."""
        pace = course.FOR_TAGS if self._lessons else course.FOR_TEXT
        if any(lesson.is_treebank for lesson in self._lessons):
            pace = course.FOR_TREES_WITH_REHEARSAL if self._rehearsed else course.FOR_TREES
        epochs = epochs or pace.epochs_for(self.words)
        examples = self._examples
        held_out: list[Example] = []
        if calibrates and epochs > 1:
            examples, held_out = self._hold_out(seed)
        plan = Course(examples, pace, epochs, self._rehearsed, self._rehearsed_words, held_out)
        plan.run(self.nlp, seed, checkpoints, report)
        return bool(held_out)

    def identity(self, *settings: object) -> str:
        """Of the model's own labels too, so it differs from model to model."""
        docs = (example.reference for example in chain(self._examples, self._rehearsed))
        arrays = [ORTH, LEMMA, HEAD, DEP]
        labels = ((d.to_array(arrays).tolist(), _tags(d, self._taught)) for d in docs)
        model = [self.nlp.config.to_str(), self.nlp.path and self.nlp.path.resolve()]
        return digest(map(str, chain(settings, model, labels)))

    @property
    def _taught(self) -> set[str]:
        return {name for lesson in self._lessons for name in lesson.taught.values()}

    def _components(self, kind: Any) -> list[Any]:
        return [component for _, component in self.nlp.pipeline if isinstance(component, kind)]

    def _add(self, lesson: Lesson) -> None:
        self._count(sum(len(sentence.words) for sentence in lesson.sentences))
        golds, taught = lesson.docs(self.nlp.vocab), set(lesson.taught.values())
        new = {name: self._lacking(name, golds) for name in taught & self._tagger.tagsets.keys()}
        if lessons.TREE in taught:
            new |= {RELATIONS: self._lacking(RELATIONS, golds), HEADS: set()}
        is_coarse = lessons.TREE in taught and not any(":" in t.dep_ for d in golds for t in d)
        is_coarse = is_coarse and self._keeps_conventions(lesson.sentences)
        for gold, own in zip(golds, own_labels(self.nlp, lesson.sentences), strict=True):
            if is_coarse:
                keep_subtypes(gold, own)
            for kind, labels in new.items():
                self._corrections.count(gold, own, kind, labels)
            self._examples.append(_example(completed(gold, own, taught), own))
        self._lessons.append(lesson)
        self._golds += golds

    def _lacking(self, kind: str, golds: Sequence[Doc]) -> set[str]:
        labels = {label for doc in golds for label in labels_of(doc, kind)} - {""}
        if kind == RELATIONS:
            return labels.difference(self._parsers[0].labels)
        known = set(self._tagger.tagsets[kind])
        return {label for label in labels if not self._tagger.columns_for(kind, [label]) <= known}

    def _grow_parser(self, parser: Any) -> list[str]:
        had_rules = parser.ud_rules and len(parser.labels) > 2 and is_universal(parser.labels)
        relations = {token.dep_ for doc in self._golds for token in doc}
        new = growing.add_relations(parser, relations, self._corrections.nearest(RELATIONS))
        if had_rules and (others := [label for label in new if not is_universal([label])]):
            _warn(f"Trees will no longer be held to UD's rules: it has no {', '.join(others[:5])}.")
        roots = Counter(root_labels(d)[t.i] for d in self._golds for t in d if t.dep_ == "ROOT")
        for label, _ in roots.most_common(1):
            parser.cfg["root_label"] = label
        return new

    def _keeps_conventions(self, sentences: Sequence[Sentence]) -> bool:
        """In a language that the pipeline doesn't know, its own labels aren't worth keeping."""
        if not self._ratio:
            return False
        forms = [word.form.lower() for s in sentences for word in s.words if word.form.isalpha()]
        known = sum(map(self._trained_words.__contains__, forms))
        return known > _MIN_SHARE_OF_KNOWN_WORDS * len(forms)

    @cached_property
    def _trained_words(self) -> Collection[str]:
        """The lemmatizer has them all, and by language. An encoder has the commoner ones."""
        forms = {form for lemmatizer in self._lemmatizers for form in lemmatizer.known_forms()}
        if forms or self._components(SuffixLemmatizer):
            return forms
        lexicons = (m.attrs["lexicon"].words for m in models(self.nlp) if "lexicon" in m.attrs)
        return set(chain(*lexicons))

    def _hold_out(self, seed: int) -> tuple[list[Example], list[Example]]:
        """All the examples, and the first of those with nothing but the user's annotation."""
        pairs = list(zip(self._examples, self._golds, strict=True))
        random.Random(seed).shuffle(pairs)
        room, held_out = min(_MAX_HELD_OUT_WORDS, _HELD_OUT_SHARE * self.words), []
        for _, gold in pairs if room >= MIN_CALIBRATION_WORDS else ():
            if room > 0:
                held_out.append(make_example(gold))
                room -= len(gold)
        return [example for example, _ in pairs], held_out

    def _unlabelled(self, item: Item) -> Item:
        return words_to_doc(self.nlp.vocab, [item]) if isinstance(item, Sentence) else item

    def _count(self, words: int) -> None:
        self.words += words
        if self.words > MAX_WORDS:
            raise InputError(f"That is over {MAX_WORDS:,} words. Adapt on a sample of them.")


def _example(reference: Doc, own: Doc) -> Example:
    example = make_example(reference)
    # A parser that embeds tags reads the ones that it would get in use.
    set_columns(example.predicted, TAGS, get_columns(own, TAGS))
    reference.tensor = np.zeros((0,), dtype=np.float32)
    return example


def _tags(doc: Doc, taught: Collection[str]) -> list[list[str]]:
    return [list(read_tags(doc, name)) for name in sorted({*get_columns(doc, TAGS), *taught})]


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=1)
