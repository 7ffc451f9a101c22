import random
from collections import Counter

import pytest
import spacy
from helpers import stackparse, tiny_config, toy_treebank, train
from spacy.tokens import Doc
from spacy.training import Example

from spacy_stackparse import InputError
from spacy_stackparse.doc.keys import TREEBANK
from spacy_stackparse.training.data.augmenters import upper_case
from spacy_stackparse.training.data.batcher import create_batcher
from spacy_stackparse.training.data.readers import create_reader
from spacy_stackparse.training.data.treebanks import (
    create_treebank_folder,
    create_treebanks,
    unnamed_treebank,
)

SETTING = "components.stack_encoder.model.treebank"


def test_the_network_follows_the_treebank_that_it_is_told(treebank, file, tmp_path):
    other = file("b.conllu", toy_treebank(120).replace("\tDT\t", "\tART\t"))
    config = tiny_config(treebank, 100, treebanks={"a": str(treebank), "b": str(other)})
    stackparse(
        "optimize", train(config, tmp_path / "out").with_name("model-last"), tmp_path / "fast"
    )
    nlp, text = spacy.load(tmp_path / "fast"), "The dog saw the cat."
    told = nlp.make_doc(text)
    told.user_data[TREEBANK] = "b"
    assert [doc[3].tag_ for doc in nlp.pipe([text, told])] == ["DT", "ART"]
    assert spacy.load(tmp_path / "fast", config={SETTING: "b"})(text)[3].tag_ == "ART"
    with pytest.raises(InputError, match="no treebank 'c'. It has: a, b"):
        spacy.load(tmp_path / "fast", config={SETTING: "c"})


def test_weights_say_how_often_and_augmenters_keep_the_id(treebank):
    random.seed(0)
    readers = {name: create_reader(treebank) for name in "abc"}
    examples = list(create_treebanks(readers, {"a": 2, "b": 0.5})(spacy.blank("en")))
    batcher = create_batcher(200, augmenters={"upper": upper_case(0.5)})
    drawn = [eg for _ in range(10) for batch in batcher(examples) for eg in batch]
    counts = Counter(example.predicted.user_data[TREEBANK] for example in drawn)
    assert counts == {"a": 240, "b": pytest.approx(60, abs=15), "c": 120}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--treebank", "a"], "NAME=CORPUS"),
        (["--treebank", "a-b=x.conllu"], "can't name a treebank"),
        (["--treebank", "a=absent.conllu"], "No such file"),
        (["--treebank-weight", "a=2"], "no treebank of that name"),
        (["--treebank", "a=x", "--treebank-weight", "a=much"], "must be a number"),
        (["--treebank", "a=x", "--treebank-weight", "a=0"], "above 0"),
        (["--frozen"], "--transformer too"),
    ],
)
def test_mistakes(options, message):
    assert message in stackparse("init-config", "-", *options, fails=True)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "big.conllu").write_text(toy_treebank(120), "utf-8")
    (tmp_path / "small.conllu").write_text(toy_treebank(30).replace("nsubj", "subj"), "utf-8")
    return tmp_path


def test_a_folders_treebanks_are_spread_over_the_epoch_balanced_and_sometimes_unnamed(folder):
    random.seed(0)
    examples = list(create_treebank_folder(folder, 1.0, 2)(spacy.blank("xx")))
    names = [example.predicted.user_data[TREEBANK] for example in examples]
    assert names[-25:].count("small") == pytest.approx(5, abs=1)
    batcher = create_batcher(200, augmenters={"unnamed": unnamed_treebank(0.2)})
    drawn = [eg for _ in range(10) for batch in batcher(examples) for eg in batch]
    counts = Counter(example.predicted.user_data[TREEBANK] for example in drawn)
    assert counts == pytest.approx({"big": 300, "small": 300, "xx": 150}, rel=0.2)
    assert [example.predicted.user_data[TREEBANK] for example in examples] == names
    with pytest.raises(InputError, match="has no .conllu file"):
        create_treebank_folder(folder / "absent")


def test_a_stream_is_read_whole_for_its_labels_and_features_are_learned_singly(treebank, file):
    late = file("late.conllu", toy_treebank(110) + toy_treebank(1).replace("nsubj", "late"))
    config = tiny_config(treebank, overrides={"paths.train": str(late)})
    config["training"]["max_epochs"] = -1
    config["corpora"]["train"]["sentences_per_doc"] = 1
    config["components"]["stack_tagger"]["split_features"] = True
    nlp = spacy.load(train(config, late.parent / "out"))
    assert "late" in nlp.get_pipe("stack_parser").labels
    assert {"Number=", "Number=Plur"} <= set(nlp.get_pipe("stack_tagger").tagsets["feats"])
    assert nlp.meta["performance"]["morph_acc"] > 0.9

    def in_language(name, features):
        gold = Doc(nlp.vocab, ["cats"], pos=["NOUN"], morphs=[features])
        example = Example(nlp.make_doc("the cats"), gold)
        example.predicted.user_data[TREEBANK] = name
        return example

    examples = [in_language("fr", "Number=Plur"), in_language("tr", "Case=Nom")]
    nlp.get_pipe("stack_tagger").learn_features(examples)
    assert [str(nlp(example.predicted)[1].morph) for example in examples] == ["Number=Plur", ""]
