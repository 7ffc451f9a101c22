import http.client
import re
import signal
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cache

import pytest
import requests
from helpers import stackparse

from spacy_stackparse import InputError, load
from spacy_stackparse.server import workers
from spacy_stackparse.server.body_limit import MAX_BODY_BYTES

ALL = {"tokenizer": "", "tagger": "", "parser": ""}


def process(server, data, **fields):
    return requests.post(f"{server.url}/process", ALL | {"data": data} | fields)


def test_a_large_body_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", "/process", headers={"Content-Length": str(MAX_BODY_BYTES + 1)})
    assert connection.getresponse().status == 413
    without_length = (b"a" * 100_000 for _ in range(11))
    assert requests.post(f"{server.url}/parse", without_length).status_code == 413


def test_a_client_that_sends_all_before_it_reads_gets_the_413_too(server):
    with pytest.raises(urllib.error.HTTPError, match="413"):
        urllib.request.urlopen(f"{server.url}/process", b"data=" + b"a" * 20 * MAX_BODY_BYTES)


def test_a_download_stalls_nothing_else_until_the_queue_is_full(server, slow_french):
    with ThreadPoolExecutor(workers.MOST_WAITING + 1) as pool:
        sent = [pool.submit(process, server, "Salut", model="fr")]
        assert process(server, "Dogs bark.").ok
        for n in range(workers.MOST_WAITING):
            sent.append(pool.submit(process, server, f"mot{n}", model="fr"))
        refused = next(as_completed(sent, 60)).result()
        assert refused.status_code == 503 and refused.headers["Retry-After"]
        assert requests.get(f"{server.url}/models").ok
        slow_french.set()
    answers = [future.result() for future in sent]
    assert sum(answer.ok for answer in answers) == workers.MOST_WAITING
    assert all(f"\\tmot{n}\\t" in a.text for n, a in enumerate(answers[1:]) if a.ok)


def test_requests_in_one_batch_get_their_own_answers_and_errors(server):
    def send(n):
        fields = {"tokenizer": None} if n % 4 == 0 else {}
        return process(server, f"I saw {n} ducks.\n\n" * (n % 3 + 1), **fields).text

    alone = list(map(send, range(24)))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(send, range(24))) == alone
    assert "line 1" in alone[0] and "nsubj" in alone[1]


def test_forgotten_words_take_no_room_from_those_to_remember(server, monkeypatch):
    strings = server.catalogue.find("en").load().vocab.strings
    monkeypatch.setattr(workers, "_STRINGS_TO_REMEMBER", len(strings) + 50)
    monkeypatch.setattr(workers, "_BATCH_CHARACTERS", 100)
    assert process(server, " ".join(f"glorp{n}" for n in range(100))).ok
    assert process(server, "The snarfs sleep.").ok
    assert "snarfs" in strings and "glorp1" not in strings


def test_new_words_are_forgotten(server, monkeypatch):
    monkeypatch.setattr(workers, "_STRINGS_TO_REMEMBER", 0)
    assert process(server, "Dogs bark.").ok
    vocab = server.catalogue.find("en").load().vocab
    for _ in range(2):
        assert "\\tblorfs\\tblorf\\t" in process(server, "The blorfs sleep.").text
        assert "blorfs" not in vocab.strings and "blorf" not in vocab.strings


def test_features_outlast_a_forgotten_word_that_was_spelled_like_them(server):
    server.stand_in("en", cache(lambda: load("en")))
    long = "Degree=Sup is the biggest" + "\n" * (workers._BATCH_CHARACTERS + 1)
    assert process(server, long, tokenizer=None, input="horizontal").ok
    assert "Degree=Sup" in process(server, "The biggest dog.").text


def test_a_pipeline_that_cannot_be_loaded_says_why(server):
    def load():
        raise InputError("Can't get the transformer.")

    server.stand_in("fr", load)
    response = process(server, "Salut", model="fr")
    assert (response.status_code, response.text) == (503, "Can't get the transformer.\n")


def test_other_sites_cannot_send_forms(server):
    url = f"{server.url}/process?data="
    assert requests.get(url, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert requests.get(url, headers={"Sec-Fetch-Site": "same-origin"}).ok


def test_mistakes_in_the_command(server):
    assert "Unknown model 'nope'" in stackparse("serve", "--model", "nope", fails=True)
    assert f"port {server.port}: " in stackparse("serve", "--port", server.port, fails=True)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_the_command_refuses_other_hosts_and_stops_in_the_middle_of_work(tmp_path):
    command = [sys.executable, "-m", "spacy_stackparse", "serve", "--port", "0", "--model", "en"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as child:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", child.stderr.readline())[1]
            url = f"http://127.0.0.1:{port}/models"
            long, unfinished = (http.client.HTTPConnection("127.0.0.1", port) for _ in range(2))
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            long.request("POST", "/process", "tokenizer&data=" + "Dogs+bark.+" * 20_000, form)
            unfinished.request("POST", "/process", "data=", form | {"Content-Length": "99"})
            assert requests.get(url, headers={"Host": "other.example"}).status_code == 400
            assert requests.get(url, headers={"Host": f"localhost:{port}"}).ok
            child.send_signal(signal.SIGINT)
            assert long.getresponse().status == 503
            assert child.wait(60) == 0 and child.stderr.read() == ""
        finally:
            child.kill()
    assert not list(tmp_path.iterdir())
