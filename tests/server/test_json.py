import json
from functools import partial

import pytest
import requests
from helpers import conllu, rows

from spacy_stackparse import to_json
from spacy_stackparse.server import workers
from spacy_stackparse.server.json_api import Parse, _parse

TEXT = "I saw the man with the telescope.\nI saw her duck."


@pytest.fixture
def parse(server):
    def post(*keep, status=200, **body):
        response = requests.post(f"{server.url}/parse", json={"text": TEXT, "keep": keep} | body)
        assert response.status_code == status, response.text
        return response.json() if status == 200 else response.text

    return post


def test_it_gives_to_json(parse, english):
    answer, wanted = parse(), json.loads(json.dumps(to_json(english(TEXT))))
    assert answer["tokens"] == wanted["tokens"] and answer["sents"] == wanted["sents"]
    given, own = (d["underscore_token"]["head_confidence"][0]["value"] for d in (answer, wanted))
    assert given == pytest.approx(own, abs=1e-3)
    assert parse(text="Rex barks.")["ents"] == [{"start": 0, "end": 3, "label": "PET"}]
    assert parse(text="")["tokens"] == []


def test_arcs_and_tags_are_kept_for_that_request_alone(parse):
    before = parse()
    answer = parse({"id": 6, "head": 3}, {"id": 12, "pos": "VERB"}, {"id": 0, "dep": "vocative"})
    tokens = answer["tokens"]
    assert (tokens[6]["head"], tokens[6]["dep"], tokens[0]["dep"]) == (3, "nmod", "vocative")
    assert (tokens[12]["pos"], tokens[12]["tag"][:2]) == ("VERB", "VB")
    assert answer["sents"] == before["sents"] and parse() == before
    assert parse({"id": 3, "head": 3})["tokens"][3]["dep"] == "ROOT"
    assert len(parse({"id": 10, "head": 1})["sents"]) == 1


def test_what_one_request_keeps_binds_no_other_in_its_batch(server):
    served, text = server.catalogue.find("en"), "I saw her duck."
    plain = workers._Job(partial(_parse, Parse(text=text)), 1, None)
    keep = [{"id": 3, "pos": "VERB", "head": 2}]
    keeping = workers._Job(partial(_parse, Parse(text=text, keep=keep)), 1, None)
    [alone] = workers._outcomes(served, [plain])
    before, kept, after = workers._outcomes(served, [plain, keeping, plain])
    tokens = [json.loads(answer.body)["tokens"] for answer in (alone, before, after, kept)]
    assert tokens[0] == tokens[1] == tokens[2] != tokens[3]


@pytest.mark.parametrize(
    "keep, cause",
    [
        ([{"id": 0, "head": 2}, {"id": 2, "head": 0}], "cycle"),
        ([{"id": 0, "head": 0}, {"id": 2, "head": 2}], "several roots"),
        ([{"id": 0, "head": 1, "dep": "root"}], "ROOT goes with"),
        ([{"id": 0, "head": 0, "dep": "obj"}], "ROOT goes with"),
        ([{"id": 0, "head": 99}], "token 99"),
        ([{"id": 0, "head": 8}], "token 8"),
        ([{"id": 0, "pos": "NN"}], "keep.0.pos"),
        ([{"id": 0, "label": "obj"}], "keep.0.label"),
    ],
)
def test_what_cannot_be_kept_says_why(parse, keep, cause):
    assert cause in parse(*keep, status=400)


def test_bad_json_gets_its_line(server, parse):
    kind = {"Content-Type": "application/json"}
    response = requests.post(f"{server.url}/parse", '{\n"text": "a",\n}', headers=kind)
    assert response.status_code == 400 and "line 3" in response.text
    latin = '{\n"text": "café"}'.encode("latin-1")
    assert "line 2: the bytes" in requests.post(f"{server.url}/parse", latin, headers=kind).text
    assert "application/json" in requests.post(f"{server.url}/parse", '{"text": "a"}').text
    assert "text" in parse(text="half a \ud83d", status=400)


def test_redrawing_keeps_a_persons_tags_and_adds_no_column(server):
    given = conllu("""
        # mine
        1 I me PRON _ Mine=Yes 2 nsubj 2:nsubj Note=1
        2 saw see VERB _ _ 0 root 0:root
        3 her she PRON _ _ 4 nmod:poss 4:nmod
        4 duck _ VERB _ _ 2 obj 2:obj Pinned=upos
    """)
    body = {"model": "en", "conllu": given}
    answer = requests.post(f"{server.url}/page/correct", json=body).json()
    assert answer.split("\n")[:3] == given.split("\n")[:3]
    duck = rows(answer)[3]
    assert duck[2:5] == ["duck", "VERB", "_"] and "VerbForm" in duck[5] and duck[7] != "obj"
