"""The pipeline's own labels, which hold in place whatever the user's corpus doesn't teach."""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, LEMMA, SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ...corpus.docs import words_to_doc
from ...corpus.multiwords import spelling_of
from ...corpus.sentence import ENTS, Sentence, passages
from ...doc import DISTRIBUTIONS, TAGS, get_columns, read_tags, set_columns
from ...pipeline.distributions import HEADS, RELATIONS
from ...pipeline.teaching import annotate_with_distributions
from . import lessons

_DOCS_PER_BATCH = 32


def own_labels(nlp: Language, sentences: Iterable[Sentence]) -> Iterator[Doc]:
    """Docs like those of a `Lesson`, with the pipeline's choices and their probabilities."""
    groups = passages(sentences, lessons.SENTENCES_PER_DOC)
    for batch in minibatch(groups, _DOCS_PER_BATCH):
        docs = [words_to_doc(nlp.vocab, group, spelling_of(nlp)) for group in batch]
        sizes, docs = list(map(len, docs)), annotate_with_distributions(nlp, docs)
        for doc, size, group in zip(docs, sizes, batch, strict=True):
            if len(doc) != size:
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
        n: only(values, fits) for n, values in get_columns(own, TAGS).items() if n not in taught
    }
    set_columns(doc, TAGS, tags)
    if lessons.LEMMA not in taught:
        doc.from_array([LEMMA], own.to_array(LEMMA) * fits)
    if ENTS not in taught:
        doc.from_array([ENT_IOB, ENT_TYPE], own.to_array([ENT_IOB, ENT_TYPE]))
    kept = set(tags)
    if lessons.TREE not in taught:
        set_tree(doc, own.to_array([HEAD, DEP]), own.to_array(SENT_START))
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
    set_tree(gold, tree, gold.to_array(SENT_START))


def only(tags: Sequence[str], kept: Iterable[bool]) -> list[str]:
    return [tag if is_kept else "" for tag, is_kept in zip(tags, kept, strict=True)]


def set_tree(doc: Doc, tree: np.ndarray, starts: np.ndarray) -> None:
    doc.from_array([HEAD, DEP], tree)
    # spaCy derives boundaries from the roots, which is wrong for partial trees.
    doc.from_array([SENT_START], starts)
