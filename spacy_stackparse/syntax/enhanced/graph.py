"""A Doc's basic trees as plain lists, and the enhanced arcs that grow from them."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from spacy.attrs import DEP, HEAD, IS_SPACE, POS
from spacy.tokens import Doc

Arc = tuple[int, str]

ROOT = "ROOT"
SUBJECTS = ("nsubj", "csubj")


@lru_cache(maxsize=4096)
def universal(relation: str) -> str:
    return relation.partition(":")[0]


class Graph:
    """Tokens are their indices in the Doc. A root is its own head, and whitespace has no arcs."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        table = doc.to_array([DEP, POS, IS_SPACE, HEAD]).T
        keys, self.upos, spaces = table[:3].tolist()
        self.heads: list[int] = (table[3].astype(np.int64) + np.arange(len(doc))).tolist()
        names = {key: doc.vocab.strings[key] for key in set(keys)}
        self.relations = [names[key] for key in keys]
        self.kinds = list(map(universal, self.relations))
        self.children: list[list[int]] = [[] for _ in keys]
        self.by_kind: defaultdict[str, list[int]] = defaultdict(list)
        self.arcs: list[list[Arc]] = []
        # The arcs that the basic trees lack, from each head to (dependent, relation).
        self.added: defaultdict[int, list[Arc]] = defaultdict(list)
        for token, head in enumerate(self.heads):
            if spaces[token] or not keys[token]:
                self.arcs.append([])
            elif head == token:
                self.arcs.append([(token, ROOT)])
            else:
                self.arcs.append([(head, self.relations[token])])
                self.children[head].append(token)
                self.by_kind[self.kinds[token]].append(token)

    def dependents(self, head: int, *kinds: str) -> list[int]:
        """In the basic tree."""
        return [child for child in self.children[head] if self.kinds[child] in kinds]

    def enhanced_dependents(self, head: int, *kinds: str) -> list[Arc]:
        basic = [
            (child, relation)
            for child in self.children[head]
            for source, relation in self.arcs[child][:1]
            if source == head
        ]
        return [arc for arc in basic + self.added.get(head, []) if universal(arc[1]) in kinds]

    def label(self, token: int) -> str:
        """The enhanced name of the token's basic relation."""
        return self.arcs[token][0][1]

    def relabel(self, token: int, relation: str) -> None:
        self.arcs[token][0] = (self.heads[token], relation)

    def add(self, head: int, token: int, relation: str) -> None:
        if head != token and (head, relation) not in self.arcs[token]:
            self.arcs[token].append((head, relation))
            self.added[head].append((token, relation))

    def replace(self, token: int, arc: Arc) -> list[Arc]:
        """Leave the token with this arc alone. Gives those that it had."""
        old, self.arcs[token] = self.arcs[token], [arc]
        for head, relation in old[1:]:
            self.added[head].remove((token, relation))
        return old

    def feature(self, token: int, name: str) -> list[str]:
        return self.doc[token].morph.get(name, None)

    def is_passive(self, predicate: int) -> bool:
        auxiliaries = [self.relations[child] for child in self.dependents(predicate, "aux")]
        return "aux:pass" in auxiliaries or "Pass" in self.feature(predicate, "Voice")

    def sorted_arcs(self) -> list[tuple[Arc, ...]]:
        # Unlike lists, these tuples cost the garbage collector nothing while the Doc lives.
        return [tuple(sorted(arcs) if len(arcs) > 1 else arcs) for arcs in self.arcs]
