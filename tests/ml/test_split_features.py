import numpy as np
import pytest

from spacy_stackparse.ml.tagger.split_features import SplitFeatures, values_in

# Not sorted, as after a classifier has grown.
VALUES = ["Case=", "Case=Nom", "Number=", "Number=Sing", "Case=Acc", "Number=Plur"]
ATTESTED = {"NOUN": ["Case=Acc", "Case=Nom", "Number=Plur", "Number=Sing"], "VERB": ["Number=Sing"]}


@pytest.fixture
def features():
    return SplitFeatures(["NOUN", "VERB", "X"], VALUES, ATTESTED)


def best(features, scores, upos=None):
    bundles, ids = features.best(np.array(scores, "float32"), upos and np.array(upos))
    return [bundles[i] for i in ids]


def test_every_feature_has_a_column_for_its_absence():
    assert values_in(["Case=Nom|Number=Sing", "_", "", "Case=Acc", "Number=Plur"]) == set(VALUES)
    assert values_in(VALUES) == set(VALUES)


def test_each_feature_is_chosen_by_itself(features):
    scores = [[0, 1, 0, 0, 2, 1], [1, 0, 0, 3, 0, 0], [1, 0, 1, 0, 0, 0]]
    assert best(features, scores) == ["Case=Acc|Number=Plur", "Number=Sing", "_"]


def test_a_word_class_takes_only_its_own_values(features):
    scores = [[0, 0, 0, 1, 2, 3]] * 3
    assert best(features, scores, [0, 1, 2]) == [
        "Case=Acc|Number=Plur",
        "Number=Sing",
        "Case=Acc|Number=Plur",
    ]


def test_what_is_unknown_or_not_given_teaches_nothing(features):
    _, gradient = features.loss(np.zeros((3, 6), "float32"), ["", "Case=Dat|Mood=Ind", "_"])
    assert (gradient != 0).tolist() == [[0] * 6, [0, 0, 1, 1, 0, 1], [1] * 6]
    assert features.loss(np.zeros((1, 6), "float32"), [""]) == (0.0, None)


def test_the_gradient_is_that_of_the_loss(features):
    scores, gold = np.random.default_rng(0).normal(size=(2, 6)), ["Case=Acc", "Number=Plur"]
    loss, gradient = features.loss(scores, gold)
    for cell in np.ndindex(scores.shape):
        moved = scores.copy()
        moved[cell] += 1e-6
        assert (features.loss(moved, gold)[0] - loss) / 1e-6 == pytest.approx(gradient[cell], 1e-3)
