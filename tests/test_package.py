import configparser
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy
import srsly
from helpers import ROOT, asset, stackparse

import spacy_stackparse
import spacy_stackparse.corpus


def python(code, **options):
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stderr
    return run.stdout.strip()


def test_every_registered_name_has_an_entry_point_that_resolves():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    listed = set()
    for group, lines in setup["options.entry_points"].items():
        for name in re.findall(r"(stackparse\.\S+) =", lines):
            assert callable(spacy.registry.get(group.partition("_")[2], name))
            listed.add(name)
    source = "".join(p.read_text("utf-8") for p in (ROOT / "spacy_stackparse").rglob("*.py"))
    assert set(re.findall(r'@registry\.\w+\("(.+?)"\)', source)) == listed


def test_every_public_name_has_a_docstring_and_factories_say_what_they_require():
    points = [p for p in distribution("spacy_stackparse").entry_points if p.name != "stackparse"]
    named = {point.name: point.load() for point in points}
    for module in (spacy_stackparse, spacy_stackparse.corpus):
        named |= {name: getattr(module, name) for name in module.__all__}
    assert len(named) > 35 and [name for name, value in named.items() if not value.__doc__] == []
    for name in ("tagger", "lemmatizer", "parser", "enhancer", "clearnlp"):
        assert spacy.Language.get_factory_meta(f"stack_{name}").requires


def test_onnx_runtimes_telemetry_is_off_unless_the_user_says():
    code = "import os, spacy_stackparse.ml.runtime; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    unset = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    assert python(code, env=unset) == "1"
    assert python(code, env=unset | {"ORT_DISABLE_TELEMETRY": "0"}) == "0"


def test_a_program_that_uses_nothing_of_ours_is_as_it_would_be_without_us():
    code = """
import sys, spacy
from spacy.glossary import GLOSSARY
from spacy.lang.en.syntax_iterators import noun_chunks
from spacy.tokens import DocBin, Token
before = dict(GLOSSARY), dict(vars(DocBin))
assert spacy.blank("en").vocab.get_noun_chunks is noun_chunks
assert before == (GLOSSARY, dict(vars(DocBin))) and not Token.has_extension("tags")
print(*sorted(name for name in sys.modules if name.startswith(("spacy_stackparse.", "onnx"))))
"""
    # spaCy loads the entry points of all factories and loggers.
    imported = set(python(code).replace("spacy_stackparse.", "").split())
    assert imported <= {"errors", "pipeline", "pipeline.factories", "training", "training.table"}


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c_during_the_first_import():
    code = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, what: event == "import" and what[0] == "spacy"
                 and signal.raise_signal(signal.SIGINT))
runpy.run_module("spacy_stackparse", run_name="__main__")
"""
    run = subprocess.run([sys.executable, "-c", code, "parse"], capture_output=True, input=b"")
    assert (run.returncode, run.stderr) == (130, b"Interrupted.\n")


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_bundled_pipeline_is_small_and_has_a_card(lang):
    folder = spacy_stackparse.model_path(lang)
    assert sum(p.stat().st_size for p in folder.rglob("*") if p.is_file()) <= 18_000_000
    assert folder.with_suffix(".md").exists()
    nlp = spacy_stackparse.load(lang, exclude=["lemmatizer"])
    assert nlp.lang == lang and "lemmatizer" not in nlp.pipe_names
    assert '"/' not in nlp.config.to_str(), "an absolute path"


@pytest.mark.parametrize("name", ["en-trf", "de-trf"])
def test_an_accurate_pipeline_is_small_has_a_card_and_pins_its_transformer(name):
    folder = spacy_stackparse.model_path(name)
    assert sum(p.stat().st_size for p in folder.rglob("*") if p.is_file()) <= 15_000_000
    assert folder.with_suffix(".md").exists()
    config = (folder / "config.cfg").read_text("utf-8")
    assert re.search(r'revision = "[0-9a-f]{40}"', config) and '"/' not in config


def test_a_german_contraction_is_a_preposition_with_the_features_of_its_article():
    token = spacy_stackparse.load("de")("Ich gehe zum Bahnhof.")[2]
    assert (token.pos_, token.dep_, token.morph.get("Definite")) == ("ADP", "case", ["Def"])


def test_a_language_that_is_not_bundled():
    with pytest.raises(spacy_stackparse.InputError, match="bundled ones: de, de-trf, en, en-trf"):
        spacy_stackparse.load("tlh")


@pytest.mark.parametrize("lang, treebank, floor", [("en", "en_ewt", 89), ("de", "de_gsd", 82)])
def test_the_recorded_scores_are_the_scores(lang, treebank, floor):
    gold = asset(f"{treebank}-ud-test.conllu")
    scores = srsly.json_loads(stackparse("evaluate", gold, "-m", lang, "--json"))
    recorded = srsly.read_json(spacy_stackparse.model_path(lang) / "meta.json")["performance"]
    assert scores["las"] == pytest.approx(100 * recorded["dep_las"], abs=0.1)
    assert scores["upos"] == pytest.approx(100 * recorded["pos_acc"], abs=0.1)
    assert scores["las"] >= floor


def test_a_wheel_parses_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "spacy_stackparse", source / "spacy_stackparse")
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; print(build_wheel('.'))"
    shutil.unpack_archive(source / python(build, cwd=source).split()[-1], tmp_path / "site", "zip")
    code = (
        "import spacy_stackparse as s, spacy_stackparse.training.configs as c;"
        "c.render_config(c.Settings('en')); print(s.load('en')('Dogs bark.')[0].dep_, s.__file__)"
    )
    assert python(code, cwd=tmp_path / "site").startswith(f"nsubj {tmp_path}")


def test_spacy_package_declares_this_package(toy_model, tmp_path):
    spacy.cli.package(
        toy_model, tmp_path, name="toy", version="1.0.0", create_sdist=False, silent=True
    )
    meta = srsly.read_json(tmp_path / "en_toy-1.0.0/meta.json")
    assert any(re.match("spacy.stackparse>=", need) for need in meta["requirements"])
    code = "import en_toy; print(en_toy.load()('The dog saw the cat.')[1].dep_)"
    shutil.copy(tmp_path / "en_toy-1.0.0/meta.json", tmp_path / "en_toy-1.0.0/en_toy")
    assert python(code, cwd=tmp_path / "en_toy-1.0.0") == "nsubj"
