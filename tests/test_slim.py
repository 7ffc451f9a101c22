"""Prediction without PyTorch and SciPy: in `make slim`'s environment, or else with both hidden."""

import configparser
import os
import subprocess
import sys

import pytest
from helpers import ROOT

SLIM = ROOT / ".venv-slim/bin/python"
PRELUDE = """
import sys
from importlib.util import find_spec
if sys.argv[1] == "hide":
    # spaCy would import spacy-transformers, which a slim install lacks too.
    from unittest.mock import Mock
    sys.modules.update(torch=None, scipy=None, spacy_transformers=Mock())
    sys.modules["spacy_transformers.pipeline_component"] = Mock()
assert not (find_spec("torch") or find_spec("scipy"))
import spacy, spacy_stackparse
from typer.testing import CliRunner
from spacy_stackparse.cli import app

def stackparse(line, status=0, input=None):
    result = CliRunner().invoke(app, line.split(), input=input, catch_exceptions=False)
    assert result.exit_code == status, (line, result.output)
    return result.output
"""


def run(code, folder, *arguments, env=None):
    python, how = (SLIM, "absent") if SLIM.exists() else (sys.executable, "hide")
    command = [python, "-c", PRELUDE + code, how, *arguments]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_the_slim_requirements_are_the_others_without_torch_and_scipy():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    full = set(setup["options"]["install_requires"].split())
    slim = set((ROOT / "requirements-slim.txt").read_text().splitlines()[1:])
    assert slim <= full and sorted(line[:5] for line in full - slim) == ["scipy", "torch"]


def test_it_predicts_and_says_what_training_needs(toy_model, file, tmp_path):
    file("in/a.txt", "They denied it.")
    code = """
for name, text, lemma in (("en", "They denied it.", "deny"), ("de", "Du bist da.", "sein")):
    (doc,) = spacy_stackparse.load(name).pipe([text])
    assert (doc[0].dep_, doc[1].lemma_) == ("nsubj", lemma)
assert spacy.load(sys.argv[2])("The dog saw the cat.")[1].dep_ == "nsubj"
stackparse("parse in/a.txt -o a.conllu")
stackparse("convert a.conllu a.vrt")
if find_spec("ray"):
    stackparse("annotate in out --workers 1")
assert "LAS" in stackparse("evaluate a.conllu --model en")
stackparse("init-config a.cfg")
for line in ("train a.cfg x", "adapt en x --text in", "distill en a.cfg x --text in"):
    assert "pip install torch" in stackparse(line, status=1)
"""
    result = run(code, tmp_path, toy_model)
    assert result.returncode == 0, result.stderr
    assert "deny" in (tmp_path / "a.vrt").read_text() and not (tmp_path / "x").exists()


def test_the_real_en_trf_parses(tmp_path):
    code = """
nlp = spacy_stackparse.load("en-trf", threads=2)
texts = ["When did the war end?", "They denied it. " * 60]
doc, _ = nlp.pipe(texts)
assert [t.dep_ for t in doc] == ["advmod", "aux", "det", "nsubj", "ROOT", "punct"], doc
assert (doc.tensor == nlp(texts[0]).tensor).all() and doc[3]._.head_confidence > 0.9
"""
    online = {name: value for name, value in os.environ.items() if name != "HF_HUB_OFFLINE"}
    result = run(code, tmp_path, env=online)
    if "Can't get the transformer" in result.stderr and not os.environ.get("CI"):
        pytest.skip("the Hugging Face hub can't be reached, and its cache lacks roberta-base")
    assert result.returncode == 0, result.stderr
