import io

import pytest
import requests
from helpers import assert_valid_ud, conllu, rows
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from udapi.core.document import Document
from udapi.tool.udpipeonline import UDPipeOnline

from spacy_stackparse import InputError
from spacy_stackparse.server.catalogue import Catalogue

ALL = {"tokenizer": "", "tagger": "", "parser": ""}
TEXT = " The café  can't\r\nclose. Dogs bark!\n\n\n😀 Cats sleep.\n"


@pytest.fixture
def process(server):
    def post(data, status=200, **fields):
        response = requests.post(f"{server.url}/process", {"data": data, **fields})
        assert response.status_code == status, response.text
        return response.json()["result"] if status == 200 else response.text

    return post


def test_models(server):
    answer = requests.get(f"{server.url}/models").json()
    assert answer["default_model"] == "en" and answer["models"]["fr"] == [*ALL]
    assert {"en", "de", "en-trf", "de-trf", "xx", "zh"} <= answer["models"].keys()


def test_every_way_of_sending_gives_the_pipelines_analysis(server, english, tmp_path):
    url, text = f"{server.url}/process", "The café can't close.\nDogs bark!"
    fields = ALL | {"data": text}
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    first, *others = (
        requests.get(url, fields).json(),
        requests.post(url, fields).json(),
        requests.post(url, files={name: (None, value) for name, value in fields.items()}).json(),
        requests.post(url, params=ALL, files={"data": io.BytesIO(text.encode("utf-8"))}).json(),
        requests.post(url, f"tokenizer&tagger&parser&data={text}".encode(), headers=form).json(),
    )
    assert all(other == first for other in others)
    assert list(first) == ["model", "acknowledgements", "result"] and first["model"] == "en"
    assert_valid_ud(first["result"], tmp_path)
    assert [(row[1], row[3], row[7]) for row in rows(first["result"])] == [
        (t.text, t.pos_, t.dep_.lower()) for t in english(text) if not t.is_space
    ]


def test_udapis_client_works_with_only_the_address_changed(server):
    client = UDPipeOnline("english-ewt-ud-2.15-241121", server.url)
    assert "de" in client.list_models()
    assert "\tnsubj\t" in client.perform_request(ALL | {"data": "Zoë sings.\nWe listen."})
    root = Document().create_bundle().create_tree()
    root.text = "Dogs bark. Loudly"
    client.tokenize_tag_parse_tree(root)
    assert [node.lemma for node in root.descendants] == ["dog", "bark", ".", "loudly"]


def test_each_step_fills_only_its_own_columns(process):
    def first_word(*steps):
        return rows(process("Dogs bark", **dict.fromkeys(steps, "")))[0][1:8]

    tags = ["dog", "NOUN", "NNS", "Number=Plur"]
    assert first_word("tokenizer") == ["Dogs", *"______"]
    assert first_word("tokenizer", "tagger") == ["Dogs", *tags, "_", "_"]
    assert first_word("tokenizer", "parser") == ["Dogs", *"____", "2", "nsubj"]
    given = conllu("# mine\n1 Dogs x X y _ 0 root _ A=b\n2 bark x X y _ 1 dep")
    assert process(given) == given
    assert rows(process(given, tagger=""))[0] == ["1", "Dogs", *tags, "0", "root", "_", "A=b"]


def test_the_parser_alone_goes_by_the_given_tags(process):
    for tags, relation in ("NOUN NN", "obj"), ("VERB VB", "xcomp"):
        given = conllu(f"1 I _ PRON\n2 saw _ VERB\n3 her\n4 duck _ {tags}\n5 . _ PUNCT")
        duck = rows(process(given, parser=""))[3]
        assert duck[2:5] == ["_", *tags.split()] and duck[7] in (relation, "ccomp")
        assert (duck[7] == "obj") == (relation == "obj")


def test_formats(process):
    horizontal, vertical = "New\xa0York is big\nIt is\n", "New York\nis\nbig\n\nIt\nis\n\n"
    assert process(" New\xa0York\tis  big\r\n\r\nIt is", input="horizontal", output="vertical") == (
        vertical
    )
    tagged = "\ufeffNew York\tNNP\r\nis\tVBZ\r\nbig\r\n \r\nIt\r\nis"
    assert process(tagged, input="vertical", output="horizontal") == horizontal
    assert process(TEXT, tokenizer="", output="horizontal").startswith("The café ca n't close .\n")
    assert process(process(TEXT, **ALL), output="plaintext") == TEXT
    assert process("", **ALL) == ""


def test_presegmented_lines_are_the_sentences(process, tmp_path):
    result = process("One. Two.\nthree and\n\nfour", **ALL | {"tokenizer": "presegmented;ranges"})
    assert_valid_ud(result, tmp_path)
    comments = [line for line in result.split("\n") if line.startswith(("# text", "# newpar"))]
    assert [line.removeprefix("# text = ") for line in comments] == [
        "# newpar", "One. Two.", "three and", "# newpar", "four",
    ]  # fmt: skip
    assert rows(result)[-1][9].endswith("TokenRange=21:25")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*" \t\n\r\xa0\u2028\u200b\ufeff.|\\😀é", "can't", "Dog"])),
    st.sampled_from(["ranges", "ranges;presegmented"]),
)
def test_ranges_and_spaces_give_the_text_back(process, pieces, options):
    text = "".join(pieces) + " end"
    result = process(text, tokenizer=options)
    for cells in (line.split("\t") for line in result.split("\n") if "TokenRange=" in line):
        start, end = cells[9].rpartition("=")[2].split(":")
        assert text[int(start) : int(end)] == cells[1]
    assert process(result, output="plaintext") == text


@pytest.mark.parametrize(
    "fields, named",
    [
        ({"tokenizer": "ranges;normalized_spaces"}, "'normalized_spaces'"),
        ({"parser": "beam_search=5"}, "'beam_search'"),
        ({"output": "matxin"}, "'matxin'"),
        ({"input": "conllu=v1"}, "'conllu=v1'"),
        ({"parse": ""}, "'parse'"),
        ({"model": "../en"}, "'../en' isn't served"),
        ({"data": None}, "'data' is missing"),
        ({"data": conllu("1 a") + "1\tb\n"}, "data, line 3: expected 10 columns"),
        ({"data": "ok\ncafé".encode("latin-1")}, "data, line 2: the bytes aren't UTF-8"),
    ],
)
def test_a_bad_request_names_its_cause(process, fields, named):
    assert named in process(**{"data": ""} | fields, status=400)


def test_a_bad_body_is_refused(server):
    url, multipart = f"{server.url}/process", {"Content-Type": "multipart/form-data; boundary=b"}
    cut = b'--b\r\nContent-Disposition: form-data; name="data"\r\n\r\nDogs'
    assert "cut short" in requests.post(url, cut, headers=multipart).text
    assert "as a form" in requests.post(url, json={"data": "Dogs"}).text


def test_a_model_goes_by_its_name_or_its_languages(english, tmp_path):
    folder = tmp_path / "model-best"
    english.to_disk(folder)
    everything = Catalogue()
    for name, found in {
        "": "en", "en-trf": "en-trf", "English": "en", "ger": "de", "nb": "no", "cym": "cy",
        "french-gsd-ud-2.15-241121": "fr", "de_hdt": "de",
    }.items():  # fmt: skip
        assert everything.find(name).name == found
    some = Catalogue(["de-trf", str(folder), "blank:hu"])
    assert list(some.served) == ["de-trf", "model-best", "blank:hu"]
    assert [some.find(name).name for name in ("german", "eng", "hungarian")] == [*some.served]
    assert some.find("hun").steps == ["tokenizer"] and some.find("en").steps == [*ALL]
    for name in (str(folder), "en-trf", "fr", "blank:en", "en_core_web_sm"):
        with pytest.raises(InputError, match="isn't served"):
            some.find(name)


def test_a_fused_form_has_its_words_on_every_route(server, process):
    text = "Er geht zum Arzt"
    result = process(text, model="de", **ALL | {"tokenizer": "ranges"})
    assert "3-4\tzum" + "\t_" * 7 + "\tTokenRange=8:11" in result
    words = [row[:8] for row in rows(result)]
    assert [row[7] for row in words] == ["nsubj", "root", "case", "det", "obl"]
    assert [row[:8] for row in rows(process(result, model="de", parser=""))] == words
    shown = requests.post(f"{server.url}/page/analyse", json={"model": "de", "text": text}).json()
    again = requests.post(f"{server.url}/page/correct", json={"model": "de", "conllu": shown})
    assert [row[:8] for row in rows(again.json())] == words
    answer = requests.post(f"{server.url}/parse", json={"model": "de", "text": text}).json()
    (entry,) = answer["underscore_token"]["words"]
    assert entry["start"] == 8 and [word["form"] for word in entry["value"]] == ["zu", "dem"]
