import itertools
import json
import re
import shutil
import sys

import numpy as np
import pytest
import spacy
from helpers import examples, stackparse, tiny_config, toy_treebank
from spacy.training.initialize import init_nlp

from spacy_stackparse.ml.network import network_of
from spacy_stackparse.training import loop
from spacy_stackparse.training.data.batcher import create_batcher
from spacy_stackparse.training.distillation import teacher
from spacy_stackparse.training.folder import RunFolder
from spacy_stackparse.training.identity import identity_of

STOCK = {
    "factory": "morphologizer",
    "model": {
        "@architectures": "spacy.Tagger.v2",
        "tok2vec": {"@architectures": "spacy.Tok2VecListener.v1", "width": 40, "upstream": "*"},
    },
}


@pytest.fixture
def config(treebank, tag_corpus, tmp_path):
    overrides = {"training.eval_frequency": 4, "training.optimizer.use_averages": True}
    overrides["training.batcher.size"] = 250
    config = tiny_config(treebank, 10, tagsets={"letters": str(tag_corpus)}, overrides=overrides)
    config["nlp"]["pipeline"].append("morphologizer")
    config["components"]["morphologizer"] = STOCK
    config.to_disk(tmp_path / "a.cfg")
    return tmp_path / "a.cfg"


def steps(table):
    return [int(step) for step in re.findall(r"^ +\d+ +(\d+) ", table, re.MULTILINE)]


def stop_at_step(monkeypatch, last):
    real = loop.Loop.steps

    def stopping(self):
        for step in real(self):
            if step == last:
                monkeypatch.undo()
                raise KeyboardInterrupt
            yield step

    monkeypatch.setattr(loop.Loop, "steps", stopping)


def assert_same_weights(one, other):
    for (_, a), (_, b) in zip(spacy.load(one).pipeline, spacy.load(other).pipeline, strict=True):
        if a.model.shims:
            found, expected = (network_of(c.model).weights.arrays for c in (a, b))
            for name in expected:
                np.testing.assert_array_equal(found[name], expected[name], err_msg=name)


def test_a_stopped_run_ends_as_an_unbroken_one_does(config, tmp_path, monkeypatch):
    table = stackparse("train", config, tmp_path / "whole")
    assert steps(table) == [0, 4, 8, 10]
    names = re.findall(r"LOSS \S+", table)
    assert len(set(names)) == len(names) == 6 and "LOSS PARSER" in names

    # The second checkpoint is in the first epoch, and the third in the second.
    for last in (6, 9):
        stop_at_step(monkeypatch, last)
        stackparse("train", config, tmp_path / "broken", fails=True)
    (checkpoint,) = (tmp_path / "broken/checkpoint").iterdir()
    assert checkpoint.name == "step-9" and (checkpoint / "optimizer.safetensors").exists()
    assert stackparse("train", config, tmp_path / "broken").split("\n")[2] == table.split("\n")[5]
    assert_same_weights(tmp_path / "broken/model-last", tmp_path / "whole/model-last")
    assert not (tmp_path / "broken/checkpoint").exists()


def test_a_run_is_replaced_only_when_asked(config, file, tmp_path):
    data = file("train.conllu", toy_treebank(20))
    command = "train", config, tmp_path / "out", "--training.max_steps", 1, "--paths.train", data
    assert steps(stackparse(*command)) == [0, 1]
    meta = tmp_path / "out/model-best/meta.json"
    written = meta.stat().st_mtime_ns
    assert stackparse(*command) == ""
    assert "--force" in stackparse(*command, "--system.seed", 1, fails=True)
    data.write_text(toy_treebank(21))
    assert "other settings or data" in stackparse(*command, fails=True)
    with RunFolder(tmp_path / "out").held():
        assert "Another process" in stackparse(*command, "--force", fails=True)
    assert meta.stat().st_mtime_ns == written
    assert steps(stackparse(*command, "--force")) == [0, 1]


def test_the_end_of_the_last_epoch_and_of_patience_are_evaluated(config, tmp_path):
    options = "--training.max_steps", 0, "--training.eval_frequency", 100
    found = steps(stackparse("train", config, tmp_path / "a", *options, "--training.max_epochs", 1))
    assert len(found) == 2 and 0 < found[1] < 10
    assert json.loads((tmp_path / "a/run.json").read_text())["finished"]
    found = steps(stackparse("train", config, tmp_path / "b", *options, "--training.patience", 3))
    assert found == [0, 3]


def test_spacy_train_warns_of_steps_that_it_did_not_evaluate(treebank, capsys):
    config = tiny_config(treebank, 3, overrides={"training.eval_frequency": 2})
    spacy.training.loop.train(init_nlp(config), stderr=sys.stderr)
    assert "the last 1 steps weren't evaluated" in capsys.readouterr().err


def test_an_endless_stream_is_batched_as_it_comes(treebank, config, tmp_path):
    read = itertools.count()
    stream = (eg for eg, _ in zip(itertools.cycle(examples(spacy.blank("en"), treebank)), read))  # noqa: B905
    assert next(create_batcher(100)(stream)) and next(read) < 60
    options = "--training.max_epochs", -1, "--training.max_steps", 2
    assert steps(stackparse("train", config, tmp_path / "out", *options)) == [0, 2]


def test_distill_resumes_and_spares_an_earlier_run(toy_model, config, file, tmp_path, monkeypatch):
    text = file("a.txt", "\n\n".join(re.findall("# text = (.*)", toy_treebank(40, seed=3))))
    options = "--text", text, "--ratio", 0.05, "--cache", tmp_path / "labels"
    command = "distill", toy_model, config, tmp_path / "out", *options
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(teacher, "_SHARD_CHARACTERS", 300)
        stackparse("distill", toy_model, config, tmp_path / "whole", *options)
        stop_at_step(monkeypatch, 9)
        stackparse(*command, fails=True)
        assert steps(stackparse(*command)) == [10]
        other = *command, "--training.max_steps", 1
        assert "--force" in stackparse(*other, fails=True)
        more = file("b.txt", text.read_text().replace("dog", "yak"))
        shards = set((tmp_path / "labels").iterdir())
        assert "--force" in stackparse(*command, "--text", more, fails=True)
        assert len(set((tmp_path / "labels").iterdir()) - shards) == 1, "It labelled on."
    assert_same_weights(tmp_path / "out/model-last", tmp_path / "whole/model-last")
    assert steps(stackparse(*other, "--force")) == [0, 1]


def test_adapt_resumes(toy_model, file, tmp_path, monkeypatch):
    text = file("raw.txt", "The yak saw the dog. The cats helped the old yak.\n\n" * 100)
    stackparse("adapt", toy_model, tmp_path / "whole", "--text", text)
    stop_at_step(monkeypatch, 2)
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    stackparse("adapt", toy_model, tmp_path / "broken", "--text", text, fails=True)
    stop_at_step(monkeypatch, 0)
    stackparse("adapt", toy_model, tmp_path / "broken", "--text", text)
    assert_same_weights(tmp_path / "broken", tmp_path / "whole")
    assert {path.name for path in tmp_path.iterdir()} == {"raw.txt", "whole", "broken"}


def test_mistakes_cost_no_earlier_run(config, tmp_path):
    command = "train", config, tmp_path / "out", "--training.max_steps", 1, "--training.dropout", 0
    stackparse(*command)
    shutil.rmtree(tmp_path / "out/model-last")
    assert stackparse(*command) == ""
    for options, message in {
        ("--paths.dev", "absent.conllu"): "absent.conllu",
        ("--training.max_step", 3): "Is it --training.max_steps?",
        ("--paths.trian", "x"): "Is it --paths.train?",
        ("--training.eval_frequency", 0): "at least 1",
        ("--training.frozen_components", '["typo"]'): "typo",
        ("--nlp.lang", "zz"): "zz",
        ("--paths.vectors", tmp_path / "out/model-best"): "which it reads",
    }.items():
        assert message in stackparse(*command, "--force", *options, fails=True)
    assert (tmp_path / "out/model-best/config.cfg").exists()


def test_a_run_is_known_by_the_content_of_its_corpora(treebank, file, tmp_path):
    def identity(path):
        return identity_of(tiny_config(treebank, overrides={"corpora.train.path": str(path)}))

    first = identity(file("one/a.conllu", toy_treebank(3)).parent)
    file("one/.DS_Store", "x")
    assert first == identity(tmp_path / "one") == identity(file("b.conllu", toy_treebank(3)))
    assert first != identity(file("b.conllu", toy_treebank(4)))
