"""`stack_parser`: one labelled tree for each sentence."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from ..corpus.docs import root_labels, set_root_labels
from ..doc import TREEBANK_TAGSETS, read_tags, register_extensions
from ..errors import InputError
from ..ml.network import Array, network_of
from ..ml.parser.architecture import ParserInput, ParserOutput, needs_tags
from ..ml.words import MAX_SENTENCE_LENGTH, Ints, Words, chunks
from ..syntax.clearnlp.labels import LABELS
from ..syntax.detection import mark_rewritten
from ..syntax.glossary import explain_subtypes
from ..syntax.noun_chunks import (
    clearnlp_chunks,
    keep_chunks_in_docbins,
    noun_chunks,
    uses_ud_labels,
)
from ..syntax.trees import ANY_HEAD, decode, join, restrict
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
from .clearnlp import rewrite_batch
from .constraints import Given, given_arcs, mend_first_boundary
from .distributions import RELATIONS
from .given_tags import drop_states, offered_states
from .gold import Gold, has_heads, head_tokens
from .learner import Learner
from .roles import Calibrated, HasTagsets
from .tag_inputs import correct_some, tag_ids
from .tree_confidence import calibration_data, confidences
from .tree_rules import rules_for

# These two come first in every parser's labels. Whitespace hangs from a word by "dep".
ROOT, UNSPECIFIED = "ROOT", "dep"


@dataclass
class Parse:
    words: Words
    output: ParserOutput | None
    given: Given | None = None  # for whole sentences, also where `words` has them in pieces
    labels: Ints | None = None  # in prediction, each word's


class StackParser(Component, Learner, Calibrated, TrainablePipe):
    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "stack_parser",
        *,
        max_length: int = MAX_SENTENCE_LENGTH,
        tag_inputs: Sequence[str] = (),
        keep_annotations: bool = False,
        confidence: bool = True,
        ud_rules: bool = True,
        projective: bool = False,
        clearnlp: bool = False,
        scorer: Callable | None = None,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.max_length = max_length
        self.keep_annotations, self.confidence = keep_annotations, confidence
        self.ud_rules, self.projective, self.clearnlp = ud_rules, projective, clearnlp
        self.cfg = new_cfg(
            labels=[ROOT, UNSPECIFIED], tag_inputs={t: [] for t in tag_inputs}, calibration={}
        )
        register_extensions()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(LABELS)) if self.clearnlp else self.relations

    @property
    def relations(self) -> tuple[str, ...]:
        """The labels that the network scores, and learns from."""
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.relations)

    def add_label(self, label: str) -> int:
        if label in self.relations:
            return 0
        if network_of(self.model).is_initialised:
            raise InputError(f"'{self.name}' is initialised, and can't take the label '{label}'.")
        self.cfg["labels"].append(label)
        return 1

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        validate_get_examples(get_examples, "StackParser.initialize")
        relations = {*self.relations, *(labels or ())}
        tag_inputs: dict[str, set[str]] = {name: set() for name in self.cfg["tag_inputs"]}
        roots: Counter[str] = Counter()
        for example in get_examples():
            heads = head_tokens(example.reference).tolist()
            names = root_labels(example.reference)
            roots.update(names[i] for i, head in enumerate(heads) if head == i)
            if labels is None:
                relations.update(t.dep_ for t in example.reference if heads[t.i] != t.i)
            for name, tags in tag_inputs.items():
                tags.update(read_tags(example.reference, name), read_tags(example.predicted, name))
        for _, component in nlp.components if nlp else ():
            for name, tags in tag_inputs.items() if isinstance(component, HasTagsets) else ():
                tags.update(component.tagsets.get(name, ()))
        found = {name: sorted(tags - {""}) for name, tags in tag_inputs.items() if tags - {""}}
        # Many treebanks have only one of UPOS and XPOS, and some have neither.
        has_enough = found.keys() & TREEBANK_TAGSETS.keys() or not needs_tags(self.model)
        optional = TREEBANK_TAGSETS.keys() if has_enough else set()
        for name in tag_inputs.keys() - found.keys() - optional:
            raise InputError(f"'{self.name}' reads {name} tags, and the training data has none.")
        self.cfg["labels"] = [
            ROOT,
            UNSPECIFIED,
            *sorted(relations - {ROOT, UNSPECIFIED, "root", "_", ""}),
        ]
        self.cfg["tag_inputs"] = found
        # What files call the root's relation, in a treebank that doesn't call it "root".
        self.cfg["root_label"] = max(roots, key=roots.__getitem__, default="")
        self.cfg["calibration"] = {}
        sizes = {
            "labels": len(self.relations),
            "tag_counts": [len(tags) + 1 for tags in self.cfg["tag_inputs"].values()],
        }
        self.model.init(self.model, X=training_docs(get_examples), Y=sizes)
        self._introduce_labels()

    def from_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> "StackParser":
        super().from_disk(path, exclude=exclude)
        self._introduce_labels()
        return self

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "StackParser":
        super().from_bytes(bytes_data, exclude=exclude)
        self._introduce_labels()
        return self

    def predict(self, docs: Iterable[Doc]) -> Parse:
        docs = list(docs)
        for doc in docs if self.keep_annotations else ():
            mend_first_boundary(doc)
        return self._parse(docs, self.keep_annotations)

    def set_annotations(self, docs: Iterable[Doc], parse: Parse) -> None:
        docs, words = list(docs), parse.words.uncut()
        drop_states(docs)
        heads, labels, values = self._whole_trees(parse, words)
        if self.confidence:
            store_confidences(words, docs, values)
        columns = _tree_columns(words, heads, labels)
        ids, table = columns[1].copy(), columns.view(np.uint64)

        names, own_chunks = LABELS if self.clearnlp else self.cfg["labels"], self._chunks()
        for vocab in {doc.vocab for doc in docs}:
            table[1] = label_keys(ids, names, vocab.strings.add)
            if parse.given is not None:
                kept = parse.given.relations != 0
                table[1, words.tokens[kept]] = parse.given.relations[kept]
            for doc, rows in zip(docs, words.by_doc(table.T), strict=True):
                if doc.vocab is vocab and len(doc):
                    doc.from_array([HEAD, DEP], rows[:, :2])
                    # spaCy derives the boundaries from the heads, and gives up on tangled trees.
                    doc.from_array([SENT_START], rows[:, 2])
                    # The Doc's vocab can be another pipeline's, which keeps its own chunks.
                    doc.noun_chunks_iterator = own_chunks or vocab.get_noun_chunks
                    if self.clearnlp:
                        mark_rewritten(doc)
        root_label: str = self.cfg.get("root_label", "")
        for doc in docs if root_label else ():
            set_root_labels(doc, [old or root_label for old in root_labels(doc)])

    def learn(self, examples: Sequence[Example]) -> float:
        used = [has_heads(example.reference) for example in examples]
        words = Words((example.predicted for example in examples), self.max_length, used)
        gold, tags = Gold(examples, words), self._tag_ids(words)
        if not needs_tags(self.model):
            correct_some(tags, self.cfg["tag_inputs"], gold, words)
        output, backprop = self.model.begin_update(ParserInput(words, tags, gold.heads()))
        loss, gradients = self.get_loss(examples, Parse(words, output))
        backprop(gradients)
        return loss

    def get_loss(
        self, examples: Sequence[Example], parse: Parse
    ) -> tuple[float, list[Array | None]]:
        if parse.output is None:
            return 0.0, [None, None]
        gold = Gold(examples, parse.words)
        heads = gold.heads()
        relations = [r if head > 0 else "" for r, head in zip(gold.relations(), heads, strict=True)]
        labels, unknown = label_ids(relations, self.relations)
        warn_of_unknown_labels(self.name, "relation", unknown - {"root"})
        labels[heads == 0] = 0
        labels[heads != parse.output.heads] = MISSING
        ops, taught = self.model.ops, gold.taught_labels(RELATIONS, self.relations)
        arc_loss, d_arcs = cross_entropy(ops, parse.output.arc_scores, heads, gold.taught_heads())
        label_loss, d_labels = cross_entropy(ops, parse.output.label_scores, labels, taught)
        return arc_loss + label_loss, [d_arcs, d_labels]

    def calibrate(self, examples: Sequence[Example]) -> dict[str, int]:
        """Refit the confidences on examples that the earlier components have seen."""
        batches = []
        for batch in minibatch(examples, 64):
            parse = self._parse([example.predicted for example in batch], constrained=False)
            if parse.output is not None and parse.labels is not None:
                gold = Gold(batch, parse.words)
                batches.append(
                    calibration_data(parse.words, parse.output, parse.labels, gold, self.relations)
                )
        return fit_confidences(self.cfg["calibration"], batches)

    def _parse(self, docs: list[Doc], constrained: bool) -> Parse:
        words = Words(docs, self.max_length)
        if not len(words):
            return Parse(words, None)
        whole = words.uncut()
        given = given_arcs(whole) if constrained else None
        binding = given.in_pieces(whole, words) if given and not self.clearnlp else None
        inputs = ParserInput(words, self._tag_ids(words), states=offered_states(words))
        arcs = self.model.predict(inputs)

        def score_labels(heads: Ints, chosen: Ints | slice = slice(None)) -> Array:
            return to_numpy(arcs.label_scores(heads, chosen))

        arc_scores = to_numpy(arcs.scores)
        best = heads = _best_heads(arc_scores, words, binding, self.projective)
        label_scores = score_labels(best)
        labels = np.where(best == 0, 0, 1 + label_scores[:, 1:].argmax(axis=1))
        if self.ud_rules and (rules := rules_for(self.relations)):
            heads, labels = rules.enforce(
                words, (best, labels), arc_scores, score_labels, binding, self.projective
            )
            if len(moved := np.flatnonzero(heads != best)):
                label_scores[moved] = score_labels(heads[moved], moved)
        return Parse(words, ParserOutput(arc_scores, heads, label_scores), given, labels)

    def _whole_trees(self, parse: Parse, whole: Words) -> tuple[Ints, Ints, dict[str, Array]]:
        """Each word's head among the batch's words, its label, and the confidences."""
        words, labels = parse.words, parse.labels
        # Arcs in spaCy's scheme can't bind the UD tree, and are put into the rewritten one.
        given = None if self.clearnlp else parse.given
        if parse.output is None or labels is None:
            nothing = np.empty(0, np.int64)
            return nothing, nothing, dict.fromkeys(("head", "dep", "sentence"), nothing)
        heads, values = parse.output.head_words(words), {}
        if self.confidence:
            values = confidences(words, parse.output, labels, given, self.cfg["calibration"])
        if whole is not words:
            joined = _joined_heads(heads, whole, given, self.max_length)
            is_root, guessed = joined == np.arange(len(heads)), joined != heads
            heads, labels = joined, np.where(is_root, 0, np.where(guessed, 1, labels))
            # No network has scored the arcs between the pieces.
            in_pieces = (whole.lengths > self.max_length).repeat(whole.lengths)
            for name, column in values.items():
                column[in_pieces if name == "sentence" else guessed] = 0
        if self.clearnlp:
            heads, labels, origins = rewrite_batch(whole, heads, labels, self.relations)
            values = {name: column[origins] for name, column in values.items()}
            if given := parse.given:
                heads = _joined_heads(heads, whole, given, 0)
                labels = np.where(heads == np.arange(len(heads)), 0, labels.clip(min=1))
        if values and given:
            values["head"][given.heads >= 0] = 1
            values["dep"][(given.relations != 0) | (given.heads == 0)] = 1
        return heads, labels, values

    def _tag_ids(self, words: Words) -> list[Ints]:
        inputs = self.cfg["tag_inputs"].items()
        needed_by = self.name if inputs and needs_tags(self.model) else None
        return [tag_ids(words, tagset, tuple(known), needed_by) for tagset, known in inputs]

    def _chunks(self) -> Callable | None:
        if not uses_ud_labels(self.relations):
            return None
        return clearnlp_chunks if self.clearnlp else noun_chunks

    def _introduce_labels(self) -> None:
        self.vocab.get_noun_chunks = self._chunks() or self.vocab.get_noun_chunks
        keep_chunks_in_docbins()
        explain_subtypes(self.relations)


def _best_heads(arc_scores: Array, words: Words, given: Given | None, projective: bool) -> Ints:
    parts = []
    for span, lengths in chunks(words.lengths):
        scores = arc_scores[span, : max(lengths.tolist()) + 1]
        scores = restrict(scores, given.heads[span]) if given else scores
        parts.append(decode(scores, lengths, projective))
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _joined_heads(heads: Ints, whole: Words, given: Given | None, max_length: int) -> Ints:
    """`heads` are words of the batch, where a root is its own."""
    heads, is_long = heads.copy(), whole.lengths > max_length
    for start, length in zip(whole.first_words[is_long], whole.lengths[is_long], strict=True):
        own = np.arange(start, start + length)
        positions = np.where(heads[own] == own, 0, heads[own] - start + 1)
        positions = join(positions, given.heads[own] if given else np.full(length, ANY_HEAD))
        heads[own] = np.where(positions == 0, own, positions + start - 1)
    return heads


def _tree_columns(words: Words, heads: Ints, labels: Ints) -> Ints:
    """`[3, tokens]`: the offset of the head, the label, and 1 if a sentence starts or else -1."""
    tokens = np.arange(words.token_count)
    if not words.skips_tokens:
        return np.array([heads - tokens, labels, np.where(words.sentence_starts == tokens, 1, -1)])
    anchors = _anchors(words)
    head_tokens, sentences = anchors.copy(), tokens.copy()
    head_tokens[words.tokens] = words.tokens[heads]
    sentences[words.tokens] = words.tokens[words.sentence_starts]
    labels = np.where(head_tokens == tokens, 0, words.of_tokens(labels, 1))
    opens = np.where(np.diff(sentences[anchors], prepend=-1) != 0, 1, -1)
    return np.array([head_tokens - tokens, labels, opens])


def _anchors(words: Words) -> Ints:
    """For a word, itself. For whitespace, a neighbouring word: in its sentence if possible."""
    tokens = np.arange(words.token_count)
    anchors = words.doc_bounds[words.doc_of_token]
    if len(words):
        before = words.tokens[(np.searchsorted(words.tokens, tokens, side="right") - 1).clip(min=0)]
        after = words.tokens[np.searchsorted(words.tokens, tokens).clip(max=len(words) - 1)]
        for unit in (words.doc_of_token, words.given_sentence_of_token):
            for neighbour in (after, before):
                anchors = np.where(unit[neighbour] == unit, neighbour, anchors)
    return anchors
