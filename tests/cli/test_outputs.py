"""What the commands write, and what they refuse to."""

import json
import os
import subprocess
import sys

import pytest
from helpers import assert_valid_ud, conllu, rows, stackparse, toy_treebank
from typer.testing import CliRunner

from spacy_stackparse.batch import pipeline_choice as recipe
from spacy_stackparse.cli import app
from spacy_stackparse.corpus.partial import partial_path


@pytest.fixture
def gold(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return file("f/gold.conllu", toy_treebank(2))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("parse f/gold.conllu -m blank:en -o f/../f/gold.conllu", "is also the input"),
        ("parse f -m blank:en -o link.conllu", "is also the input"),
        ("convert f/gold.conllu link.conllu", "is also the input"),
        ("review blank:en f/gold.conllu f/gold.conllu", "is also the input"),
        ("evaluate f/gold.conllu -m blank:en -o f/gold.conllu", "is also the input"),
        ("evaluate f --system f --html link.conllu", "is also the input"),
        ("evaluate f --system f --html a -o a", "are both"),
        ("parse f -m blank:en -o f/out.conllu", "lies in the input folder"),
        ("convert f f/new/out.vrt", "lies in the input folder"),
        ("parse f -m blank:en --to columns --enhanced", "no place for --enhanced"),
        ("parse f -m blank:en --to xml", "only read"),
        ("convert tree:f/gold.conllu out.conllu", "only written"),
        ("adapt nowhere f/gold.conllu/new --text f", "Can't write"),
    ],
)
def test_refusals(command, message, gold, tmp_path):
    os.symlink(gold, "link.conllu")
    assert message in stackparse(*command.split(), fails=True)
    assert gold.read_text() == toy_treebank(2) and len(list(tmp_path.rglob("*"))) == 3


def test_a_report_may_lie_beside_the_corpus(gold):
    stackparse("evaluate", "f", "--system", "f", "-o", "f/scores.json")
    assert json.loads(gold.with_name("scores.json").read_text())["las"] == 100


def test_a_replaced_file_keeps_its_mode_and_a_name_its_colon(gold, file):
    output = file("other.conllu", "old")
    output.chmod(0o600)
    for name in ("other.conllu", "run-10:30.conllu"):
        stackparse("convert", gold, name)
    assert output.stat().st_mode & 0o777 == 0o600
    assert output.read_text() == output.with_name("run-10:30.conllu").read_text() == toy_treebank(2)


def test_what_a_killed_run_left_is_removed_and_a_living_run_is_spared(gold, file, tmp_path):
    left = file(".partial-stackparse-abcd1234/out.conllu", "half").parent
    (left / ".partial-stackparse-lock").touch()
    with partial_path(tmp_path / "living.txt") as living:
        living.write_text("whole")
        stackparse("convert", gold, "out.conllu")
    assert not left.exists() and (tmp_path / "living.txt").read_text() == "whole"


def test_convert_says_which_files_it_skips(gold, file):
    file("f/notes.txt", "Not a corpus.")
    result = CliRunner().invoke(app, ["convert", "f", "out.conllu"])
    assert result.exit_code == 0 and "notes.txt" in result.stderr


def test_a_narrow_console_gets_escapes(file):
    gold = file("a.conllu", conllu("1 狗 _ NOUN 名 _ 0 root"))
    system = file("b.conllu", conllu("1 狗 _ NOUN 动 _ 0 root"))
    result = CliRunner(charset="cp1252").invoke(
        app, ["evaluate", str(gold), "--system", str(system)]
    )
    assert result.exit_code == 0 and "\\u540d" in result.stdout


@pytest.mark.parametrize("to", ["conllu", "vertical", "jsonl", "csv"])
def test_extra_tags_can_be_left_out(to, toy_model):
    command = "parse", "-m", toy_model, "--to", to
    assert "letters" in stackparse(*command, input="The dog")
    assert "letters" not in stackparse(*command, "--no-extra-tags", input="The dog")


def test_extra_tags_are_left_out_of_saved_docs(file, tmp_path):
    path = file("a.conllu", conllu("1 a _ X _ _ 0 root _ Tag[ark]=N|Mine=1"))
    stackparse("convert", path, tmp_path / "a.spacy", "--no-extra-tags")
    assert rows(stackparse("convert", tmp_path / "a.spacy", "conllu:-"))[0][9] == "Mine=1"


def test_the_enhanced_graph_is_written_for_any_input(file, tmp_path):
    words = "Dogs bark . Cats eat and sleep ."
    given = "".join(f"{i} {word}\n" for i, word in enumerate(words.split()[3:], 1))
    given = given.replace("2 eat\n", "2 eat _ _ _ _ _ _ 1:old\n2.1 eat\n")
    inputs = (
        file("a.txt", words),
        file("a.vrt", words.replace(" ", "\n")),
        file("a.conllu", conllu(given)),
    )
    output = stackparse("parse", "--enhanced", *inputs)
    assert_valid_ud(output, tmp_path)
    assert [row[8] for row in rows(output) if row[1] == "Cats"] == ["2:nsubj|4:nsubj"] * 3
    stackparse("parse", "--enhanced", inputs[0], "-o", tmp_path / "b.jsonl")
    assert rows(stackparse("convert", tmp_path / "b.jsonl", "conllu:-")) == rows(output)[:8]


def test_a_models_enhanced_graph_is_scored(toy_model, file):
    gold = file("a.conllu", stackparse("parse", "-m", toy_model, "--enhanced", input="The dog"))
    command = "evaluate", gold, "--enhanced", "--json"
    assert json.loads(stackparse(*command, "-m", toy_model))["elas"] == 100
    assert "goes with --model" in stackparse(*command, "--system", gold, fails=True)


def test_threads_reach_the_pipeline(gold, monkeypatch):
    asked = []
    monkeypatch.setattr(recipe, "use_threads", lambda nlp, threads: asked.append(threads))
    for command in ("parse", "evaluate"):
        stackparse(command, gold, "-m", "blank:en", "--threads", 3)
    assert asked == [3, 3]


def test_commands_that_only_predict_import_nothing_for_training():
    code = (
        "import sys; sys.modules.update(torch=None, scipy=None)\n"
        "from spacy_stackparse.cli import annotate, convert, parse\n"
        "import spacy_stackparse.batch.on_ray"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
