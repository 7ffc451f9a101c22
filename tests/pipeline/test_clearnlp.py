import warnings

import pytest
import spacy
from helpers import asset
from spacy.tokens import Doc, DocBin

import spacy_stackparse
from spacy_stackparse import InputError
from spacy_stackparse.corpus.docs import doc_to_sentences

TEXT = "The cat chased the mouse into the garden. She is a doctor."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy_stackparse.load("en")
    nlp.add_pipe("stack_clearnlp")
    return nlp


@pytest.fixture
def rewrite():
    return spacy.blank("en").add_pipe("stack_clearnlp")


def arcs(doc):
    return [(token.dep_, token.head.text) for token in doc]


def cats_and_dogs(vocab):
    words, deps = "cats , mice and dogs".split(), "ROOT punct conj cc conj".split()
    pos = "NOUN PUNCT NOUN CCONJ NOUN".split()
    return Doc(vocab, words, pos=pos, heads=[0, 2, 0, 4, 0], deps=deps)


def test_trees_sentences_and_chunks(nlp):
    doc = nlp(TEXT)
    assert " ".join(token.dep_ for token in doc) == (
        "det nsubj ROOT det dobj prep det pobj punct nsubj ROOT det attr punct"
    )
    assert [sentence.root.text for sentence in doc.sents] == ["chased", "is"]
    assert [chunk.text for chunk in doc.noun_chunks] == [
        "The cat", "the mouse", "the garden", "She", "a doctor",
    ]  # fmt: skip


def test_confidences_go_with_the_decisions(nlp, english):
    before, after = english(TEXT), nlp(TEXT)
    for new, old in [(1, 1), (5, 7), (7, 5), (10, 12)]:
        assert after[new]._.head_confidence == before[old]._.head_confidence
        assert after[new]._.dep_confidence == before[old]._.dep_confidence
    assert [t._.tag_confidence for t in after] == [t._.tag_confidence for t in before]
    assert [s._.confidence for s in after.sents] == [s._.confidence for s in before.sents]


def test_a_second_run_changes_nothing(nlp, rewrite):
    for doc in (nlp(TEXT), rewrite(cats_and_dogs(nlp.vocab))):
        expected = arcs(doc), [token._.head_confidence for token in doc]
        rewrite(doc)
        assert (arcs(doc), [token._.head_confidence for token in doc]) == expected


def test_a_doc_that_is_parsed_again_is_rewritten_again(nlp):
    assert arcs(nlp(nlp("Cats and dogs."))) == arcs(nlp("Cats and dogs."))


def test_spacys_own_trees_are_left_alone(rewrite):
    doc = Doc(rewrite.vocab, ["Go", "to", "bed"], heads=[0, 0, 1], deps=["ROOT", "prep", "pobj"])
    assert arcs(rewrite(doc)) == [("ROOT", "Go"), ("prep", "Go"), ("pobj", "to")]


@pytest.mark.parametrize("text", ["", " ", "\n\n", "...", " She is\nin  Rome.\n\nGo!\n"])
def test_whitespace_and_empty_texts(nlp, english, text):
    before, after = english(text), nlp(text)
    assert [(s.start, s.end) for s in after.sents] == [(s.start, s.end) for s in before.sents]
    for old, new in zip(before, after, strict=True):
        if old.is_space:
            assert (new.dep_, new.head.i) == (old.dep_, old.head.i)
        else:
            assert not new.head.is_space


def test_a_partial_tree_keeps_its_gaps(rewrite):
    doc = Doc(rewrite.vocab, ["Eat", "it", "now"], heads=[0, 0, 2], deps=["ROOT", "obj", ""])
    assert [token.dep_ for token in rewrite(doc)] == ["ROOT", "dobj", ""]


def test_trees_without_tags(rewrite):
    words, deps = "Ann 's plan to go".split(), "nmod:poss case ROOT mark acl".split()
    doc = rewrite(Doc(rewrite.vocab, words, heads=[2, 0, 2, 4, 2], deps=deps))
    assert [token.dep_ for token in doc] == ["poss", "case", "ROOT", "aux", "acl"]


def test_it_needs_english_and_a_parser(rewrite):
    with pytest.raises(InputError, match="English only.*'de'"):
        spacy.blank("de").add_pipe("stack_clearnlp")
    with pytest.raises(InputError, match="A parser must run before it"):
        rewrite(Doc(rewrite.vocab, ["Hello"]))


def test_saved_pipelines_and_workers_agree(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    texts = [TEXT, "Cats and dogs."]
    docs = spacy.load(tmp_path).pipe(texts, n_process=2, batch_size=1)
    for doc, expected in zip(docs, nlp.pipe(texts), strict=True):
        assert arcs(doc) == arcs(expected)
        assert [c.text for c in doc.noun_chunks] == [c.text for c in expected.noun_chunks]


def test_docs_can_be_saved_joined_and_written(nlp):
    doc = nlp(TEXT)
    (read,) = DocBin(docs=[doc]).get_docs(spacy.blank("en").vocab)
    assert [c.text for c in read.noun_chunks] == [c.text for c in doc.noun_chunks]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert arcs(Doc.from_docs([doc, doc])) == arcs(doc) * 2
    words = doc_to_sentences(doc)[1].words
    assert [(word.head, word.deprel) for word in words] == [
        (2, "nsubj"), (0, "root"), (4, "det"), (2, "attr"), (2, "punct"),
    ]  # fmt: skip


def test_the_enhanced_graph_is_made_before_and_stays(rewrite):
    enhance = spacy.blank("en").add_pipe("stack_enhancer")
    doc = rewrite(enhance(cats_and_dogs(rewrite.vocab)))
    assert doc[4].head.text == "mice" and [head.text for head, _ in doc[4]._.deps] == ["cats"]
    with pytest.raises(InputError, match="before='stack_clearnlp'"):
        enhance(doc)


def test_agreement_with_spacys_parser(nlp):
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("en_core_web_sm is not installed")
    peer = spacy.load("en_core_web_sm", enable=["tok2vec", "parser"])
    blocks = asset("en_ewt-ud-dev.conllu").read_text("utf-8").strip().split("\n\n")[::10]
    rows = [[line.split("\t") for line in block.split("\n")] for block in blocks]
    texts = [[cells[1] for cells in lines if cells[0].isdigit()] for lines in rows]
    ours, theirs = (
        p.pipe([Doc(p.vocab, t, sent_starts=[i == 0 for i in range(len(t))]) for t in texts])
        for p in (nlp, peer)
    )
    same = [
        (a.head.i, a.dep_) == (b.head.i, b.dep_)
        for docs in zip(ours, theirs, strict=True)
        for a, b in zip(*docs, strict=True)
        if not b.is_punct
    ]
    assert sum(same) / len(same) > 0.83
