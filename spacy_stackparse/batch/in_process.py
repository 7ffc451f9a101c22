"""Running any spaCy pipeline over a corpus: raw text, or words and sentences that are kept."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import tee
from typing import TypeAlias, TypeVar
from unicodedata import normalize

import numpy as np
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..corpus.docs import (
    CONFIDENCE_KEYS,
    SOURCE,
    doc_as_one_sentence,
    doc_to_sentences,
    only_forms,
    sentences_to_doc,
    words_to_doc,
)
from ..corpus.entities import entity_tags, set_entity_tags
from ..corpus.multiwords import SpellsOut, as_tokens, divide, spelling_of
from ..corpus.origin import DOC_ID, MARKUP, META, keep_origin, to_input
from ..corpus.sentence import BLANK, ENTS, Multiword, Sentence, Word
from ..corpus.streams import Corpus
from ..corpus.text import Text
from ..corpus.vertical import DEFAULT_COLUMNS
from ..doc import TREEBANK_TAGSETS, get_multiwords, get_parts, set_multiwords, set_parts
from ..doc.keys import TREEBANK
from ..errors import InputError, error_at
from ..languages import ANY, code_of
from ..pipeline.fused_forms import FusedForms
from ..pipeline.parser import StackParser
from ..pipeline.roles import Calibrated, HasTagsets
from ..syntax.trees import ANY_HEAD, ANY_WORD, why_no_tree

Item: TypeAlias = Text | Sentence | Doc
T = TypeVar("T")

_CONFIDENCES = tuple(f"{key}=" for key in CONFIDENCE_KEYS.values())
_OUTDATED = ("# confidence =", "# parsed_language =")


def annotate(
    nlp: Language,
    items: Iterable[Item],
    *,
    batch_size: int | None = None,
    nfc: bool = False,
    keep_annotations: bool = False,
    confidence: bool = False,
) -> Iterator[Sentence | Doc]:
    """Sentences give sentences, and the rest Docs. With `nfc`, raw text is normalised first.

    `confidence` is whether sentences get the confidences in MISC; Docs always have theirs.
    """
    ahead, behind = tee(_without_sourced_docs(items))
    spells_out = spelling_of(nlp) or partial(
        _is_read_as_words, _components(nlp, FusedForms), keep_annotations
    )
    inputs = (_as_input(nlp, item, nfc, keep_annotations, spells_out) for item in ahead)
    docs = nlp.pipe(inputs, batch_size=batch_size)
    for doc, item in zip(docs, behind, strict=True):
        if isinstance(item, Sentence):
            _keep_words(doc, item, spells_out)
            yield from _with_predictions(item, doc, keep_annotations, confidence)
            continue
        if isinstance(item, Text):
            keep_origin(doc, item)
        else:
            _keep_spans(doc, item, keep_annotations)
        doc.tensor = np.zeros((0,), dtype=np.float32)
        yield doc


def items_of(corpora: Sequence[Corpus], vocab: Vocab) -> Iterator[Item]:
    """A missing file is noticed at once."""
    found = [corpus for corpus in corpora if corpus.files]
    return (item for corpus in found for *_, items in corpus.items(vocab) for item in items)


def text_of(item: Item) -> str:
    return item.text() if isinstance(item, Sentence) else item.text


def in_batches(items: Iterable[Item], characters: int, count: int = 0) -> Iterator[list[Item]]:
    """A batch ends once it has so many characters, or `count` items."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += len(text_of(item))
        if size >= characters or len(batch) == count:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def extra_tagsets(nlp: Language) -> list[str]:
    """The names of the pipeline's tagsets beyond the treebank's own."""
    taggers = _components(nlp, HasTagsets)
    return [name for tagger in taggers for name in tagger.tagsets if name not in TREEBANK_TAGSETS]


def default_columns(nlp: Language, format: str, extra_tags: bool = True) -> list[str] | None:
    if format != "vertical":
        return None
    finds_entities = any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
    extra = extra_tagsets(nlp) + [ENTS] * finds_entities
    return [*DEFAULT_COLUMNS, *["deps"] * has_enhancer(nlp), *extra * extra_tags]


def has_enhancer(nlp: Language) -> bool:
    return "stack_enhancer" in map(nlp.pipe_factories.get, nlp.pipe_names)


def add_enhancer(nlp: Language) -> None:
    if any(parser.clearnlp for parser in _components(nlp, StackParser)):
        raise InputError("The enhanced graph is made from UD's trees. Use en in place of en-spacy.")
    if not has_enhancer(nlp):
        # It reads UD's trees, which this one rewrites.
        rewriters = (n for n in nlp.pipe_names if nlp.pipe_factories[n] == "stack_clearnlp")
        nlp.add_pipe("stack_enhancer", before=next(rewriters, None))


def keep_annotations_in(nlp: Language) -> None:
    components = _components(nlp, Calibrated)
    if not components:
        raise InputError("Only stack_tagger and stack_parser can keep annotations.")
    for component in components:
        component.keep_annotations = True


def _components(nlp: Language, role: type[T]) -> list[T]:
    components: list[object] = [component for _, component in nlp.pipeline]
    return [component for component in components if isinstance(component, role)]


def _without_sourced_docs(items: Iterable[Item]) -> Iterator[Item]:
    """A Doc that was made from CoNLL-U is treated as that file would be."""
    for item in items:
        sourced = isinstance(item, Doc) and SOURCE in item.user_data
        yield from doc_to_sentences(item) if sourced else [item]


def _is_read_as_words(
    tables: Sequence[FusedForms], keep: bool, sentence: Sentence, token: Multiword
) -> bool:
    """A fused form is, if no table can analyse it, or if one token couldn't keep its arcs."""
    words = sentence.words[token.start : token.end]
    if tables and divide(token.form, [word.form for word in words]):
        return False
    has_arcs = any(word.head is not None or word.deprel != BLANK for word in words) or any(
        token.start < (word.head or 0) <= token.end for word in sentence.words
    )
    return (keep and has_arcs) or not any(table.knows(token.form, len(words)) for table in tables)


def _keep_words(doc: Doc, sentence: Sentence, spells_out: SpellsOut) -> None:
    """What the sentence has as one word stays one."""
    tokens, given = as_tokens(sentence, spells_out)
    if len(doc) != len(tokens.words):
        raise sentence.error(0, "the pipeline merged or split the words that it was given.")
    spelled = (i for i, parts in get_parts(doc).items() if len(parts) > 1)
    set_parts(doc, {i: () for i in spelled if len(given.get(i, ())) < 2})


def _as_input(
    nlp: Language, item: Item, nfc: bool, keep_annotations: bool, spells_out: SpellsOut
) -> str | Doc:
    if isinstance(item, Text):
        text = normalize("NFC", item.text) if nfc else item.text
        if len(text) > nlp.max_length:
            raise error_at(item.source, item.line, f"over {nlp.max_length:,} characters of text.")
        return to_input(nlp, replace(item, text=text))
    if isinstance(item, Sentence):
        if keep_annotations:
            return _in_language_of(item, nlp, _constrained_doc(nlp, item, spells_out))
        return _in_language_of(item, nlp, words_to_doc(nlp.vocab, [item], spells_out))
    if keep_annotations:
        return item.copy() if item.has_annotation("ENT_IOB") else item
    doc = Doc(nlp.vocab, [t.text for t in item], [bool(t.whitespace_) for t in item])
    doc.user_data = {k: v for k, v in item.user_data.items() if k in (DOC_ID, META, MARKUP)}
    set_multiwords(doc, get_multiwords(item))
    set_parts(doc, {i: only_forms(parts) for i, parts in get_parts(item).items()})
    return doc.from_array([SENT_START], item.to_array(SENT_START)) if len(doc) else doc


def _in_language_of(sentence: Sentence, nlp: Language, doc: Doc) -> Doc:
    """A pipeline that would guess the language takes the one that the sentence names."""
    code = code_of(sentence.comment("language") or ANY)
    guesses = getattr(nlp.tokenizer, "language", None) == ANY
    if guesses and code != ANY and code in getattr(nlp.tokenizer, "languages", ()):
        doc.user_data[TREEBANK] = code
    return doc


def _keep_spans(doc: Doc, given: Doc, keep: bool) -> None:
    """The input's entities, spans and categories, where the pipeline gave none or is to `keep`."""
    doc.cats = given.cats | doc.cats
    if len(doc) != len(given):
        return
    if given.has_annotation("ENT_IOB") and (keep or not doc.has_annotation("ENT_IOB")):
        doc.ents = [Span(doc, e.start, e.end, e.label_, kb_id=e.kb_id_) for e in given.ents]
    for key, spans in given.spans.items():
        if key not in doc.spans:
            doc.spans[key] = [Span(doc, s.start, s.end, s.label_, kb_id=s.kb_id_) for s in spans]


def _constrained_doc(nlp: Language, sentence: Sentence, spells_out: SpellsOut) -> Doc:
    words = sentence.words
    free = {BLANK: ANY_HEAD, "root": 0, "ROOT": 0}
    given = np.array([free.get(w.deprel, ANY_WORD) if w.head is None else w.head for w in words])
    if sentence.segmented and (cause := why_no_tree(given, [word.form for word in words])):
        raise sentence.error(0, f"no tree fits {sentence.name()}: {cause}.")
    doc = sentences_to_doc(nlp.vocab, [sentence], False, spells_out)
    for token, word in zip(doc, as_tokens(sentence, spells_out)[0].words, strict=True):
        if word.head is None and word.deprel != BLANK:
            token.dep_ = word.deprel
    return doc


def _with_predictions(sentence: Sentence, doc: Doc, keep: bool, confidence: bool) -> list[Sentence]:
    predicted = doc_as_one_sentence(doc, confidence)
    pairs = zip(sentence.words, predicted.words, strict=True)
    words = [_updated(old, new, keep) for old, new in pairs]
    keeps_graph = keep and all(word.deps == BLANK for word in predicted.words)
    for old, word in zip(sentence.words, words, strict=True) if keeps_graph else ():
        word.deps = old.deps
    # The enhanced graph belongs to the old tree, and a comment may now need adding.
    result = replace(
        sentence,
        words=words,
        comments=[line for line in sentence.comments if not line.startswith(_OUTDATED)],
        empty_nodes=sentence.empty_nodes if keeps_graph else [],
        from_conllu=False,
    )
    if predicted.has_entities and not (keep and sentence.has_entities):
        set_entity_tags(result, entity_tags(predicted))
    if sentence.segmented:
        own = sentence.comment("language")
        for key, value in predicted.metadata():
            if key != "language" or not own:
                result.comments.append(f"# {key} = {value}")
            elif value != own:
                result.comments.append(f"# parsed_language = {value}")
        # Another package's parser may split a sentence, which is still one in the file.
        for extra in [word for word in words if word.head == 0][1:]:
            extra.head = 1 + next(i for i, word in enumerate(words) if word.head == 0)
            extra.deprel = "dep"
            if not keeps_graph:
                extra.set_arcs(arc if arc[0] else (extra.head, "dep") for arc in extra.arcs())
        return [result]
    parts = result.split(np.flatnonzero(doc.to_array(SENT_START) == 1).tolist())
    offset = 0
    for part in parts:
        for word in part.words:
            word.head = word.head and word.head - offset
            word.set_arcs((head and head - offset, relation) for head, relation in word.arcs())
        offset += len(part.words)
    return parts


def _updated(old: Word, new: Word, keep: bool) -> Word:
    word = replace(new, form=old.form, misc=old.misc)
    # They were those of the earlier decisions. A mark on one that is kept, or that the user has
    # left blank, is still for the user to tick off.
    word.drop_misc(*_CONFIDENCES, *() if keep else ["Check="])
    word.take_predictions(new)
    for name in ("lemma", "upos", "xpos", "feats", "deprel") if keep else ():
        # The file's own spelling, which a Doc can't always hold.
        if old.get(name) != BLANK:
            setattr(word, name, old.get(name))
    return word
