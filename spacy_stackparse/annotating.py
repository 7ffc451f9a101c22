"""Running any spaCy pipeline over a corpus: raw text, or words and sentences that are kept."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from typing import Any, TypeAlias
from unicodedata import normalize

import numpy as np
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from .annotations import MULTIWORDS, TREEBANK_TAGSETS
from .corpus.docs import (
    CONFIDENCE_KEYS,
    DOC_ID,
    SOURCE,
    doc_as_one_sentence,
    doc_to_sentences,
    sentences_to_doc,
    words_to_doc,
)
from .corpus.sentence import BLANK, Sentence, Word
from .corpus.text import Text
from .corpus.vertical import DEFAULT_COLUMNS
from .decoding.trees import ANY_HEAD, ANY_WORD, why_no_tree
from .errors import InputError, error_at

Item: TypeAlias = Text | Sentence | Doc

_DOUBTS = tuple(f"{key}=" for key in (*CONFIDENCE_KEYS.values(), "Check"))


def annotate(
    nlp: Language,
    items: Iterable[Item],
    *,
    n_process: int = 1,
    batch_size: int | None = None,
    nfc: bool = False,
    keep_annotations: bool = False,
    confidence: bool = False,
) -> Iterator[Sentence | Doc]:
    """Sentences give sentences, and the rest Docs. With `nfc`, raw text is normalised first.

    `confidence` is whether sentences get the confidences in MISC; Docs always have theirs.
    """
    ahead, behind = tee(_without_sourced_docs(items))
    inputs = (_as_input(nlp, item, nfc, keep_annotations) for item in ahead)
    docs = nlp.pipe(inputs, n_process=n_process, batch_size=batch_size)
    for doc, item in zip(docs, behind, strict=True):
        if isinstance(item, Sentence):
            yield from _with_predictions(item, doc, keep_annotations, confidence)
            continue
        if isinstance(item, Text) and item.id is not None:
            doc.user_data[DOC_ID] = item.id
        doc.tensor = np.zeros((0,), dtype=np.float32)
        yield doc


def extra_tagsets(nlp: Language) -> list[str]:
    """The names of the pipeline's heads beyond the treebank's own."""
    heads = (head for _, component in nlp.pipeline for head in getattr(component, "tagsets", ()))
    return [head for head in heads if head not in TREEBANK_TAGSETS]


def default_columns(nlp: Language, format: str) -> list[str] | None:
    return [*DEFAULT_COLUMNS, *extra_tagsets(nlp)] if format == "vertical" else None


def keep_annotations_in(nlp: Language) -> None:
    components: list[Any] = [c for _, c in nlp.pipeline if hasattr(c, "keep_annotations")]
    if not components:
        raise InputError("Only stack_tagger and stack_parser can keep annotations.")
    for component in components:
        component.keep_annotations = True


def _without_sourced_docs(items: Iterable[Item]) -> Iterator[Item]:
    """A Doc that was made from CoNLL-U is treated as that file would be."""
    for item in items:
        sourced = isinstance(item, Doc) and SOURCE in item.user_data
        yield from doc_to_sentences(item) if sourced else [item]


def _as_input(nlp: Language, item: Item, nfc: bool, keep_annotations: bool) -> str | Doc:
    if isinstance(item, Text):
        text = normalize("NFC", item.text) if nfc else item.text
        if len(text) > nlp.max_length:
            raise error_at(item.source, item.line, f"over {nlp.max_length:,} characters of text.")
        return text
    if isinstance(item, Sentence):
        if keep_annotations:
            return _constrained_doc(nlp, item)
        return words_to_doc(nlp.vocab, [item])
    if keep_annotations:
        return item
    doc = Doc(nlp.vocab, [t.text for t in item], [bool(t.whitespace_) for t in item])
    doc.user_data = {k: v for k, v in item.user_data.items() if k in (DOC_ID, MULTIWORDS)}
    return doc.from_array([SENT_START], item.to_array(SENT_START)) if len(doc) else doc


def _constrained_doc(nlp: Language, sentence: Sentence) -> Doc:
    words = sentence.words
    free = {BLANK: ANY_HEAD, "root": 0, "ROOT": 0}
    given = np.array([free.get(w.deprel, ANY_WORD) if w.head is None else w.head for w in words])
    if sentence.segmented and (cause := why_no_tree(given, [word.form for word in words])):
        raise sentence.error(0, f"no tree fits {sentence.name()}: {cause}.")
    limit = min((getattr(c, "max_length", len(words)) for _, c in nlp.pipeline), default=len(words))
    if sentence.segmented and len(words) > limit and (given > 0).any():
        cause = f"heads can be kept in up to {limit} words, and {sentence.name()} has {len(words)}."
        raise sentence.error(0, cause)
    doc = sentences_to_doc(nlp.vocab, [sentence], lossless=False)
    for token, word in zip(doc, words, strict=True):
        if word.head is None and word.deprel != BLANK:
            token.dep_ = word.deprel
    return doc


def _with_predictions(sentence: Sentence, doc: Doc, keep: bool, confidence: bool) -> list[Sentence]:
    if len(doc) != len(sentence.words):
        raise sentence.error(0, "the pipeline merged or split the words that it was given.")
    predicted = doc_as_one_sentence(doc, confidence)
    pairs = zip(sentence.words, predicted.words, strict=True)
    words = [_updated(old, new, keep) for old, new in pairs]
    # The enhanced graph belongs to the old tree, and a comment may now need adding.
    result = replace(
        sentence,
        words=words,
        comments=[line for line in sentence.comments if not line.startswith("# confidence =")],
        empty_nodes=sentence.empty_nodes if keep else [],
        from_conllu=False,
    )
    if sentence.segmented:
        result.comments += predicted.comments
        # A sentence that was cut for its length is still one in the file.
        for extra in [word for word in words if word.head == 0][1:]:
            extra.head = 1 + next(i for i, word in enumerate(words) if word.head == 0)
            extra.deprel = "dep"
        return [result]
    parts = result.split(np.flatnonzero(doc.to_array(SENT_START) == 1).tolist())
    offset = 0
    for part in parts:
        for word in part.words:
            word.head = word.head and word.head - offset
        offset += len(part.words)
    return parts


def _without_confidences(misc: str) -> str:
    """They were those of the earlier decisions."""
    return "|".join(item for item in misc.split("|") if not item.startswith(_DOUBTS)) or BLANK


def _updated(old: Word, new: Word, keep: bool) -> Word:
    word = replace(new, form=old.form, deps=BLANK, misc=_without_confidences(old.misc))
    word.take_predictions(new)
    for name in ("lemma", "upos", "xpos", "feats", "deprel", "deps") if keep else ():
        # The file's own spelling, which a Doc can't always hold.
        if old.get(name) != BLANK:
            setattr(word, name, old.get(name))
    return word
