"""`stackparse serve` against a plain loop over `nlp(text)`, and its memory over new words.

usage: serve.py speed [MODEL] [SENTENCES]
       serve.py memory [MODEL] [WORDS]
"""

import http.client
import json
import random
import re
import signal
import string
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlencode

import psutil
from common import treebank_texts

from spacy_stackparse.loading import load_model

CLIENTS = 8
WARM_UP = 100


@contextmanager
def serving(model: str) -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "spacy_stackparse", "serve", "--model", model, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r":(\d+)/", server.stderr.readline())[1]
            yield int(port), psutil.Process(server.pid)
        finally:
            server.send_signal(signal.SIGINT)


def request(port: int, path: str, text: str) -> dict:
    """On a new connection, as the simplest clients do."""
    if path == "/parse":
        body, kind = json.dumps({"text": text}), "application/json"
    else:
        body = urlencode({"data": text, "tokenizer": "", "tagger": "", "parser": ""})
        kind = "application/x-www-form-urlencoded"
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST", path, body, {"Content-Type": kind, "Connection": "close"})
    return json.load(connection.getresponse())


def analysis(answer: dict) -> list[tuple[str, ...]]:
    if "tokens" in answer:
        words = (token for token in answer["tokens"] if token["pos"] != "SPACE")
        return [(word["lemma"], word["pos"], word["dep"].lower()) for word in words]
    rows = (line.split("\t") for line in answer["result"].split("\n"))
    return [(row[2], row[3], row[7]) for row in rows if row[0].isdigit()]


def speed(model: str = "en", count: int = 2000) -> None:
    sentences = treebank_texts("en_ewt", "test")[1]
    warm_up, texts = sentences[:WARM_UP], sentences[WARM_UP:][: int(count)]
    nlp = load_model(model)
    list(map(nlp, warm_up))
    start, cpu_start = time.perf_counter(), time.process_time()
    docs = [nlp(text) for text in texts]
    loop, loop_cpu = time.perf_counter() - start, time.process_time() - cpu_start
    print(f"A plain loop: {len(texts) / loop:.0f} sentences a second")
    for path in ("/process", "/parse"):
        with serving(model) as (port, server), ThreadPoolExecutor(CLIENTS) as clients:
            for text in warm_up:
                request(port, path, text)
            start, cpu_start = time.perf_counter(), sum(server.cpu_times()[:2])
            answers = list(clients.map(request, [port] * len(texts), [path] * len(texts), texts))
            seconds, cpu = time.perf_counter() - start, sum(server.cpu_times()[:2]) - cpu_start
        pairs = zip(answers, docs, strict=True)
        same = sum(analysis(answer) == analysis(doc.to_json()) for answer, doc in pairs)
        print(
            f"{path}: {len(texts) / seconds:.0f} a second, {loop / seconds:.0%} of the loop's "
            f"({loop_cpu / cpu:.0%} by processor time). The same analysis: {same} of {len(texts)}"
        )


def memory(model: str = "en", count: int = 1_000_000) -> None:
    generator, size = random.Random(0), int(count) // 10

    def sentence() -> str:
        words = ("".join(generator.choices(string.ascii_lowercase, k=8)) for _ in range(20))
        return " ".join(words) + ".\n\n"

    with serving(model) as (port, server):
        for part in range(1, 11):
            for _ in range(size // 1000):
                request(port, "/process", "".join(sentence() for _ in range(50)))
            print(f"{part * size:,} new words: {server.memory_info().rss / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    {"speed": speed, "memory": memory}[sys.argv[1]](*sys.argv[2:])
