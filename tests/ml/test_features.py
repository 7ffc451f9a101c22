import numpy as np

from spacy_stackparse.ml.tagger.features import attested_features, compatible, reconcile

UPOS = ["ADJ", "VERB", "NEW"]
BUNDLES = ["_", "Degree=Pos", "Tense=Past|VerbForm=Part", "Odd=Yes"]
CORPUS = [("ADJ", "Degree=Pos"), ("VERB", "Tense=Past"), ("VERB", "VerbForm=Part"), ("NEW", "")]


def test_only_what_the_corpus_speaks_against_is_barred():
    allowed = compatible(UPOS, BUNDLES, attested_features(CORPUS))
    assert np.argwhere(~allowed).tolist() == [[0, 2], [1, 1]]


def test_the_less_certain_of_a_clashing_pair_gives_way():
    upos_scores = np.array([[9, 1, -9], [2, 1, -9], [2, 1, -9]], dtype="f")
    bundle_scores = np.array([[0, 1, 2, 0], [0, 1, 9, 0], [0, 2, 1, 0]], dtype="f")
    upos, bundles = upos_scores.argmax(1), bundle_scores.argmax(1)
    allowed = compatible(UPOS, BUNDLES, attested_features(CORPUS))
    reconcile(upos_scores, bundle_scores, upos, bundles, allowed)
    assert (upos.tolist(), bundles.tolist()) == ([0, 1, 0], [1, 2, 1])
