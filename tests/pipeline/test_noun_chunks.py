import pytest
import spacy
from spacy.tokens import Doc

from spacy_stackparse.pipeline.noun_chunks import noun_chunks, uses_ud_labels


@pytest.mark.parametrize(
    ("analysis", "expected"),
    [
        (
            "She/PRON/5/nsubj is/AUX/5/cop a/DET/5/det very/ADV/4/advmod good/ADJ/5/amod "
            "vet/NOUN/5/ROOT in/ADP/8/case New/PROPN/8/compound York/PROPN/5/nmod",
            ["She", "a very good vet", "New York"],
        ),
        (
            "Ann/PROPN/3/nmod:poss Lee/PROPN/0/flat 's/PART/0/case cats/NOUN/3/ROOT "
            "and/CCONJ/6/cc her/PRON/6/nmod:poss dog/NOUN/3/conj",
            ["Ann Lee 's cats", "her dog"],
        ),
        ("Call/VERB/0/ROOT Ann/PROPN/0/obj Lee/PROPN/1/flat", ["Ann Lee"]),
    ],
)
def test_chunks(analysis, expected):
    words, pos, heads, deps = map(list, zip(*(i.split("/") for i in analysis.split()), strict=True))
    doc = Doc(spacy.blank("en").vocab, words, pos=pos, heads=list(map(int, heads)), deps=deps)
    assert [doc[start:end].text for start, end, _ in noun_chunks(doc)] == expected


def test_other_label_schemes_keep_spacys_iterator():
    assert uses_ud_labels(["nsubj", "obl"])
    assert not uses_ud_labels(["nsubj", "pobj"]) and not uses_ud_labels(["sb", "nk"])
