"""The pipeline's labels that a user overrules as a matter of convention."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence

import numpy as np
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...doc import TAGS, get_columns, read_tags, set_columns
from ...pipeline.distributions import HEADS, RELATIONS
from .own_labels import only, set_tree

# So many corrections are a convention, if they are also this share of a label's words.
_MIN_CORRECTIONS, _SHARE_TO_KNOWN_LABELS, _SHARE_TO_NEW_LABELS = 3, 0.5, 0.05

Key = tuple[str, str]  # a kind and a label


class Corrections:
    """A kind is a tagset, RELATIONS, or HEADS for the heads of the words with each relation."""

    def __init__(self) -> None:
        self._seen: Counter[Key] = Counter()
        self._changed: Counter[Key] = Counter()
        self._renamed: Counter[Key] = Counter()
        self._taken_for: defaultdict[Key, Counter[str]] = defaultdict(Counter)

    def count(self, gold: Doc, own: Doc, kind: str, new: Container[str]) -> None:
        """`new` has the labels that the pipeline lacks."""
        answers = _answers(gold, kind), _answers(own, kind), labels_of(own, kind)
        for given, ours, label in zip(*answers, strict=True):
            if given:
                self._seen[kind, label] += 1
                self._changed[kind, label] += given != ours
            if given in new:
                self._renamed[kind, label] += 1
                self._taken_for[kind, given][label] += 1

    def nearest(self, kind: str) -> dict[str, str]:
        """For each label that the pipeline lacks, the one that it mostly gives those words."""
        found = self._taken_for.items()
        return {new: counts.most_common(1)[0][0] for (own, new), counts in found if own == kind}

    def forget_in(self, own: Doc, only_renamed: bool) -> None:
        """Remove the overruled labels, so that rehearsing the Doc doesn't undo the user's work."""

        def stands(kind: str) -> np.ndarray:
            keys = ((kind, label) for label in labels_of(own, kind))
            return np.array([not self._is_overruled(key, only_renamed) for key in keys])

        tags = {name: only(values, stands(name)) for name, values in get_columns(own, TAGS).items()}
        tree, attached = own.to_array([HEAD, DEP]), stands(HEADS)
        tree[:, 1] *= stands(RELATIONS) | (tree[:, 1] == get_string_id("ROOT"))
        set_tree(own, tree * attached[:, None], own.to_array(SENT_START))
        set_columns(own, TAGS, tags)

    def _is_overruled(self, key: Key, only_renamed: bool) -> bool:
        def is_usual(count: int, share: float) -> bool:
            return count >= _MIN_CORRECTIONS and count > share * self._seen[key]

        is_changed = not only_renamed and is_usual(self._changed[key], _SHARE_TO_KNOWN_LABELS)
        return is_changed or is_usual(self._renamed[key], _SHARE_TO_NEW_LABELS)


def labels_of(doc: Doc, kind: str) -> Sequence[str]:
    return [token.dep_ for token in doc] if kind in (HEADS, RELATIONS) else read_tags(doc, kind)


def _answers(doc: Doc, kind: str) -> Sequence[str]:
    if kind != HEADS:
        return labels_of(doc, kind)
    return [str(head) if head or dep else "" for head, dep in doc.to_array([HEAD, DEP]).tolist()]
