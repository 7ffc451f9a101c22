"""Between sentences and Docs, without loss.

What a Doc has no attribute for is kept in its user data, with each cell that spaCy spells in
another way. Such a cell is written back only while the Doc's own value is unchanged.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from functools import lru_cache
from itertools import accumulate, pairwise
from math import isnan
from typing import Any
from unicodedata import normalize

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, LEMMA, MORPH, ORTH, POS, SENT_START, SPACY, TAG
from spacy.morphology import Morphology
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..doc import (
    CONFIDENCE,
    TAGS,
    TREEBANK_TAGSETS,
    MultiwordSpan,
    Part,
    Parts,
    get_columns,
    get_multiwords,
    get_parts,
    named_language,
    read_graph,
    register_extensions,
    set_columns,
    set_multiwords,
    set_parts,
    token_words,
)
from ..doc.entities import biluo_tags
from ..doc.tags import add_features
from ..doc.whitespace import is_blank
from ..migrations import FORMAT_VERSION
from ..syntax.noun_chunks import offer_chunks
from .entities import as_iob2, entity_tags, set_entity_tags, store_entities
from .multiwords import SpellsOut, as_tokens
from .origin import pass_on_origin
from .sentence import BLANK, ENTITY_KEY, NO_SPACE, Multiword, Sentence, Word

SOURCE = "stackparse.source"
# A root is ROOT in spaCy and root in UD. This column has any other label that a treebank gives it.
ROOT_LABELS = ("._.", "stackparse.root_labels", 0, None)
# How MISC names the confidences.
CONFIDENCE_KEYS = {"tag": "TagConf", "head": "HeadConf", "dep": "DepConf"}
_RESPELLED = ("form", "lemma", "upos", "feats", "head", "deprel")


def words_to_doc(
    vocab: Vocab, sentences: Sequence[Sentence], spells_out: SpellsOut | None = None
) -> Doc:
    """A Doc with the tokens, their words' forms, their spacing and the marked sentences alone."""
    tokens, parts = _as_tokens(sentences, spells_out)
    doc = _tokens_to_doc(vocab, tokens)
    set_parts(doc, {i: only_forms(own) for i, own in parts.items()})
    return doc


def give_words(doc: Doc, words: Mapping[int, Sequence[str]]) -> None:
    """Say which words these fused tokens have, for `stack_words` to analyse."""
    set_parts(doc, {i: only_forms(list(map(Part, forms))) for i, forms in words.items()})


def only_forms(parts: Parts) -> Parts:
    return [Part(part.form, is_main=not i) for i, part in enumerate(parts)]


def _as_tokens(
    sentences: Sequence[Sentence], spells_out: SpellsOut | None, joins_tags: bool = True
) -> tuple[list[Sentence], dict[int, Parts]]:
    joined, parts, start = [], {}, 0
    for sentence in sentences:
        tokens, own = as_tokens(sentence, spells_out, joins_tags)
        joined.append(tokens)
        parts.update({start + i: row for i, row in own.items()})
        start += len(tokens.words)
    return joined, parts


def _tokens_to_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    forms: list[str] = []
    spaces: list[bool] = []
    starts: list[int] = []
    ranges = []
    for sentence in sentences:
        inside = -1 if sentence.segmented else 0
        starts += [1] + [inside] * (len(sentence.words) - 1)
        for start, end, form, spaced in sentence.tokens():
            if end - start == 1:
                forms.append(form)
            else:
                parts = [word.form for word in sentence.words[start:end]]
                ranges.append((len(forms), form, parts))
                forms += parts
                spaces += ["".join(parts) != form] * (len(parts) - 1)
            spaces.append(spaced)
    doc = Doc(vocab, words=forms, spaces=[*spaces[:-1], False] if forms else [])
    if forms:
        doc.from_array([SENT_START], np.array(starts).astype(np.uint64))
    mark_multiwords(doc, ranges)
    return doc


def mark_multiwords(doc: Doc, ranges: Sequence[tuple[int, str, Sequence[str]]]) -> None:
    """Record that the tokens from `start` on were written as `form`, and are these `words`."""
    spans, respelled, shift = [], {}, 0
    for start, form, words in ranges:
        span = doc[start : start + len(words)]
        respelled.update({t.i: [Part(w)] for t, w in zip(span, words, strict=True) if t.text != w})
        spans.append(MultiwordSpan(span.start_char, span.end_char, span.start_char + shift, form))
        shift += len(form) - (span.end_char - span.start_char)
    set_multiwords(doc, spans)
    set_parts(doc, respelled)


def sentences_to_doc(
    vocab: Vocab,
    sentences: Sequence[Sentence],
    lossless: bool = True,
    spells_out: SpellsOut | None = None,
) -> Doc:
    """An annotated Doc. Unless `lossless`, it has only what training needs."""
    register_extensions()
    tokens, parts = _as_tokens(sentences, spells_out, joins_tags=not lossless)
    doc = _tokens_to_doc(vocab, tokens)
    if not len(doc):
        return doc
    starts = doc.to_array(SENT_START)
    add = vocab.strings.add
    rows, offsets = [], []
    for sentence in tokens:
        for number, word in enumerate(sentence.words, 1):
            relation = "ROOT" if word.head == 0 else BLANK if word.head is None else word.deprel
            features = _spacy_features(word.feats)
            annotated = features is not None and (features != BLANK or word.upos != BLANK)
            offsets.append(word.head - number if word.head else 0)
            rows.append(
                (
                    0 if word.lemma == BLANK else add(word.lemma),
                    UNIVERSAL_TAGS.get(word.upos.upper(), 0),
                    0 if word.xpos == BLANK else add(word.xpos),
                    add_features(vocab, features or BLANK) if annotated else 0,
                    0 if relation == BLANK else add(relation),
                )
            )
    values = np.column_stack([np.array(rows, np.uint64), np.array(offsets).astype(np.uint64)])
    doc.from_array([LEMMA, POS, TAG, DEP, HEAD], values[:, [0, 1, 2, 4, 5]])
    # `from_array` would take a missing analysis for an empty one.
    for token, key in zip(doc, values[:, 3].tolist(), strict=True):
        if key:
            token.set_morph(key)
    # spaCy derives boundaries from the roots, which is wrong for partial and many-rooted trees.
    doc.from_array([SENT_START], starts)
    words = [word for sentence in tokens for word in sentence.words]
    set_parts(doc, parts)
    _store_tags(doc, words)
    if any(sentence.has_entities for sentence in tokens):
        store_entities(doc, (tag for sentence in tokens for tag in entity_tags(sentence)))
    set_root_labels(doc, [word.deprel if word.head == 0 else "" for word in words])
    if lossless:
        _store_source(doc, sentences, tokens)
        offer_chunks(doc)
    return doc


def set_root_labels(doc: Doc, labels: Sequence[str]) -> None:
    """`labels` has what each token is called in files, for as long as it is a root."""
    labels = ["" if label in ("root", BLANK) else label for label in labels]
    if any(labels):
        set_columns(doc, ROOT_LABELS, {"label": labels})


def root_labels(doc: Doc) -> Sequence[str]:
    """For each token its label as a root, or "" for UD's."""
    return get_columns(doc, ROOT_LABELS).get("label") or [""] * len(doc)


def drop_extra_tags(doc: Doc) -> None:
    own = {name: tags for name, tags in get_columns(doc, TAGS).items() if name in TREEBANK_TAGSETS}
    doc.user_data.pop(TAGS, None)
    doc.set_ents([], default="missing")
    if own:
        set_columns(doc, TAGS, own)
    for kept in doc.user_data.get(SOURCE, {}).get("sentences", ()):
        words = [Word("", misc=misc) for misc in kept["misc"].split("\t")]
        for word in words:
            word.drop_misc("Tag[", f"{ENTITY_KEY}=")
        kept["misc"] = "\t".join(word.misc for word in words)


def doc_to_sentences(doc: Doc, confidence: bool = False) -> list[Sentence]:
    """The Doc's sentences without their whitespace tokens.

    They get back what `sentences_to_doc` kept, if the Doc's words are the same.
    """
    reader = _DocReader(doc, confidence)
    kept = _kept_sentences(doc)
    sentences, offsets = [], []
    for start, end in _sentence_bounds(doc, kept):
        if (start, end) in kept:
            sentences.append(_restore(reader.sentence(range(start, end)), kept[start, end]))
        elif tokens := [i for i in range(start, end) if not is_blank(reader.forms[i])]:
            sentences.append(reader.sentence(tokens))
            offsets.append([reader.chars[i] for i in tokens for _ in range(reader.size(i))])
    if sentences and not kept:
        pass_on_origin(doc, sentences, offsets)
    return sentences


def doc_as_one_sentence(doc: Doc, confidence: bool = False) -> Sentence:
    """Every word, with heads numbered through the whole Doc."""
    return _DocReader(doc, confidence).sentence(range(len(doc)))


def written_confidence(value: float) -> str:
    """That of a long sentence can be far below what four decimals show."""
    return f"{value:.4f}" if value >= 0.001 else f"{value:.2g}"


def restore_boundaries(doc: Doc) -> None:
    """Undo what loading a DocBin does to the sentences of partial and many-rooted trees."""
    if kept := _kept_sentences(doc):
        starts = np.full(len(doc), -1)
        starts[[start for start, _ in _sentence_bounds(doc, kept)]] = 1
        doc.from_array([SENT_START], starts.astype(np.uint64))


class _DocReader:
    def __init__(self, doc: Doc, confidence: bool = False) -> None:
        strings = doc.vocab.strings
        table = doc.to_array([ORTH, LEMMA, POS, TAG, MORPH, DEP, HEAD, SPACY, IDX]).reshape(-1, 9)
        self.forms, self.lemmas, self.upos, self.xpos, self.feats, self.relations = (
            [strings[key] for key in column] for column in table.T[:6].tolist()
        )
        self.offsets, self.spaces, self.chars = table.T[6:].astype(np.int64).tolist()
        self.doc, self.parts = doc, get_parts(doc)
        self.tags = get_columns(doc, TAGS)
        self.graph = read_graph(doc)
        self.language = named_language(doc)
        self.entities = biluo_tags(doc) if doc.has_annotation("ENT_IOB") else []
        self.root_labels = root_labels(doc)
        self.confidences = get_columns(doc, CONFIDENCE) if confidence else {}
        self.multiwords = {
            bisect_left(self.chars, span.start): (bisect_left(self.chars, span.end), span.form)
            for span in get_multiwords(doc)
        }

    def size(self, token: int) -> int:
        return len(self.parts.get(token, ())) or 1

    def sentence(self, tokens: Sequence[int]) -> Sentence:
        sentence = self._of_tokens(tokens)
        sentence = self._spelled_out(sentence, tokens) if self.parts else sentence
        if self.entities:
            tags = zip(tokens, as_iob2(self.entities[token] for token in tokens), strict=True)
            spread = (
                f"I{tag[1:]}" if i and tag[0] == "B" else tag
                for token, tag in tags
                for i in range(self.size(token))
            )
            set_entity_tags(sentence, spread)
        return sentence

    def _spelled_out(self, sentence: Sentence, tokens: Sequence[int]) -> Sentence:
        starts = list(accumulate(map(self.size, tokens), initial=0))
        first = dict(zip(tokens, starts, strict=False))
        main = {t: i for t in tokens for i, p in enumerate(self.parts.get(t, ())) if p.is_main}
        numbers = [0, *(first[token] + main.get(token, 0) + 1 for token in tokens)]
        ranges = [replace(m, start=starts[m.start], end=starts[m.end]) for m in sentence.multiwords]
        words: list[Word] = []
        for token, whole in zip(tokens, sentence.words, strict=True):
            whole.head = whole.head and numbers[whole.head]
            whole.set_arcs((numbers[head], relation) for head, relation in whole.arcs())
            if token not in self.parts:
                words.append(whole)
                continue
            start, end = len(words), len(words) + self.size(token)
            if end - start > 1 and not any(m.start <= start < m.end for m in ranges):
                ranges.append(Multiword(start, end, whole.form, whole.spacing()))
                whole.drop_misc(NO_SPACE)
            for i, own in enumerate(token_words(self.doc[token])):
                words.append(word := replace(whole, form=own.form))
                if end - start > 1:
                    word.lemma, word.upos, word.xpos, word.feats = (c or BLANK for c in own[1:5])
                if i == main[token]:
                    if whole.head and own.head.i in first:
                        word.head = first[own.head.i] + own.head_word + 1
                    continue
                word.drop_misc("Tag[")
                if whole.head is not None:
                    word.deprel, word.head = own.deprel, first[token] + main[token] + 1
                    if own.head.i in first:
                        word.head = first[own.head.i] + own.head_word + 1
                    word.set_arcs([(word.head, word.deprel)] if self.graph else [])
        return replace(sentence, words=words, multiwords=sorted(ranges, key=lambda m: m.start))

    def _of_tokens(self, tokens: Sequence[int]) -> Sentence:
        numbers = {token: number for number, token in enumerate(tokens, 1)}
        sentence = Sentence([self._word(token, numbers) for token in tokens])
        for i, token in enumerate(tokens):
            end, form = self.multiwords.get(token, (0, ""))
            if end - token > 1 and numbers.get(end - 1) == i + end - token:
                words = sentence.words[i : i + end - token]
                sentence.multiwords.append(Multiword(i, i + len(words), form, words[-1].misc))
                for word in words:
                    word.misc = BLANK
        if self.language:
            sentence.comments.append(f"# language = {self.language}")
        for tagset, tags in self.tags.items():
            if tagset not in TREEBANK_TAGSETS:
                for word, token in zip(sentence.words, tokens, strict=True):
                    word.set_tag(tagset, tags[token] or BLANK)
        for decision, values in self.confidences.items():
            if decision in CONFIDENCE_KEYS:
                for word, token in zip(sentence.words, tokens, strict=True):
                    if not isnan(values[token]):
                        word.set_misc(CONFIDENCE_KEYS[decision], written_confidence(values[token]))
            elif not isnan(values[tokens[0]]):
                sentence.comments.append(f"# confidence = {written_confidence(values[tokens[0]])}")
        for word, token in zip(sentence.words, tokens, strict=True) if self.graph else ():
            word.set_arcs(
                (0, "root") if head == token else (numbers[head], relation)
                for head, relation in self.graph[token]  # type: ignore[index]
                if head in numbers
            )
        return sentence

    def _word(self, token: int, numbers: dict[int, int]) -> Word:
        relation = self.relations[token]
        head = token + self.offsets[token]
        if head == token:
            number = 0 if relation else None
            relation = (self.root_labels[token] or "root") if relation == "ROOT" else relation
        else:
            # Other parsers hang words from whitespace: take the word that it hangs from.
            while head not in numbers and is_blank(self.forms[head]) and self.offsets[head]:
                head += self.offsets[head]
            number = numbers.get(head, 0) if head != token else 0
            relation = relation if number else "root"
        last = token + 1 == len(self.forms)
        spaced = last or self.spaces[token] or is_blank(self.forms[token + 1])
        other_upos = self.tags["upos"][token] if "upos" in self.tags else ""
        upos = self.upos[token] or ("" if other_upos in UNIVERSAL_TAGS else other_upos)
        xpos = self.xpos[token]
        if upos == "SPACE" and is_blank(self.forms[token]):
            # The file made a word of something invisible, and UD has no tag for spaces.
            upos, xpos = "X", "" if xpos == "_SP" else xpos
        return Word(
            _one_line(self.forms[token]),
            normalize("NFC", _one_line(self.lemmas[token])) or BLANK,
            upos or BLANK,
            xpos or BLANK,
            _ud_features(self.feats[token]),
            number,
            relation or BLANK,
            misc=BLANK if spaced else NO_SPACE,
        )


def _one_line(text: str) -> str:
    return " ".join(text.split()) if "\n" in text or "\t" in text or "\r" in text else text


@lru_cache(maxsize=4096)
def _ud_features(features: str) -> str:
    """UD sorts features without regard to case; spaCy puts `NumType` before `Number`."""
    return "|".join(sorted(features.split("|"), key=lambda f: f.lower().partition("="))) or BLANK


@lru_cache(maxsize=4096)
def _spacy_features(features: str) -> str | None:
    """None for features that aren't `Name=Value` pairs, which spaCy can't hold."""
    pairs = [item.split(Morphology.FIELD_SEP) for item in features.split(Morphology.FEATURE_SEP)]
    return features if features == BLANK or all(len(p) == 2 and all(p) for p in pairs) else None


def _store_tags(doc: Doc, words: Sequence[Word]) -> None:
    extra = [word.extra_tags() for word in words]
    columns = {name: [tags.get(name, "") for tags in extra] for name in set().union(*extra)}
    if any(word.upos != BLANK and word.upos.upper() not in UNIVERSAL_TAGS for word in words):
        columns["upos"] = ["" if word.upos == BLANK else word.upos for word in words]
    if columns:
        set_columns(doc, TAGS, columns)


def _store_source(doc: Doc, sentences: Sequence[Sentence], tokens: Sequence[Sentence]) -> None:
    reader, kept = _DocReader(doc), []
    bounds = pairwise(accumulate((len(sentence.words) for sentence in tokens), initial=0))
    for sentence, joined, (start, end) in zip(sentences, tokens, bounds, strict=True):
        words = sentence.words
        spelled = reader.sentence(range(start, end)).words
        kept.append(
            {
                "start": start,
                "end": end,
                "from_conllu": sentence.from_conllu,
                "comments": sentence.comments,
                "multiwords": [astuple(multiword) for multiword in sentence.multiwords],
                "empty_nodes": sentence.empty_nodes,
                "roots": [i for i, word in enumerate(joined.words) if not word.head],
                "deps": "\t".join(word.deps for word in words),
                "misc": "\t".join(word.misc for word in words),
                "respelled": [
                    (i, name, getattr(ours, name), getattr(theirs, name))
                    for i, (ours, theirs) in enumerate(zip(spelled, words, strict=True))
                    for name in _RESPELLED
                    if getattr(ours, name) != getattr(theirs, name)
                ],
            }
        )
    doc.user_data[SOURCE] = {"version": FORMAT_VERSION, "words": _checksum(doc), "sentences": kept}


def _checksum(doc: Doc) -> int:
    return int((doc.to_array(ORTH) * np.arange(1, len(doc) + 1, dtype=np.uint64)).sum())


def _kept_sentences(doc: Doc) -> dict[tuple[int, int], dict[str, Any]]:
    source = doc.user_data.get(SOURCE)
    if source is None or source["words"] != _checksum(doc):
        return {}
    return {(kept["start"], kept["end"]): kept for kept in source["sentences"]}


def _sentence_bounds(
    doc: Doc, kept: dict[tuple[int, int], dict[str, Any]]
) -> Iterator[tuple[int, int]]:
    offsets, relations, starts = doc.to_array([HEAD, DEP, SENT_START]).reshape(-1, 3).T
    opens = starts == 1
    # With trees, the roots decide the boundaries, so the same roots mean the same sentences.
    # Without, the boundaries are the user's to change.
    for (start, end), sentence in kept.items() if relations.any() else ():
        heads = np.arange(start, end) + offsets[start:end].astype(np.int64)
        inside = start <= heads.min() and heads.max() < end
        if inside and np.flatnonzero(offsets[start:end] == 0).tolist() == list(sentence["roots"]):
            opens[start:end] = False
            opens[start] = True
            opens[end : end + 1] = True
    return pairwise(sorted({0, *np.flatnonzero(opens).tolist(), len(doc)}))


def _restore(sentence: Sentence, kept: dict[str, Any]) -> Sentence:
    sentence.from_conllu = kept["from_conllu"]
    sentence.comments = list(kept["comments"])
    sentence.multiwords = [Multiword(*cells) for cells in kept["multiwords"]]
    # A graph that the Doc has now replaces the file's, whose empty nodes it lacks.
    enhanced = any(word.deps != BLANK for word in sentence.words)
    sentence.empty_nodes = [] if enhanced else [(at, line) for at, line in kept["empty_nodes"]]
    entities = entity_tags(sentence)
    cells = zip(sentence.words, kept["deps"].split("\t"), kept["misc"].split("\t"), strict=True)
    for word, deps, misc in cells:
        current = Word(word.form, misc=word.misc)
        word.deps, word.misc = word.deps if enhanced else deps, misc
        word.take_predictions(current)
    if sentence.has_entities:
        set_entity_tags(sentence, entities)
    for i, name, ours, theirs in kept["respelled"]:
        if getattr(sentence.words[i], name) == ours:
            setattr(sentence.words[i], name, theirs)
    return sentence
