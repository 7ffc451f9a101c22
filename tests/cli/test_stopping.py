"""Any early stop ends the command and its workers, with a message and no output file."""

import json
import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress

import psutil
import pytest
from helpers import stackparse, toy_treebank

from spacy_stackparse.cli import app

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /dev/full")
RECORD = json.dumps({"text": "The dog saw the cat."}) + "\n"
PATIENCE = 60


class Command:
    """`parse --n-process 2` in a fork of this process, which saves the imports."""

    def __init__(self, folder, *arguments, stdout=os.devnull):
        self._errors = folder / "errors"
        arguments = ["parse", "-m", "blank:en", "--n-process", "2", *map(str, arguments)]
        self.process = multiprocessing.get_context("fork").Process(
            target=self._run, args=(arguments, stdout)
        )
        self.process.start()

    def _run(self, arguments, stdout):
        os.setpgid(0, 0)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        multiprocessing.set_start_method("fork", force=True)
        sys.stdout = sys.__stdout__ = open(stdout, "w")
        sys.stderr = open(self._errors, "w")
        app(arguments)

    def family(self):
        found = []
        for process in psutil.process_iter():
            with suppress(OSError, psutil.Error):
                if os.getpgid(process.pid) == self.process.pid and process.status() != "zombie":
                    found.append(process.pid)
        return found

    def result(self):
        try:
            self.process.join(PATIENCE)
            wait_until(lambda: not self.family())
        finally:
            if self.family():
                os.killpg(self.process.pid, signal.SIGKILL)
        return self.process.exitcode, self._errors.read_text()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("last", "stdout", "message"),
    [
        ("{oops\n", os.devnull, "line 1101: not JSON"),
        (json.dumps({"text": "a" * 1_000_001}), os.devnull, "line 1101: the paragraph"),
        ("", "/dev/full", "Can't write standard output: No space left"),
    ],
    ids=["bad line", "long paragraph", "full disk"],
)
def test_a_failure_is_reported(last, stdout, message, file, tmp_path):
    path = file("a.jsonl", RECORD * 1100 + last)
    status, errors = Command(tmp_path, path, "--batch-size", 50, stdout=stdout).result()
    assert status == 1 and message in errors and errors.count("\n") == 1


def test_a_reader_that_has_enough_is_no_failure(file, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = Command(tmp_path, file("a.jsonl", RECORD * 5000), stdout=tmp_path / "pipe")
    with open(tmp_path / "pipe") as pipe:
        assert pipe.readline() == "# newpar\n"
    assert command.result() == (0, "")


@pytest.mark.parametrize(
    ("whom", "number", "status", "message"),
    [
        ("all", signal.SIGINT, 130, "Interrupted.\n"),
        ("parent", signal.SIGTERM, 143, "Stopped by SIGTERM.\n"),
        ("parent", signal.SIGKILL, -9, ""),
        ("worker", signal.SIGKILL, 1, "Error: A worker process died, with status -9."),
    ],
)
def test_a_signal_ends_it_all(whom, number, status, message, file, tmp_path):
    command = Command(tmp_path, file("a.jsonl", RECORD * 100_000), "-o", tmp_path / "out.conllu")
    parent = command.process.pid
    wait_until(lambda: any(p.stat().st_size for p in tmp_path.glob(".partial-*/*") if p.exists()))
    worker = next(pid for pid in command.family() if pid != parent)
    os.kill({"all": -parent, "parent": parent, "worker": worker}[whom], number)
    found, errors = command.result()
    assert found == status and errors.startswith(message) and "Traceback" not in errors
    assert not (tmp_path / "out.conllu").exists()
    assert status == -9 or not list(tmp_path.glob(".partial-*"))


@pytest.mark.parametrize("start", ["fork", "forkserver"])
def test_workers_give_what_one_process_gives(start, toy_model, file, tmp_path, monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_start_method", lambda **_: start)
    treebank = file("a.conllu", toy_treebank(7))
    stackparse("convert", treebank, tmp_path / "a.jsonl")
    inputs = file("a.csv", "id,text,n\n" + "1,The dog saw the cat.,2\n" * 7), treebank
    command = "parse", *inputs, tmp_path / "a.jsonl", "-m", toy_model, "--enhanced"
    options = "--to", "jsonl", "--batch-size", 2
    assert stackparse(*command, *options, "--n-process", 2) == stackparse(*command, *options)
