"""What toy runs can't show of the projects: their addresses, and the studies' commands."""

import csv
import re
import subprocess
import sys
import tomllib

import pytest
import srsly
from helpers import PAGES, ROOT
from weasel.cli.assets import convert_asset_url

import spacy_stackparse

FOLDERS = [".", "recipes/en", "recipes/de", "recipes/xx", "studies"]


def project(folder):
    return srsly.read_yaml(ROOT / folder / "project.yml")


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_asset_is_pinned(folder):
    for asset in project(folder)["assets"]:
        url = asset["url"]
        # spaCy rewrites most addresses on github.com, and those of archives then lead nowhere.
        assert convert_asset_url(url) == url and re.search("/[0-9a-f]{40}(/|$)", url)
        assert "codeload" in url or re.fullmatch("[0-9a-f]{32}", asset["checksum"])


def test_the_multilingual_recipe_fetches_each_treebank_that_it_lists():
    fetched = {asset["dest"] for asset in project("recipes/xx")["assets"]}
    with (ROOT / "recipes/xx/treebanks.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    needed = {f"assets/{r['treebank']}-ud-{s}.conllu" for r in rows for s in r["training"].split()}
    assert needed and needed <= fetched


@pytest.mark.parametrize("recipe", ["en", "de", "xx"])
def test_the_shipped_pipelines_meet_their_recipes_floors(recipe):
    entries = tomllib.loads((ROOT / "recipes" / recipe / "bundle.toml").read_text("utf-8"))
    for name, entry in entries.items():
        recorded = srsly.read_json(spacy_stackparse.model_path(name) / "meta.json")["performance"]
        for measure, key in {"upos": "pos_acc", "lemmas": "lemma_acc", "las": "dep_las"}.items():
            assert 0 <= 100 * recorded[key] - entry["floors"]["gold"][measure] < 2, (name, measure)


def test_the_studies_commands_name_files_that_exist_or_are_fetched():
    studies = project("studies")
    text = " ".join(line for command in studies["commands"] for line in command["script"])
    names = re.findall(r"[\w./-]+\.(?:py|cfg)\b", text)
    kept = [name for name in names if not name.startswith("corpus/")]
    assert kept and [name for name in kept if not (ROOT / "studies" / name).exists()] == []
    assert set(re.findall(r"assets/\S+", text)) <= {asset["dest"] for asset in studies["assets"]}


def test_the_manual_names_workflows_that_exist():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    found = re.findall(r"spacy project run (\w[\w-]*)(?: (studies|recipes/\w+))?", text)
    assert found
    for name, folder in found:
        settings = project(folder or ".")
        assert name in [*settings["workflows"], *(c["name"] for c in settings["commands"])]


@pytest.mark.parametrize("folders", [["scripts", "studies/scripts"], ["benchmarks"]], ids=str)
def test_the_scripts_that_no_test_runs_can_be_imported(folders):
    paths = [str(ROOT / folder) for folder in folders]
    # These two need the extra "benchmarks".
    names = {p.stem for f in folders for p in (ROOT / f).glob("*.py")} - {"clearnlp", "plot"}
    code = f"import sys; sys.path[:0] = {paths}; import {', '.join(sorted(names))}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
