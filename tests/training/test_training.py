import json
import random
import runpy
import subprocess
import sys
from itertools import islice

import pytest
import spacy
from helpers import (
    ROOT,
    conllu,
    examples,
    initialised,
    network,
    rows,
    stackparse,
    tiny_config,
    toy_treebank,
    train,
)
from spacy.cli.convert import convert
from spacy.util import load_config_from_str, load_model_from_config

import spacy_stackparse
from spacy_stackparse import InputError
from spacy_stackparse.doc import TAGS_ONLY, read_tags
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.training import cross_validation, jackknife
from spacy_stackparse.training.configs import VARIANTS
from spacy_stackparse.training.data.batcher import create_batcher
from spacy_stackparse.training.data.tag_corpus import create_tag_corpus
from spacy_stackparse.training.schedules import warmup_decay

CONFIGS = runpy.run_path(str(ROOT / "scripts/write_configs.py"))["configs"]()


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_framework_learns(variant, treebank, tag_corpus, tmp_path):
    folds = {"corpora.train.folds": 2} if variant == "pipeline" else {}
    tagsets = {"letters": str(tag_corpus)}
    nlp = spacy.load(
        train(tiny_config(treebank, variant=variant, tagsets=tagsets, overrides=folds), tmp_path)
    )
    (tmp_path / "new.conllu").write_text(toy_treebank(20, seed=5))
    scores = nlp.evaluate(examples(nlp, tmp_path / "new.conllu"))
    assert scores["dep_las"] > 0.9 and scores["pos_acc"] > 0.9


def test_jackknifed_tags_come_from_taggers_that_never_saw_the_fold(treebank, monkeypatch):
    seen = []

    def spy(config, train_docs, dev_docs):
        seen.append({id(doc) for doc in [*train_docs, *dev_docs]})
        return real(config, train_docs, dev_docs)

    real = jackknife.train_quietly
    monkeypatch.setattr(jackknife, "train_quietly", spy)
    nlp = initialised(treebank, steps=1, variant="pipeline")
    batch = list(jackknife.create_jackknifed(None)(nlp))
    assert len(seen) == 5
    assert all(sum(id(eg.reference) not in fold for fold in seen) == 1 for eg in batch)
    tags = [(read_tags(eg.predicted, "xpos"), read_tags(eg.reference, "xpos")) for eg in batch]
    assert all(all(guess) for guess, _ in tags) and any(guess != gold for guess, gold in tags)


@pytest.mark.parametrize(
    ("inputs", "parts", "tags"),
    [(("word",), ["word"], 0), (("char", "tag"), ["char"], 2), (("tag",), None, 2)],
)
def test_the_pipelines_inputs_can_be_switched_off(inputs, parts, tags, treebank):
    plain = {"corpora.train": {"@readers": "stackparse.Corpus.v1", "path": str(treebank)}}
    nlp = initialised(treebank, variant="pipeline", inputs=inputs, overrides=plain)
    own, parser = nlp.get_pipe("stack_parser").model.layers[0], network(nlp, "stack_parser")
    assert (list(network_of(own).trainer.module.inputs) if parser.reads_input else None) == parts
    assert len(parser.tags) == tags and nlp("The dog.").has_annotation("DEP")


@pytest.mark.parametrize("name", CONFIGS)
def test_the_configs_are_current_and_complete(name):
    assert (ROOT / f"configs/{name}.cfg").read_text(encoding="utf-8") == CONFIGS[name]
    config = load_config_from_str(CONFIGS[name])
    if "base" in config["paths"]:
        config["paths"]["base"] = str(spacy_stackparse.model_path(config["nlp"]["lang"]))
    filled = load_model_from_config(config, auto_fill=True).config
    for component, settings in config["components"].items():
        assert "source" in settings or filled["components"][component] == settings
    assert filled["training"].keys() == config["training"].keys()


def test_the_default_config_learns_from_trees_without_any_tags(file, tmp_path):
    corpus = file("a.conllu", conllu("1 Wa _ _ _ _ 2 nsubj\n2 ya _ _ _ _ 0 root") * 4)
    nlp = spacy.load(train(tiny_config(corpus, steps=20), tmp_path / "out"))
    assert [token.dep_ for token in nlp("Wa ya")] == ["nsubj", "ROOT"]


def test_the_papers_size(treebank):
    config = load_config_from_str(stackparse("init-config", "-", "--size", "paper"))
    nlp = load_model_from_config(config)
    optimizer = nlp.create_optimizer()
    assert (optimizer.learn_rate, optimizer.b1, optimizer.b2) == (0.002, 0.9, 0.9)
    for _ in range(5000):
        optimizer.step_schedules()
    assert optimizer.learn_rate == pytest.approx(0.0015, rel=1e-3)
    assert nlp.get_pipe("stack_encoder").model.get_dim("nO") == 100 + 100 + 800


def test_spacy_train_runs_a_generated_config_with_no_code(file, tmp_path):
    # No lemmas, XPOS or features, and a language that spaCy lacks.
    corpus = file("a.conllu", conllu("1 Wa _ NOUN _ _ 2 nsubj\n2 ya _ VERB _ _ 0 root") * 4)
    stackparse("init-config", tmp_path / "a.cfg", "--lang", "wol")

    def run(train):
        paths = "--paths.train", train, "--paths.dev", corpus, "--output", tmp_path / "out"
        command = [sys.executable, "-m", "spacy", "train", tmp_path / "a.cfg", *paths]
        return subprocess.run(
            [*command, "--training.max_steps", "2"], capture_output=True, text=True
        )

    assert "DEP_LAS" in run(corpus).stdout
    token = spacy.load(tmp_path / "out/model-last")("Wa ya")[0]
    assert (token.lang_, token.lemma_, token.tag_, bool(token.pos_)) == ("xx", "", "", True)
    failed = run(file("empty.conllu", "\n"))
    assert failed.returncode == 1 and "empty" in failed.stderr and "Traceback" not in failed.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--variant", "x"], "Unknown variant 'x'"),
        (["--tagset", "nameless"], "NAME=CORPUS"),
        (["--tagset", "a=absent.tsv"], "No such file"),
        (["--tagset", "a b=absent.tsv"], "can't name a tagset"),
        (["--tag-head", "a"], "Unknown tag head"),
        (["--inputs", "word"], "Only the pipeline variant"),
    ],
)
def test_init_config_mistakes(arguments, message):
    assert message in stackparse("init-config", "-", *arguments, fails=True)


def test_single_sentences_from_spacy_convert_are_joined(treebank, tmp_path):
    convert(treebank, tmp_path, file_type="spacy", converter="conllu", silent=True)
    batch = examples(spacy.blank("en"), tmp_path)
    assert [len(list(example.reference.sents)) for example in batch] == [10] * 12


def test_each_epoch_draws_a_fresh_sample_at_the_ratio(treebank, tag_corpus):
    random.seed(0)
    batch = examples(spacy.blank("en"), treebank)
    batcher = create_batcher(200, {"letters": create_tag_corpus(tag_corpus, "letters", ratio=0.5)})
    epochs = [[eg.reference for part in batcher(batch) for eg in part] for _ in range(2)]
    samples = [[doc for doc in epoch if TAGS_ONLY in doc.user_data] for epoch in epochs]
    for epoch, sample in zip(epochs, samples, strict=True):
        assert len(epoch) - len(sample) == len(batch)
        assert sum(map(len, sample)) / sum(map(len, batch)) == pytest.approx(0.5, abs=0.15)
    assert {doc.text for doc in samples[0]} != {doc.text for doc in samples[1]}


def test_a_tagset_can_fill_the_tag_be_written_and_be_scored(toy_model, tag_corpus, treebank):
    assert (
        rows(stackparse("parse", "-m", toy_model, input="The dog saw."))[1][9] == "Tag[letters]=n"
    )
    scores = stackparse("evaluate", tag_corpus, "-m", toy_model, "--tagset", "letters", "--json")
    assert json.loads(scores)["tags_letters"] > 95 and json.loads(scores)["xpos"] is None
    nlp = spacy.load(toy_model, config={"components.stack_tagger.tag_head": "letters"})
    assert nlp("The dog saw.")[1].tag_ == "n"
    scores = nlp.evaluate(create_tag_corpus(tag_corpus, "letters")(nlp))
    assert scores["tag_acc"] == scores["tags_letters_acc"] > 0.95


def test_the_names_upos_and_xpos_feed_the_treebanks_heads(treebank, file):
    nlp = initialised(treebank, tagsets={"upos": str(file("a.tsv", "wow\tINTJ\n"))})
    tagsets = nlp.get_pipe("stack_tagger").tagsets
    assert list(tagsets) == ["upos", "xpos", "feats"]
    assert "INTJ" in tagsets["upos"] and "INTJ" not in tagsets["xpos"]


def test_tag_corpus_mistakes(toy, treebank, file):
    with pytest.raises(InputError, match="'x' is empty"):
        initialised(treebank, tagsets={"x": str(file("a.tsv", "\n"))})
    for name, message in (("letters", "doesn't know: zz"), ("other", "no tagset 'other'")):
        with pytest.raises(InputError, match=message):
            toy.update(list(create_tag_corpus(file("b.tsv", "dog\tzz\n"), name)(toy)))


def test_the_schedule_never_stops_learning():
    rates = list(islice(warmup_decay(1.0, 100), 120))
    assert rates[0] < rates[10] == 1 and rates[55] == 0.5 and min(rates) > 0
    assert 0 < list(islice(warmup_decay(1.0, 0), 1000))[-1] < 0.5


def test_cross_validation_resumes(treebank, tmp_path, monkeypatch):
    tiny_config(treebank).to_disk(tmp_path / "a.cfg")
    command = "cross-validate", tmp_path / "a.cfg", treebank, "--folds", 2, "--json"
    real, runs = cross_validation.train_quietly, []

    def interrupted_once(*arguments):
        runs.append(None)
        if len(runs) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(cross_validation, "train_quietly", interrupted_once)
    stackparse(*command, fails=True)
    result = json.loads(stackparse(*command))
    assert len(runs) == 3 and result["mean"]["las"] > 90 and result["mean"]["known"] > 90
    assert sum(fold["words"] for fold in result["folds"]) == len(rows(treebank.read_text()))
    assert result["deviation"]["las"] is not None
    stackparse(*command, "--training.max_steps", 1)
    assert len(runs) == 5
