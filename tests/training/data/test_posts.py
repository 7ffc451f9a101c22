import random

import spacy
from helpers import assert_well_formed, examples
from spacy.tokens import Span

from spacy_stackparse.training.data.posts import social_posts


def arcs(doc):
    own = (t for t in doc if t.tag_ and t.dep_ not in ("ROOT", "parataxis"))
    return [(t.text, t.lemma_, t.pos_, str(t.morph), t.dep_, t.head.text) for t in own]


def test_posts_keep_the_treebanks_arcs_and_add_their_own(treebank):
    random.seed(0)
    nlp, added = spacy.blank("en"), set()
    for old in examples(nlp, treebank):
        (new,) = social_posts(1)(nlp, old)
        assert_well_formed(new.reference)
        assert arcs(new.reference) == arcs(old.reference)
        assert [s.text for s in new.predicted.sents] == [s.text for s in new.reference.sents]
        added |= {(t.text[0], t.pos_, t.dep_) for t in new.reference if not t.tag_}
    assert {("R", "X", "discourse"), ("@", "PROPN", "vocative"), ("h", "", "list")} <= added


def test_an_example_with_entities_is_left_alone(treebank):
    nlp = spacy.blank("en")
    (old,) = examples(nlp, treebank, limit=1)
    old.reference.set_ents([Span(old.reference, 1, 2, "ANIMAL")])
    assert list(social_posts(1)(nlp, old)) == [old]
