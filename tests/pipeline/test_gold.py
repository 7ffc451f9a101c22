import pytest
import spacy
from helpers import conllu, examples
from spacy.tokens import Doc
from spacy.training import Example

from spacy_stackparse import InputError
from spacy_stackparse.corpus import read_docs
from spacy_stackparse.ml.words import Words
from spacy_stackparse.pipeline.gold import Gold, give_gold_sentences
from spacy_stackparse.pipeline.scorers import score_trees

NLP = spacy.blank("en")
CROSSING = conllu("1 a _ _ _ _ 3 x\n2 b _ _ _ _ 4 x\n3 c _ _ _ _ 0 root\n4 d _ _ _ _ 3 x\n5 e")


def heads(batch, max_length=250):
    return Gold(batch, Words([eg.predicted for eg in batch], max_length)).heads().tolist()


def test_heads_are_not_projectivised_and_a_missing_one_is_no_root(file):
    assert heads(examples(NLP, file("a.conllu", CROSSING))) == [3, 4, 0, 3, -1]


def test_a_long_sentence_is_cut_not_dropped(file):
    assert heads(examples(NLP, file("a.conllu", CROSSING)), max_length=3) == [3, -1, 0, -1, -1]


def test_other_tokens_and_whitespace_get_what_gold_there_is():
    words, deps = ["a", "b", "c", "d"], ["x", "x", "x", "ROOT"]
    reference = Doc(NLP.vocab, words, heads=[3, 3, 1, 3], deps=deps)
    predicted = Doc(NLP.vocab, ["a", "\n", "bc", "d"])
    assert heads([Example(predicted, reference)]) == [3, -1, 0]


def test_gold_sentences_are_used_where_the_reader_sets_none(treebank):
    (example,) = examples(NLP, treebank, limit=1, gold_sentences=False)
    assert not example.predicted.has_annotation("SENT_START")
    give_gold_sentences([example])
    assert len(list(example.predicted.sents)) == 10


def test_a_cycle_is_named():
    reference = Doc(NLP.vocab, ["hen", "egg"], heads=[1, 0], deps=["x", "x"])
    with pytest.raises(InputError, match="cycle near 'hen egg"):
        heads([Example(NLP("hen egg"), reference)])


def test_a_doc_without_trees_does_not_spoil_the_score(file, treebank):
    (tags_only,) = examples(NLP, file("a.tsv", "a\tX\n" * 200))
    perfect = [Example(doc, doc) for doc in read_docs(treebank, NLP.vocab)]
    assert score_trees([tags_only, *perfect])["dep_las"] == 1
    assert score_trees([tags_only])["dep_las"] is None


def test_punctuation_counts_and_subtypes_do_not():
    words = ["a", "b", "c", "."]
    gold = Doc(NLP.vocab, words, heads=[1, 1, 1, 1], deps=["obl:x", "ROOT", "obj", "punct"])
    guess = Doc(NLP.vocab, words, heads=[1, 1, 1, 2], deps=["obl", "ROOT", "iobj", "punct"])
    scores = score_trees([Example(guess, gold)])
    assert (scores["dep_uas"], scores["dep_las"]) == (0.75, 0.5)
