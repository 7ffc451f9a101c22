from dataclasses import replace

import spacy
import srsly

from spacy_stackparse.tokenizer.contractions import Contractions, WrittenToken
from spacy_stackparse.tokenizer.expander import Expander

KNOWN = Contractions({"du": ["de", "le"], "au": ["à", "le"]}, {"des": ["de", "les"]})
OLD = Expander(KNOWN, {"des": {"": 1.0}})


def overruled(*tokens):
    return OLD.overruled([[WrittenToken(f, words.split(), True) for f, words in tokens]])


def test_one_example_adds_a_contraction_and_the_others_stay():
    new = overruled(("ès", "en les"), ("des", "des"), ("au", "au"))
    assert new.contractions == replace(KNOWN, sure=KNOWN.sure | {"ès": ["en", "les"]})
    assert new.contexts == OLD.contexts


def test_only_a_corpus_that_marks_contractions_can_undo_one():
    whole = [("du", "du")] * 3
    assert overruled(*whole) == OLD
    assert overruled(*whole, ("au", "à le")).contractions.sure["du"] == ["du"]


def test_it_takes_several_examples_to_settle_an_ambiguous_form():
    split = ("des", "de les")
    assert overruled(split) == overruled(*[split] * 3, ("des", "des")) == OLD
    assert overruled(*[split] * 3).contractions.words(["Des"], False) == ["De", "les"]


def test_a_form_that_the_user_reads_in_two_ways_goes_by_its_context():
    new = overruled(*[("du", "de le"), ("du", "du")] * 3)
    assert "du" in new.contexts
    assert [new.contractions.words(["du"], split) for split in (False, True)] == [
        ["du"], ["de", "le"],
    ]  # fmt: skip


def test_the_tables_of_earlier_releases_are_read():
    config = {"nlp": {"tokenizer": {"@tokenizers": "stackparse.Tokenizer.v1"}}}
    config["nlp"]["tokenizer"]["multiword_tokens"] = "split"
    tokenizer = spacy.blank("xx", config=config).tokenizer
    tables = {
        "expansions": {"au": ["à", "le"], "des": ["de", "les"], "carlo": ["carlo"]},
        "contexts": {"des": {"": -1.0, "<parle": 2.0}},
        "suffixes": {"ándose": ["ando", "se"], "arlo": ["ar", "lo"]},
        "clitics": {},
    }
    own = {"format_version": 1, "expander": tables}
    old = srsly.msgpack_dumps(srsly.msgpack_loads(tokenizer.to_bytes()) | {"stackparse": own})
    for saved in (old, tokenizer.from_bytes(old).to_bytes()):
        doc = tokenizer.from_bytes(saved)("Au des parle des Carlo usarlo Mirándose")
        assert " ".join(t.text for t in doc) == "À le des parle de les Carlo usar lo Mirando se"
        assert tokenizer.is_trained
