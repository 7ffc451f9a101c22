"""The hub's own client, against a server on this machine, and the cache of conversions."""

import errno
import hashlib
import os
import shutil
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import pytest
import spacy
from helpers import initialised
from huggingface_hub import constants

from spacy_stackparse import InputError
from spacy_stackparse.ml.transformer import conversion
from spacy_stackparse.ml.transformer.checkpoint import Checkpoint, has_all_files
from spacy_stackparse.ml.transformer.hub import locate

NAME, COMMIT = "somebody/tiny", "c0ffee".ljust(40, "0")


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        path, failures = self.server.folder / self.path.split("/")[-1], self.server.failures
        if NAME in self.path:
            self.server.asked.append(self.path)
        content = path.read_bytes() if path.is_file() else b""
        pending = failures.get(path.name)
        status = pending.pop() if pending else 200 if content else 404
        content = content if status == 200 else b""
        self.send_response(status)
        if status == 404 and not self.server.is_mirror:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def caches(tmp_path, monkeypatch):
    def move_to(folder):
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(folder / "hub"))
        monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(folder / "assets"))

    move_to(tmp_path / "cache")
    return move_to


@pytest.fixture
def hub(bert, caches, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.failures, server.asked = bert, {}, []
        server.is_mirror = False
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(time, "sleep", lambda seconds: None)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_commit_that_training_downloaded_is_pinned(hub, treebank, caches, tmp_path):
    initialised(treebank, transformer=NAME, frozen=True).to_disk(tmp_path / "saved")
    assert any("/main/" in path for path in hub.asked)
    hub.asked.clear()
    spacy.load(tmp_path / "saved")
    assert not hub.asked
    caches(tmp_path / "empty")
    spacy.load(tmp_path / "saved")
    assert hub.asked and all(f"/{COMMIT}/" in path for path in hub.asked)


def test_a_mirror_says_only_404_for_a_file_that_the_model_lacks(hub, bert):
    hub.is_mirror = True
    assert not (bert / "vocab.txt").exists() and has_all_files(locate(NAME, None)[0])


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_hub_is_asked_again(status, hub):
    hub.failures = {"config.json": [status] * 3, "model.safetensors": [status] * 2}
    assert has_all_files(locate(NAME, None)[0])


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json"])
@pytest.mark.parametrize(("status", "advice"), [(503, "Try again later"), (403, "Check its name")])
def test_a_hub_that_keeps_refusing_is_quoted(file, status, advice, hub):
    hub.failures = {file: [status] * 100}
    with pytest.raises(InputError, match=rf"\(HTTP {status}\). {advice}"):
        locate(NAME, None)
    hub.failures = {}
    assert has_all_files(locate(NAME, None)[0])


def test_a_bad_cache_folder_is_not_blamed_on_the_network(hub, bert, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(InputError, match="Not a directory. Set HF_HUB_CACHE"):
        locate(NAME, None)
    with pytest.raises(InputError, match="Not a directory. Set HF_ASSETS_CACHE"):
        conversion.converted(Checkpoint(bert, "bert"), 1)


@pytest.mark.parametrize(
    "error",
    [OSError(errno.ENOSPC, "Full"), RuntimeError(f"I/O error: Full (os error {errno.ENOSPC})")],
)
def test_nor_is_a_full_disk(error, hub, monkeypatch):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail)
    with pytest.raises(InputError, match=f"{os.strerror(errno.ENOSPC)}. Set HF_HUB_CACHE"):
        locate(NAME, None)


@pytest.mark.parametrize("from_hub", [True, False])
def test_a_copied_cache_is_only_read(from_hub, hub, bert, caches, tmp_path):
    def convert(root):
        folder = locate(NAME if from_hub else str(root / "folder"), None)[0]
        return conversion.converted(Checkpoint(folder, NAME), 2).relative_to(root)

    def state():
        return {path: path.stat().st_mtime_ns for path in copy.rglob("*")}

    shutil.copytree(bert, tmp_path / "cache/folder")
    first = convert(tmp_path / "cache")
    assert (COMMIT in first.parts) == from_hub
    # Without the files' times.
    copy = shutil.copytree(tmp_path / "cache", tmp_path / "copy", True, copy_function=shutil.copy)
    caches(copy)
    before = state()
    assert convert(copy) == first and state() == before


def test_a_folder_that_changes_leaves_no_stale_conversion(bert, caches, tmp_path):
    def convert(name, note):
        folder = shutil.copytree(bert, tmp_path / name, dirs_exist_ok=True)
        with (folder / "config.json").open("a") as file:
            file.write(note)
        return conversion.converted(Checkpoint(folder, name), 1)

    old, other, new = convert("a", ""), convert("b", " "), convert("a", "  ")
    assert [folder.exists() for folder in (old, other, new)] == [False, True, True]
