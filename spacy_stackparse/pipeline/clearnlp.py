"""`stack_clearnlp`: UD trees, rewritten in the scheme of spaCy's English pipelines."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from spacy.attrs import DEP, HEAD, IS_SPACE, ORTH, POS, SENT_START, TAG
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..doc import CONFIDENCE, get_columns, set_columns
from ..errors import InputError
from ..ml.words import Ints, Words
from ..syntax.clearnlp.conversion import known_relation, rewrite
from ..syntax.clearnlp.labels import LABELS
from ..syntax.clearnlp.tree import Node, link
from ..syntax.detection import is_clearnlp, is_mixed, mark_rewritten

_LABEL_IDS = {label: i for i, label in enumerate(LABELS)}


def rewrite_batch(
    words: Words, heads: Ints, labels: Ints, relations: Sequence[str]
) -> tuple[Ints, Ints, Ints]:
    """For a parser, before its trees reach the Docs: each word's head, label and `Node.origin`."""
    table = words.of_words(words.token_attributes([ORTH, POS, TAG]))
    keys = table.T.tolist()
    names: dict[int, str] = {}
    stores = {id(doc.vocab): doc.vocab.strings for doc in words.docs}.values()
    for strings in stores:
        # The Docs of a batch needn't share a string store.
        names |= {
            key: strings[key] for key in set().union(*keys) if len(stores) == 1 or key in strings
        }
    columns = [map(names.__getitem__, column) for column in keys]
    known = map(known_relation, map(relations.__getitem__, labels.tolist()))
    starts = words.sentence_starts
    own_heads = iter((heads - starts).tolist())
    rows: list[int] = []
    # One sentence at a time, so that the nodes die young, which spares the garbage collector.
    for length in words.lengths.tolist():
        nodes = list(map(Node, range(length), *columns, known))
        link(nodes, islice(own_heads, length))
        rewrite(nodes)
        for node in nodes:
            rows += node.i if node.head.i < 0 else node.head.i, _LABEL_IDS[node.label], node.origin
    heads, labels, origins = np.array(rows).reshape(-1, 3).T
    return heads + starts, labels, origins + starts


class StackClearNLP(Pipe):
    def __init__(self, vocab: Vocab, name: str = "stack_clearnlp") -> None:
        self.vocab, self.name = vocab, name

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc) or is_clearnlp(doc):
            if is_mixed(doc):
                raise InputError(
                    f"'{self.name}' got trees with both spaCy's labels and UD's. Annotation "
                    "that the parser is to keep must be in UD's scheme."
                )
            return doc
        table = doc.to_array([HEAD, DEP, SENT_START, ORTH, POS, TAG, IS_SPACE])
        if not table[:, 1].any():
            raise InputError(
                f"'{self.name}' rewrites trees, and the Doc has none. A parser must run before it."
            )
        strings, positions = doc.vocab.strings, np.arange(len(doc))
        relations, _, texts, upos, tags, spaces = table.T[1:].tolist()
        known = {key: known_relation(strings[key]) for key in set(relations)}
        names = {key: strings[key] for key in {*upos, *tags}}
        words = [
            Node(i, strings[text], names[pos], names[tag], "space" if space else known[relation])
            for i, (text, pos, tag, relation, space) in enumerate(
                zip(texts, upos, tags, relations, spaces, strict=True)
            )
        ]
        link(words, (positions + table[:, 0].astype(np.int64)).tolist())
        rewrite(words)

        keys = {label: strings.add(label) for label in {word.label for word in words}}
        offsets = np.array([0 if word.is_root else word.head.i - word.i for word in words])
        labels = np.array([keys[word.label] for word in words], dtype=np.uint64)
        # A partial tree's unattached words stay so.
        labels[(table[:, 1] == 0) & (offsets == 0)] = 0
        doc.from_array([HEAD, DEP], np.column_stack([offsets.astype(np.uint64), labels]))
        # spaCy derives the boundaries from the heads, and gives up on tangled trees.
        doc.from_array([SENT_START], table[:, 2].copy())
        _move_confidences(doc, [word.origin for word in words])
        mark_rewritten(doc)
        return doc


def _move_confidences(doc: Doc, origins: list[int]) -> None:
    """A preposition that takes its noun's place takes the doubt about that place too."""
    columns = get_columns(doc, CONFIDENCE)
    moved = {n: np.asarray(columns[n])[origins] for n in ("head", "dep") if n in columns}
    if moved:
        set_columns(doc, CONFIDENCE, moved)
