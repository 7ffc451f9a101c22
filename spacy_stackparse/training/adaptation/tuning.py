"""Tuning a pipeline on trees, tags and raw text.

On raw text it learns its own decisions, under dropout and augmentation. Doubtful ones stay in:
leaving them out gains less on tweets. Beside a user's annotation it rehearses its own, on sentences
that stand in for its training text.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, LEMMA, ORTH, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import fix_random_seed
from tqdm import tqdm

from ...batch.digests import digest, pipeline_digest
from ...batch.in_process import Item, annotate
from ...corpus.docs import root_labels, words_to_doc
from ...corpus.multiwords import spelling_of
from ...corpus.sentence import ENTS, Sentence
from ...doc import TAGS, get_columns, read_tags, set_columns
from ...errors import InputError, warn
from ...lemmas.treebank import count_lemmas
from ...pipeline.distributions import HEADS, RELATIONS
from ...pipeline.lemmatizer import StackLemmatizer
from ...pipeline.ner import StackNER
from ...pipeline.networks import models
from ...pipeline.parser import StackParser
from ...pipeline.suffix_lemmatizer import SuffixLemmatizer
from ...pipeline.tagger import StackTagger
from ...syntax.ud_rules import is_mostly_universal, is_universal
from ..checkpoints import Checkpoints
from ..data.readers import make_example
from ..from_config import Say
from . import course, growing, lessons
from .contractions import add_contractions
from .conventions import leave_out_other_conventions, refuse_typos
from .corrections import Corrections, labels_of
from .course import Course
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
_GAINS_SHOWN = 6


class Adaptation:
    def __init__(
        self, nlp: Language, rehearsal: float = 0.0, trusted: Collection[str] = ()
    ) -> None:
        """`rehearsal` is how many words to rehearse for each annotated one.

        `trusted` columns are learned even if they seem mistyped, or to follow other conventions.
        """
        self.nlp, self._ratio, self._trusted = nlp, rehearsal, trusted
        self.words = 0
        self._examples: list[Example] = []
        self._rehearsed: list[Example] = []
        self._lessons: list[Lesson] = []
        self._golds: list[Doc] = []
        self._corrections = Corrections()
        self._taggers = [name for name, c in nlp.pipeline if isinstance(c, StackTagger)]
        if not self._taggers:
            raise InputError("Only a pipeline with a stack_tagger can be adapted.")
        self._tagger: Any = nlp.get_pipe(self._taggers[0])
        self._parsers, self._recognizers = self._components(StackParser), self._components(StackNER)
        self._lemmatizers = self._components(StackLemmatizer | SuffixLemmatizer)

    @property
    def tagsets(self) -> Tagsets:
        """As they will be once the pipeline has grown."""
        known = {name: set(tags) for name, tags in self._tagger.tagsets.items()}
        for name in self._taught_tagsets:
            known.setdefault(name, set()).update(*(read_tags(doc, name) for doc in self._golds))
        written = self._tagger.fills.get(TAG)
        return Tagsets(known, written if written in known else "xpos")

    def add_text(self, items: Iterable[Item]) -> None:
        """Any annotation that the items have is ignored."""
        bare = (
            words_to_doc(self.nlp.vocab, [i], spelling_of(self.nlp))
            if isinstance(i, Sentence)
            else i
            for i in items
        )
        for doc in tqdm(annotate(self.nlp, bare), unit=" texts", disable=None, leave=False):
            assert isinstance(doc, Doc)
            if len(doc):
                self._count(len(doc))
                self._examples.append(_example(doc, doc))

    def add_tagged(self, sentences: Sequence[Sentence], tagset: str | None) -> None:
        """The corpus gives tags only: its trees may follow other conventions than the parser's."""
        self._add(Lesson.of_tags(sentences, self.tagsets, tagset))

    def add_trees(
        self, sentences: Sequence[Sentence], tagset: str | None, ignored: Collection[str] = ()
    ) -> None:
        self._add(Lesson.of_trees(sentences, self.tagsets, tagset, ignored))

    def run(
        self, epochs: int | None, seed: int, checkpoints: Path, say: Say, calibrates: bool = False
    ) -> None:
        """Call it once all is added. If it `calibrates`, it holds out some examples at first."""
        fix_random_seed(seed)
        rehearsed = self._rehearse(seed)
        folder = Checkpoints(checkpoints / self._identity(epochs, seed, calibrates))
        beside = f", and {rehearsed:,} with the model's own labels" if rehearsed else ""
        say(f"Training on {self.words:,} words{beside}.")
        for kind, found in self._grow().items():
            more = f" and {len(found) - _GAINS_SHOWN:,} more" * (len(found) > _GAINS_SHOWN)
            say(f"New {kind}: {' '.join(found[:_GAINS_SHOWN])}{more}")
        pace = course.FOR_TAGS if self._lessons else course.FOR_TEXT
        if self._taught == {ENTS}:
            pace = course.FOR_ENTITIES
        elif any(lesson.is_treebank for lesson in self._lessons):
            pace = course.FOR_TREES_WITH_REHEARSAL if rehearsed else course.FOR_TREES
        epochs = epochs or pace.epochs_for(self.words)
        held_out = self._hold_out(seed) if calibrates and epochs > 1 else []
        plan = Course(self._examples, pace, epochs, self._rehearsed, rehearsed, held_out)
        plan.run(self.nlp, seed, folder)
        if held_out:
            say("Calibrated the confidences on sentences that were held out at first.")

    def _rehearse(self, seed: int) -> int:
        """Gives how many words an epoch will rehearse."""
        sentences = [sentence for lesson in self._lessons for sentence in lesson.sentences]
        if not (self._ratio and self._knows_language(sentences)):
            return 0
        known = self._trained_words
        wanted = min(_MAX_REHEARSED_WORDS, self._ratio * sum(map(len, self._golds)))
        # Where the network can tell the genre, each genre can keep its own conventions.
        is_marked = 2 * sum(has_markers(sentence, known) for sentence in sentences) > len(sentences)
        made = make_sentences(self.nlp, sentences, known, int(wanted / _REHEARSED_SHARE), seed)
        # To such types, the pipeline's entities in much the same sentences would be errors.
        has_own_types = any(self._entity_types - {*ner.labels} for ner in self._recognizers)
        for own in own_labels(self.nlp, made):
            if has_own_types:
                own.set_ents([], default="missing")
            example = _example(own, own)
            self._corrections.forget_in(own, only_renamed=is_marked)
            self._rehearsed.append(example)
        return int(min(wanted, sum(map(len, self._rehearsed))))

    def _grow(self) -> dict[str, list[str]]:
        """Make room for all that is new. Gives it by kind."""
        gains: dict[str, list[str]] = {}
        for name in self._taught_tagsets:
            tags = {tag for doc in self._golds for tag in read_tags(doc, name)}
            kind = "features" if name == "feats" else f"{name} tags"
            nearest = self._corrections.nearest(name)
            new = growing.add_tags(self.nlp, self._taggers[0], name, tags, nearest)
            # A feature's absence is a label too.
            gains[kind] = [tag for tag in new if not (name == "feats" and tag.endswith("="))]
            for parser in self._parsers:
                growing.add_tag_inputs(parser, name, tags)
        growing.add_features_of_upos(self._tagger, self._golds)
        for parser in self._parsers if lessons.TREE in self._taught else ():
            gains["relations"] = self._grow_parser(parser)
        for lemmatizer in self._lemmatizers if lessons.LEMMA in self._taught else ():
            if isinstance(lemmatizer, StackLemmatizer):
                growing.add_edit_trees(lemmatizer, count_lemmas(self._golds)[0])
            gains["lemmas"] = lemmatizer.learn_more(self._golds)
        for ner in self._recognizers:
            gains["entity types"] = list(filter(ner.add_label, sorted(self._entity_types)))
        trees = [lesson for lesson in self._lessons if lesson.is_treebank]
        docs = [doc for lesson in trees for doc in lesson.docs(self.nlp)]
        gains["contractions"] = add_contractions(self.nlp, docs)
        counts = Counter(token.text for example in self._examples for token in example.reference)
        for encoder in [layer for layer in models(self.nlp) if "lexicon" in layer.attrs]:
            gains["words"] = growing.add_words(encoder, counts, _MIN_WORD_COUNT)
        return {kind: found for kind, found in gains.items() if found}

    def _identity(self, *settings: object) -> str:
        docs = (example.reference for example in chain(self._examples, self._rehearsed))
        arrays, names = [ORTH, LEMMA, HEAD, DEP, ENT_IOB, ENT_TYPE], self._taught_tagsets
        labels = ((d.to_array(arrays).tolist(), [[*read_tags(d, n)] for n in names]) for d in docs)
        return digest(map(str, chain(settings, [pipeline_digest(self.nlp)], labels)))

    @property
    def _taught(self) -> set[str]:
        return {name for lesson in self._lessons for name in lesson.taught.values()}

    @property
    def _taught_tagsets(self) -> list[str]:
        return sorted(self._taught - {lessons.LEMMA, lessons.TREE, ENTS})

    @property
    def _entity_types(self) -> set[str]:
        return {entity.label_ for doc in self._golds for entity in doc.ents}

    def _components(self, kind: Any) -> list[Any]:
        return [component for _, component in self.nlp.pipeline if isinstance(component, kind)]

    def _add(self, lesson: Lesson) -> None:
        self._count(lesson.words)
        for column, name, learners in (
            (lessons.TREE, "stack_parser", self._parsers),
            (lessons.LEMMA, "lemmatizer", self._lemmatizers),
            (ENTS, "stack_ner", self._recognizers),
        ):
            if column in lesson.taught and not learners:
                warn(f"Leaving out the {column.upper()} column: the model has no {name}.")
                del lesson.taught[column]
        for column, name in lesson.taught.items():
            if name == "upos" and name not in self._trusted:
                refuse_typos(lesson.sentences, column, name, self._tagger.tagsets.get(name, ()))
            elif name == lessons.TREE and RELATIONS not in self._trusted:
                refuse_typos(lesson.sentences, RELATIONS, RELATIONS, self._parsers[0].labels)
        owns = list(own_labels(self.nlp, lesson.sentences))
        if is_known := self._knows_language(lesson.sentences):
            leave_out_other_conventions(
                lesson, lesson.docs(self.nlp), owns, self._trained_words, self._trusted
            )
        if not lesson.taught:
            raise InputError(f"{lesson.sentences[0].source} has nothing that the model can learn.")
        golds, taught = lesson.docs(self.nlp), set(lesson.taught.values())
        new = {name: self._lacking(name, golds) for name in taught & self._tagger.tagsets.keys()}
        if lessons.TREE in taught:
            new |= {RELATIONS: self._lacking(RELATIONS, golds), HEADS: set()}
        is_coarse = lessons.TREE in taught and not any(":" in t.dep_ for d in golds for t in d)
        for gold, own in zip(golds, owns, strict=True):
            if is_coarse and is_known and self._ratio:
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
        had_rules = (
            parser.ud_rules and len(parser.labels) > 2 and is_mostly_universal(parser.labels)
        )
        relations = {token.dep_ for doc in self._golds for token in doc}
        new = growing.add_relations(parser, relations, self._corrections.nearest(RELATIONS))
        if had_rules and not is_mostly_universal(parser.labels):
            others = [label for label in new if not is_universal([label])]
            warn(f"Trees will no longer be held to UD's rules: it has no {', '.join(others[:5])}.")
        roots = Counter(root_labels(d)[t.i] for d in self._golds for t in d if t.dep_ == "ROOT")
        for label, _ in roots.most_common(1):
            parser.cfg["root_label"] = label
        return new

    def _knows_language(self, sentences: Sequence[Sentence]) -> bool:
        """In a language that the pipeline doesn't know, its own labels aren't worth keeping."""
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

    def _hold_out(self, seed: int) -> list[Example]:
        """Shuffles the examples. Gives the first, with nothing but the user's annotation."""
        pairs = list(zip(self._examples, self._golds, strict=True))
        random.Random(seed).shuffle(pairs)
        room, held_out = min(_MAX_HELD_OUT_WORDS, _HELD_OUT_SHARE * self.words), []
        for _, gold in pairs if room >= MIN_CALIBRATION_WORDS else ():
            if room > 0:
                held_out.append(make_example(gold))
                room -= len(gold)
        self._examples = [example for example, _ in pairs]
        return held_out

    def _count(self, words: int) -> None:
        self.words += words
        if self.words > MAX_WORDS:
            raise InputError(f"That is over {MAX_WORDS:,} words. Adapt on a sample of them.")


def _example(reference: Doc, own: Doc) -> Example:
    example = make_example(reference)
    # A parser that embeds tags reads the ones that it would get in use.
    set_columns(example.predicted, TAGS, get_columns(own, TAGS))
    return example
