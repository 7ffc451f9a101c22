import socket
import threading
from dataclasses import replace
from functools import cache

import pytest
import spacy
import uvicorn

import spacy_stackparse
from spacy_stackparse.server.app import create_app
from spacy_stackparse.server.catalogue import Catalogue


class Running:
    """The application on a port of loopback, in a thread of this process."""

    def __init__(self, catalogue):
        self.catalogue, self.port = catalogue, 0
        self.start()

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        config = uvicorn.Config(create_app(self.catalogue), log_config=None, lifespan="off")
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def stand_in(self, name, load):
        self.catalogue.served[name] = replace(self.catalogue.served[name], load=load)


@cache
def english_with_entities():
    """Not the shared pipeline, whose vocabulary must not enter a memory zone."""
    nlp = spacy_stackparse.load("en")
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "PET", "pattern": "Rex"}])
    return nlp


@pytest.fixture
def server():
    running = Running(Catalogue())
    running.stand_in("en", english_with_entities)
    yield running
    running.stop()


@pytest.fixture
def slow_french(server):
    """`fr` takes as long to load as a download would: until the event is set."""
    release = threading.Event()

    def load():
        assert release.wait(120)
        return spacy.blank("fr")

    server.stand_in("fr", load)
    yield release
    release.set()
