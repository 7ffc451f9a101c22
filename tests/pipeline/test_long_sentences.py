import numpy as np
import pytest
from helpers import assert_well_formed
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_stackparse
from spacy_stackparse.syntax.projective import is_projective
from spacy_stackparse.syntax.trees import ANY_HEAD, join, never_reach_a_root

CLAUSE = "the old dog saw a cat in the garden ,".split()


def sentence(nlp, words):
    return Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))


@pytest.fixture(scope="module")
def keeping():
    settings = {"keep_annotations": True, "max_length": 10}
    return spacy_stackparse.load("en", config={"components": {"stack_parser": settings}})


def test_a_sentence_over_the_limit_stays_one_sentence_with_one_tree(english):
    before, doc, after = english.pipe(["Go.", sentence(english, [*CLAUSE, "\n"] * 70), "We did."])
    assert [len(part) for part in doc.sents] == [len(doc)]
    for parsed in (before, doc, after):
        assert_well_formed(parsed)
    assert sum(t.dep_ == "nsubj" and t.head.i == t.i + 1 for t in doc if t.text == "dog") > 60
    joints = [token for token in doc if token._.head_confidence == 0]
    assert len(joints) == 2 and {(t.dep_, t.head.dep_) for t in joints} == {("dep", "ROOT")}
    assert next(after.sents)._.confidence > 0.5


def test_arcs_between_the_pieces_are_kept(keeping):
    doc = sentence(keeping, CLAUSE * 3)
    rows = np.zeros((30, 2), np.int64)
    rows[[3, 13], 0] = 20, -10
    rows = rows.astype(np.uint64)
    rows[[3, 13, 23], 1] = [doc.vocab.strings.add(name) for name in ("advcl", "conj", "ROOT")]
    doc.from_array(["HEAD", "DEP"], rows).from_array(["SENT_START"], starts(30))
    doc = keeping(doc)
    assert_well_formed(doc)
    kept = [(doc[i].head.i, doc[i].dep_, doc[i]._.head_confidence) for i in (3, 13, 23)]
    assert kept == [(23, "advcl", 1), (3, "conj", 1), (23, "ROOT", 1)]
    assert [doc[i].head.i for i in (2, 12, 22)] == [3, 13, 23]


def starts(length):
    return np.array([1] + [-1] * (length - 1)).astype(np.uint64)


def test_its_own_joined_tree_is_kept_whole(keeping):
    first = keeping(sentence(keeping, CLAUSE * 4))
    again = keeping(first.copy())
    assert [(t.head.i, t.dep_) for t in again] == [(t.head.i, t.dep_) for t in first]


def test_projective_pieces_are_joined_without_crossing():
    joined = join(np.array([2, 0, 2, 5, 0, 0, 6]), np.full(7, ANY_HEAD)).tolist()
    assert joined == [2, 0, 2, 5, 2, 2, 6] and is_projective(joined)


def random_tree(random, size):
    order, heads = random.sample(range(1, size + 1), size), np.zeros(size, np.int64)
    for i, word in enumerate(order[1:], 1):
        heads[word - 1] = random.choice(order[:i])
    return heads


@given(st.randoms(use_true_random=False))
def test_any_given_heads_and_any_pieces_join_into_a_tree(random):
    pieces = [random_tree(random, 4) for _ in range(3)]
    heads = np.concatenate([np.where(p, p + 4 * i, 0) for i, p in enumerate(pieces)])
    is_given = np.array([random.random() < 0.4 for _ in heads])
    known = np.where(is_given, random_tree(random, 12), ANY_HEAD)
    joined = join(heads, known)
    assert (joined == 0).sum() == 1 and (joined == known)[is_given].all()
    assert not never_reach_a_root(np.where(joined, joined - 1, np.arange(12))).any()
