from spacy_stackparse.tokenizer.expander import Expander, WrittenToken
from spacy_stackparse.tokenizer.overruling import overruled

OLD = Expander({"du": ["de", "le"], "au": ["à", "le"], "des": ["de", "les"]}, {"des": {"": 1.0}})


def text(*tokens):
    return [[WrittenToken(form, words.split(), True) for form, words in tokens]]


def test_one_example_adds_a_contraction_and_the_others_stay():
    new = overruled(OLD, text(("ès", "en les"), ("des", "des"), ("au", "au")), expand=True)
    assert new.expansions == OLD.expansions | {"ès": ["en", "les"]}
    assert new.contexts == OLD.contexts


def test_only_a_corpus_that_marks_contractions_can_undo_one():
    whole = [("du", "du")] * 3
    assert overruled(OLD, text(*whole), expand=True) == OLD
    assert overruled(OLD, text(*whole, ("au", "à le")), expand=True).expansions["du"] == ["du"]
