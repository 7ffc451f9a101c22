import re
from itertools import product

import numpy as np

from spacy_stackparse.ml.ner.decoder import best_spans, tag_names

NAMES = tag_names(["x", "y"])
LEGAL = re.compile(r"(O|U-.|B-(.)(I-\2)*L-\2)*")
SEQUENCES = {
    length: np.array(
        [
            tags
            for tags in product(range(len(NAMES)), repeat=length)
            if LEGAL.fullmatch("".join(NAMES[tag] for tag in tags))
        ]
    )
    for length in range(1, 5)
}


def test_the_spans_are_those_of_each_sentences_best_legal_tags():
    generator = np.random.default_rng(0)
    lengths = generator.integers(1, 5, 300)
    scores = generator.normal(size=(lengths.sum(), len(NAMES))).astype(np.float32)
    scores[:, 0] += 1
    best = []
    for own in np.split(scores, lengths.cumsum()[:-1]):
        legal = SEQUENCES[len(own)]
        best += [NAMES[tag] for tag in legal[own[np.arange(len(own)), legal].sum(1).argmax()]]
    firsts, lasts, labels = best_spans(scores, lengths)
    assert firsts.tolist() == [i for i, tag in enumerate(best) if tag[0] in "BU"]
    assert lasts.tolist() == [i for i, tag in enumerate(best) if tag[0] in "LU"]
    assert ["xy"[label] for label in labels] == [tag[2] for tag in best if tag[0] in "BU"]


def test_an_entity_stops_at_the_end_of_its_sentence():
    scores = np.eye(len(NAMES), dtype=np.float32)[[NAMES.index("B-x"), NAMES.index("L-x")]]
    assert [part.tolist() for part in best_spans(scores, np.array([2]))] == [[0], [1], [0]]
    assert [part.tolist() for part in best_spans(scores, np.array([1, 1]))] == [[], [], []]
