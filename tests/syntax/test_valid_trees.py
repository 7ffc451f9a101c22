"""UD's rules, held against the official validator."""

import io
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_stackparse.syntax.projective import is_projective
from spacy_stackparse.syntax.trees import decode, never_reach_a_root
from spacy_stackparse.syntax.ud_rules import RELATIONS, Rules
from spacy_stackparse.syntax.ud_tree import Tree
from spacy_stackparse.syntax.valid_trees import Mending, mend

# The validator also asks of "goeswith" what no tree can give: a lemma and a feature.
LABELS = ["ROOT", *sorted(RELATIONS - {"root", "goeswith"}), "nsubj:outer", "nsubj:pass"]
_OPTIONS = ["--lang", "ud", "--level", "3", "--max-err", "0"]
RULES = Rules(LABELS)
UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()


def tree_of(text):
    """Each word is UPOS/head/relation, and may end in /features."""
    rows = [[*word.split("/"), "_"][:4] for word in text.split()]
    heads, labels = [int(r[1]) - 1 for r in rows], [LABELS.index(r[2]) for r in rows]
    return Tree(heads, labels, [RULES.for_word(r[0], r[3]) for r in rows], RULES)


def validator_errors(texts):
    """The numbers of the trees in which the validator finds an error."""
    validator = pytest.importorskip("udtools.validator")
    lines = []
    for number, text in enumerate(texts):
        rows = [[*word.split("/"), "_"][:4] for word in text.split()]
        lines += [f"# sent_id = {number}", "# text = " + " ".join("w" * len(rows))]
        for i, (upos, head, label, features) in enumerate(rows, 1):
            lines.append(f"{i}\tw\tw\t{upos}\t_\t{features}\t{head}\t{label.lower()}\t_\t_")
        lines.append("")
    report = io.StringIO()
    options = pytest.importorskip("udtools.argparser").parse_args_validator(_OPTIONS)
    checker = validator.Validator(args=options, output=report)
    checker.validate_file_handle(io.StringIO("\n".join(lines) + "\n"))
    return set(map(int, re.findall(r"Sent (\d+).*\[L\d (?!WARNING)", report.getvalue())))


def random_tree(rng, labels, upos):
    n = rng.integers(2, 8 if len(labels) < 9 else 4)
    order = rng.permutation(n) + 1
    heads = {word: rng.choice(order[:i]) if i else 0 for i, word in enumerate(order)}
    words = []
    for word in range(1, n + 1):
        label = rng.choice(labels) if heads[word] else "ROOT"
        tag = "PUNCT" if label == "punct" else rng.choice(upos)
        features = rng.choice(["_", "_", "_", "Polarity=Neg", "Poss=Yes", "ExtPos=ADV"])
        words.append(f"{tag}/{heads[word]}/{label}/{features if tag != 'PUNCT' else '_'}")
    return " ".join(words)


@pytest.mark.parametrize(
    "labels, upos",
    [
        (LABELS[1:], UPOS),
        (["punct", "dep", "dep"], ["X"]),
        (["nsubj", "nsubj:outer", "csubj", "obj", "obl", "cop", "dep"], ["PRON"]),
    ],
    ids=["tags", "punctuation", "arguments"],
)
def test_the_rules_are_the_validators(labels, upos):
    rng = np.random.default_rng(0)
    texts = [random_tree(rng, labels, upos) for _ in range(500)]
    rejected = validator_errors(texts)
    assert 20 < len(rejected) < 480
    assert [t for i, t in enumerate(texts) if tree_of(t).is_faulty() != (i in rejected)] == []


def mended(text, likely=(), fixed=()):
    """Scores favour the tree itself and then, in order, the `likely` (word, head, label)."""
    tree = tree_of(text)
    n = len(tree.heads)
    arcs, labels = np.full((n, n), -9.0), np.full((n, n + 1, len(LABELS)), -9.0)
    for rank, (word, head, label) in reversed(list(enumerate(likely, 1))):
        arcs[word - 1, head - 1] = labels[word - 1, head, LABELS.index(label)] = -rank
    for word, (head, label) in enumerate(zip(tree.heads, tree.labels, strict=True)):
        arcs[word, head] = labels[word, head + 1, label] = 0
    mending = Mending(tree, 0, arcs, [word + 1 in fixed for word in range(n)], False)
    mend([mending], lambda heads, words: labels[words, heads])
    assert not tree.is_faulty()
    return [(head + 1, LABELS[label]) for head, label in zip(tree.heads, tree.labels, strict=True)]


def test_the_object_that_loses_least_gives_way_unless_it_was_given():
    text, likely = "VERB/0/ROOT PRON/1/obj NOUN/1/obj", [(2, 1, "iobj"), (3, 1, "xcomp")]
    assert mended(text, likely)[1:] == [(1, "iobj"), (1, "obj")]
    assert mended(text, likely, fixed=[2])[1:] == [(1, "obj"), (1, "xcomp")]


def test_a_second_subject_can_move_to_another_verb():
    text = "PRON/4/nsubj VERB/0/ROOT PRON/4/nsubj VERB/2/ccomp"
    assert mended(text, [(1, 2, "nsubj")])[0] == (2, "nsubj")


def test_crossing_punctuation_takes_its_likeliest_valid_head():
    text = "NOUN/2/nsubj VERB/0/ROOT NOUN/2/obj PUNCT/1/punct"
    assert mended(text, [(4, 3, "punct"), (4, 2, "punct")])[3] == (3, "punct")


@given(st.integers(1, 30), st.integers(0, 10**6), st.booleans())
def test_mending_noise_leaves_a_tree(n, seed, projective):
    rng = np.random.default_rng(seed)
    arcs, labels = rng.normal(size=(n, n + 1)), rng.normal(size=(n, n + 1, len(LABELS)))
    arcs[range(n), range(1, n + 1)] = -np.inf
    heads = decode(arcs.astype("f"), np.array([n]), projective)
    chosen = np.where(heads, 1 + labels[range(n), heads, 1:].argmax(axis=1), 0).tolist()
    words = [RULES.for_word(upos, "") for upos in rng.choice(UPOS, n)]
    tree = Tree((heads - 1).tolist(), chosen, words, RULES)
    mend([Mending(tree, 0, arcs[:, 1:], [False] * n, projective)], lambda h, w: labels[w, h])
    parents = np.array([word if head < 0 else head for word, head in enumerate(tree.heads)])
    assert tree.heads.count(-1) == 1 and not never_reach_a_root(parents).any()
    assert [label == 0 for label in tree.labels] == [head < 0 for head in tree.heads]
    assert not projective or is_projective([head + 1 for head in tree.heads])
