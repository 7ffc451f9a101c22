"""The pipeline's own labels, which hold in place whatever the user's corpus doesn't teach."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, SENT_START
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.util import minibatch

from ..annotations import DISTRIBUTIONS, TAGS, get_columns, read_tags, set_columns
from ..corpus.docs import words_to_doc
from ..corpus.sentence import Sentence, passages
from ..pipeline.distributions import HEADS, RELATIONS
from ..pipeline.teaching import annotate_with_distributions
from . import lessons

_DOCS_PER_BATCH = 32
# So many corrections are a convention, if they are also this share of a label's words.
_MIN_CORRECTIONS, _SHARE_FOR_KNOWN_LABELS, _SHARE_FOR_NEW_LABELS = 3, 0.5, 0.05


def own_labels(nlp: Language, sentences: Iterable[Sentence]) -> Iterator[Doc]:
    """Docs like those of a `Lesson`, with the pipeline's choices and their probabilities."""
    groups = passages(sentences, lessons.SENTENCES_PER_DOC)
    for batch in minibatch(groups, _DOCS_PER_BATCH):
        docs = annotate_with_distributions(nlp, [words_to_doc(nlp.vocab, g) for g in batch])
        for doc, group in zip(docs, batch, strict=True):
            if len(doc) != sum(len(sentence.words) for sentence in group):
                raise group[0].error(0, "the pipeline merged or split the words that it was given.")
        yield from docs


def completed(gold: Doc, own: Doc, taught: Collection[str]) -> Doc:
    """A copy of `gold` with the pipeline's own labels in the columns that aren't `taught`.

    Where the pipeline has the wrong word class, its other tags and its lemma are of no use either.
    """
    doc = gold.copy()
    classes = zip(read_tags(gold, "upos"), read_tags(own, "upos"), strict=True)
    fits = np.array([not given or not guess or given == guess for given, guess in classes])
    tags = {
        n: _only(values, fits) for n, values in get_columns(own, TAGS).items() if n not in taught
    }
    set_columns(doc, TAGS, tags)
    if lessons.LEMMA not in taught:
        doc.from_array([LEMMA], own.to_array(LEMMA) * fits)
    kept = set(tags)
    if lessons.TREE not in taught:
        _set_tree(doc, own.to_array([HEAD, DEP]), own.to_array(SENT_START))
        kept |= {HEADS, RELATIONS}
    shares = get_columns(own, DISTRIBUTIONS).items()
    set_columns(doc, DISTRIBUTIONS, {k: v for k, v in shares if k.rpartition(".")[0] in kept})
    return doc


def keep_subtypes(gold: Doc, own: Doc) -> None:
    """For a treebank without subtypes, whose nmod doesn't say that nmod:poss is wrong."""
    tree = gold.to_array([HEAD, DEP])
    for given, ours in zip(gold, own, strict=True):
        if ours.dep_.partition(":")[0] == given.dep_:
            tree[given.i, 1] = ours.dep
    _set_tree(gold, tree, gold.to_array(SENT_START))


class Corrections:
    """The pipeline's labels that the user overrules as a matter of convention."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()
        self._changed: Counter[tuple[str, str]] = Counter()
        self._renamed: Counter[tuple[str, str]] = Counter()
        self._taken_for: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def count(self, gold: Doc, own: Doc, kind: str, known: Collection[str]) -> None:
        """`kind` is a tagset, RELATIONS, or HEADS for the heads of the words with each relation."""
        for given, ours, label in zip(*(_labels(d, kind) for d in (gold, own)), _keys(own, kind)):  # noqa: B905
            if given:
                self._seen[kind, label] += 1
                self._changed[kind, label] += given != ours
                if known and given not in known:
                    self._renamed[kind, label] += 1
                    self._taken_for[kind, given][label] += 1

    def nearest(self, kind: str) -> dict[str, str]:
        """For each label that the pipeline lacks, the one that it mostly gives those words."""
        found = self._taken_for.items()
        return {new: counts.most_common(1)[0][0] for (own, new), counts in found if own == kind}

    def keep_to_genre(self) -> None:
        self._changed.clear()

    def forget_in(self, own: Doc) -> None:
        """Remove those labels, so that rehearsing the Doc doesn't undo the user's work."""
        tags = {n: _only(v, self._stands(own, n)) for n, v in get_columns(own, TAGS).items()}
        tree = own.to_array([HEAD, DEP])
        attached = self._stands(own, HEADS)
        is_root = tree[:, 1] == get_string_id("ROOT")
        tree[:, 1] *= self._stands(own, RELATIONS) | is_root
        _set_tree(own, tree * attached[:, None], own.to_array(SENT_START))
        set_columns(own, TAGS, tags)

    def _stands(self, own: Doc, kind: str) -> np.ndarray:
        return np.array([not self._is_overruled((kind, label)) for label in _keys(own, kind)])

    def _is_overruled(self, key: tuple[str, str]) -> bool:
        limits = (self._changed, _SHARE_FOR_KNOWN_LABELS), (self._renamed, _SHARE_FOR_NEW_LABELS)
        return any(
            counts[key] >= _MIN_CORRECTIONS and counts[key] > share * self._seen[key]
            for counts, share in limits
        )


def _labels(doc: Doc, kind: str) -> Sequence[str]:
    if kind == HEADS:
        return [
            str(head) if head or dep else "" for head, dep in doc.to_array([HEAD, DEP]).tolist()
        ]
    return _keys(doc, kind)


def _keys(doc: Doc, kind: str) -> Sequence[str]:
    return [token.dep_ for token in doc] if kind in (HEADS, RELATIONS) else read_tags(doc, kind)


def _only(tags: Sequence[str], kept: Iterable[bool]) -> list[str]:
    return [tag if is_kept else "" for tag, is_kept in zip(tags, kept, strict=True)]


def _set_tree(doc: Doc, tree: np.ndarray, starts: np.ndarray) -> None:
    doc.from_array([HEAD, DEP], tree)
    # spaCy derives boundaries from the roots, which is wrong for partial trees.
    doc.from_array([SENT_START], starts)
