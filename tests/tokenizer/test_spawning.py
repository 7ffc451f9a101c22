"""Workers that get the pipeline by pickle, as on macOS and Windows."""

import multiprocessing
import shutil

import pytest
import spacy
from helpers import analysis, initialised, stackparse

TEXTS = ["The old dogs saw the cat.", "The farmer helped the robots."]


@pytest.mark.parametrize("whole", [True, False], ids=["whole", "folder"])
def test_the_tokenizer_finds_the_encoders_transformer(whole, treebank, bert, tmp_path, monkeypatch):
    shutil.copytree(bert, tmp_path / "bert")
    monkeypatch.chdir(tmp_path)
    reading = {"initialize.tokenizer": {"transformer": "bert", "layers": [1, 2], "epochs": 0}}
    settings = {"transformer": "bert", "frozen": True, "tokenizer": "characters"}
    initialised(treebank, overrides=reading, **settings).to_disk(folder := tmp_path / "nlp")
    if whole:
        stackparse("optimize", folder, folder := tmp_path / "whole", "--whole-transformer")
        shutil.rmtree("bert")
    # From here, "bert" can only be a name on the hub.
    monkeypatch.chdir(folder)
    nlp = spacy.load(folder)
    assert nlp.tokenizer.cutter.transformer.name == "bert"

    for cache in ("HF_ASSETS_CACHE", "HF_HUB_CACHE"):
        monkeypatch.setenv(cache, str(tmp_path / cache))
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context("spawn"))
    docs = list(nlp.pipe(TEXTS, n_process=2))
    assert list(map(analysis, docs)) == [analysis(nlp(text)) for text in TEXTS]
