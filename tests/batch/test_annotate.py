import gzip
import json
import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
import spacy
from helpers import assert_valid_ud, conllu, stackparse, toy_treebank
from spacy.tokens import Doc
from typer.testing import CliRunner

from spacy_stackparse import InputError
from spacy_stackparse.batch import on_ray
from spacy_stackparse.batch.attempts import MAX_DEATHS
from spacy_stackparse.batch.job import Job
from spacy_stackparse.batch.pipeline_choice import PipelineChoice
from spacy_stackparse.cli import app
from spacy_stackparse.corpus.options import Options

VERTICAL = "<corpus>\n" + '<text id="a">\n<s>\nThe\n\ndog\n</s>\n</text>\n' * 9 + "</corpus>\n"


def job_for(target, format="conllu", **settings):
    return Job(PipelineChoice("toy"), "digest", target, format, **settings)


def run_here(nlp, source, target, format, shard_bytes=60):
    columns = ["upos"] if format == "vertical" else None
    job = job_for(target, format, writing=Options(columns=columns), shard_bytes=shard_bytes)
    shards = job.plan(str(source), None)
    for shard in shards:
        job.process(nlp, shard)
    return "".join(job.output_path(shard).read_text() for shard in shards), len(shards)


def run_without_ray(job, shards, workers, address):
    worker = on_ray.Worker(job, shards)
    for number in range(len(shards)):
        assert not worker({"item": number})["error"]
        yield


def failures(target):
    logs = sorted((target / "errors").rglob("*.log"))
    return [json.loads(line) for log in logs for line in log.read_text().splitlines()]


def test_the_shards_of_a_vertical_file_join_up_to_the_whole(toy, toy_model, file, tmp_path):
    path = file("in/a.vrt.gz", gzip.compress(VERTICAL.encode()))
    text, shards = run_here(toy, path.parent, tmp_path / "out", "vertical")
    assert shards > 3
    assert text == stackparse("parse", path, "-m", toy_model, "--to", "vrt", "--columns", "upos")


def test_bad_documents_are_recorded_and_the_rest_go_on(toy, file, tmp_path):
    last = toy_treebank(3).removeprefix(toy_treebank(2))
    file("in/a.conllu", toy_treebank(2) + conllu("1 a _ _ _ _ 9 x") + last)
    file("in/b/c.jsonl", '{"id": "x", "text": 5}\n{"id": "y", "text": "The dog."}\n{oops\n')
    file("in/d.txt", b"The cat.\n\nCaf\xe9\n\nThe bird.\n")
    text, _ = run_here(toy, tmp_path / "in", tmp_path / "out", "conllu", 10_000)
    assert text.count("# text") == 6 and "# newdoc id = y" in text
    assert_valid_ud(text, tmp_path)
    bad_line = toy_treebank(2).count("\n") + 1
    assert [(f["file"], f["line"], f.get("id")) for f in failures(tmp_path / "out")] == [
        ("a.conllu", bad_line, None), ("b/c.jsonl", 1, "x"), ("b/c.jsonl", 3, None),
        ("d.txt", 3, None),
    ]  # fmt: skip
    assert f"line {bad_line}: head 9" in failures(tmp_path / "out")[0]["reason"]


def test_a_rerun_must_be_the_same_run(toy, file, tmp_path):
    source = file("in/a.txt", "The dog.\n").parent
    run_here(toy, source, tmp_path / "out", "conllu")
    with pytest.raises(InputError, match="another --to"):
        run_here(toy, source, tmp_path / "out", "jsonl")
    file("in/a.txt", "The cat.\n")
    with pytest.raises(InputError, match="a.txt, which has changed"):
        run_here(toy, source, tmp_path / "out", "conllu")
    with pytest.raises(InputError, match="outside the input"):
        run_here(toy, source, source / "out", "conllu")


def test_a_rerun_knows_the_model_by_its_content(toy, file, tmp_path, monkeypatch):
    pytest.importorskip("ray")
    monkeypatch.setattr(on_ray, "run", run_without_ray)
    file("in/notes.md", "Not a corpus.")
    command = (
        "annotate",
        file("in/a.txt", "The dog.").parent,
        tmp_path / "out",
        "-m",
        tmp_path / "m",
    )
    toy.to_disk(tmp_path / "m")
    assert "Skipping 1 files" in CliRunner().invoke(app, list(map(str, command))).stderr
    stackparse(*command)
    toy.get_pipe("stack_parser").cfg["calibration"] = {}
    toy.to_disk(tmp_path / "m")
    assert "another --model" in stackparse(*command, fails=True)
    file("out/.run.json", "")
    assert "damaged" in stackparse(*command, fails=True)


def test_a_bad_sentence_leaves_the_structure_around_it(toy, file, tmp_path):
    sentences = b"<s>\nCaf\xe9\n</s>\n<s>\nbird\n</s>\n"
    file(
        "in/a.vrt", b'<text id="1">\n<s>\ndog\n</s>\n</text>\n<text id="2">\n%s</text>' % sentences
    )
    file("in/b.jsonl", '{"id": "cut\\ud83d", "text": "The cat."}\n')
    text, _ = run_here(toy, tmp_path / "in", tmp_path / "out", "vertical", 10_000)
    assert [line.split("\t")[0] for line in text.splitlines()] == [
        '<text id="1">', "<s>", "dog", "</s>", "</text>",
        '<text id="2">', "<s>", "bird", "</s>", "</text>",
    ]  # fmt: skip
    assert [failure["file"] for failure in failures(tmp_path / "out")] == ["a.vrt", "b.jsonl"]


def test_no_document_is_lost_or_doubled_when_a_worker_and_then_the_driver_die(
    file, tmp_path, monkeypatch
):
    pytest.importorskip("ray")
    text = "The old dog saw the cats near the farmer. " * 10
    records = [json.dumps({"id": i, "text": text}) + "\n" for i in range(1000)]
    source, target = file("in/a.jsonl", "".join(records)).parent, tmp_path / "out"
    command = [sys.executable, "-m", "spacy_stackparse", "annotate", source, target]
    command += ["--to", "jsonl", "--workers", "1", "--shard-size", "20000"]

    def shards():
        return sorted(target.glob("*.jsonl"))

    def wait_for(count):
        deadline = time.monotonic() + 240
        while len(shards()) < count:
            assert driver.poll() is None and time.monotonic() < deadline
            time.sleep(0.02)

    driver, family = subprocess.Popen(command), []
    try:
        wait_for(1)
        family = psutil.Process(driver.pid).children(recursive=True)
        (worker,) = (p for p in family if "MapWorker" in " ".join(p.cmdline()))
        worker.kill()
        wait_for(len(shards()) + 3)
        family += psutil.Process(driver.pid).children(recursive=True)
    finally:
        driver.kill()
        driver.wait()
        for process in psutil.wait_procs(family, timeout=3)[1]:
            process.kill()

    finished = {path: os.stat(path).st_mtime_ns for path in shards()}
    # Starting Ray a second time would take up to a minute.
    monkeypatch.setattr(on_ray, "run", run_without_ray)
    stackparse(*command[3:])
    assert len(finished) < len(shards())
    assert all(os.stat(path).st_mtime_ns == written for path, written in finished.items())
    ids = [json.loads(line)["id"] for path in shards() for line in path.read_text().splitlines()]
    assert ids == list(range(len(records))) and not list(target.glob(".partial*"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.csv",
            "Title\r\nid;Text\r\n" + '1;"The dog.\r\n\r\nThe ""cat""."\r\n2;The bird\r\n' * 5,
        ),
        ("a.tsv", "id\ttext\n" + '1\t"The" dog.\n2\tThe cat saw the bird.\n' * 5),
        ("b.tsv", "n\tword\ttag\n" + "1\tThe\tD\n2\tdog\tN\n\n" * 12),
    ],
)
@pytest.mark.filterwarnings("ignore::spacy_stackparse.errors.InputWarning")
def test_every_shard_of_a_table_has_its_header(name, content, toy, toy_model, file, tmp_path):
    text, shards = run_here(toy, file(f"in/{name}", content), tmp_path / "out", "slash")
    assert shards > 2 and not failures(tmp_path / "out")
    assert text == stackparse("parse", tmp_path / "in" / name, "-m", toy_model, "--to", "slash")


def test_a_file_that_is_left_out_whole_is_a_failure(toy_model, file, tmp_path, monkeypatch):
    pytest.importorskip("ray")
    monkeypatch.setattr(on_ray, "run", run_without_ray)
    source = file("in/a.txt", b"The dog.\n\nCaf\xe9\n").parent
    command = "annotate", source, tmp_path / "out", "-m", toy_model, "--enhanced"
    stackparse(*command)
    assert "0:root" in (tmp_path / "out/a.txt.00000.conllu").read_text()
    file("in/b.txt", b"Caf\xe9\n")
    for _ in range(2):
        assert "left out whole: b.txt" in stackparse(*command, fails=True)


@pytest.mark.parametrize(("fatal", "kept"), [(2, 3), (20, 0)])
def test_documents_that_kill_their_workers_are_recorded(fatal, kept, file, tmp_path):
    class Death(BaseException):
        pass

    def tokenizer(text):
        if text == "fatal":
            raise Death
        return Doc(nlp.vocab, text.split())

    nlp = spacy.blank("en")
    nlp.tokenizer = tokenizer
    source = file("in/a.txt", "fatal\n\n" * fatal + "fine\n\n" * 3).parent
    job = job_for(tmp_path / "out")
    (shard,) = job.plan(str(source), None)
    for _ in range(MAX_DEATHS + 1):
        with suppress(Death):
            job.process(nlp, shard)
            break
    assert job.output_path(shard).read_text().count("# text = fine") == kept
    found = failures(tmp_path / "out")
    assert len(found) == fatal + 3 - kept and found[1] == {
        "file": "a.txt", "line": 3, "reason": "Its worker died on it.",
    }  # fmt: skip


def test_a_model_that_kills_its_workers_ends_the_run(file, tmp_path, monkeypatch):
    monkeypatch.setattr(PipelineChoice, "load", lambda self: sys.exit())
    job = job_for(tmp_path / "out")
    shards = job.plan(str(file("a.txt", "fine")), None)
    for _ in range(MAX_DEATHS + 1):
        with pytest.raises(SystemExit):
            on_ray.Worker(job, shards)({"item": 0})
    assert "keep dying" in on_ray.Worker(job, shards)({"item": 0})["error"]
