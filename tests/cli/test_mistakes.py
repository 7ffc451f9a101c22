"""Options and files that could be misread without a word."""

import json

import pytest
from helpers import conllu, rows, stackparse, toy_tag_corpus, toy_treebank

WRONGLY_TAGGED = "<s>\nThe\tXX\ndog\tXX\n</s>\n"


def scores(*arguments):
    return json.loads(stackparse("evaluate", *arguments, "--json"))


@pytest.mark.parametrize(("header", "names"), [("word pos", "pos"), ("word", "column2")])
def test_a_header_names_the_appended_columns(header, names, toy_model, file):
    path = file("a.vrt", f"<!-- #vrt positional-attributes: {header} -->\n" + WRONGLY_TAGGED)
    tagged = stackparse("parse", path, "-m", toy_model, "--to", "vrt", "--columns", "xpos")
    assert tagged.startswith(f"<!-- #vrt positional-attributes: word {names} xpos -->\n")
    assert stackparse("convert", file("b.vrt", tagged), "-", "--to", "slash") == "The/DT dog/NN\n"


def test_gold_is_not_scored_against_its_own_copy(toy_model, file, tmp_path):
    gold, output = file("a.vrt", WRONGLY_TAGGED), tmp_path / "b.vrt"
    stackparse("parse", gold, "-m", toy_model, "-o", output)
    assert "--system-column 3" in stackparse("evaluate", gold, "--system", output, fails=True)
    assert scores(gold, "--system", output, "--system-column", 3)["xpos"] == 0
    assert scores(gold, "--system", gold)["xpos"] == 100


def test_the_named_tagset_is_the_one_scored(file):
    gold = file("a.conllu", conllu("1 dog _ NOUN NN _ 0 root"))
    system = file("b.conllu", conllu("1 dog _ VERB NN _ 0 root"))
    assert scores(gold, "--system", system, "--tagset", "UPOS")["tagging"]["accuracy"] == 0
    message = stackparse("evaluate", gold, "--system", system, "--tagset", "nope", fails=True)
    assert "no tags of 'nope'" in message


def test_parsing_again_drops_the_old_confidences(toy_model, file):
    old = file("a.conllu", conllu("1 dog _ _ _ _ 0 root _ Mine=1|HeadConf=0.5|Check=head"))
    assert rows(stackparse("parse", old, "-m", toy_model))[0][9] == "Mine=1|Tag[letters]=n"


def test_a_txt_file_gets_the_analysis(toy_model, tmp_path):
    stackparse("parse", "-m", toy_model, "-o", tmp_path / "out.txt", input="The dog")
    assert [row[3] for row in rows((tmp_path / "out.txt").read_text())] == ["DET", "NOUN"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("parse a.conllu -m numpy", "Can't load the model"),
        ("parse a.conllu -m MODEL --to columns --confidence", "no place for --confidence"),
        ("convert half.jsonl out.vrt --lang en", "half.jsonl, line 1: a \\u escape"),
        ("init-config out.cfg --tagset upos=a.pos", "aren't UPOS"),
        ("init-config out.cfg --tagset feats=a.pos", "can't name a tagset"),
        ("init-config out.cfg --tagset mine=a$b.pos", "path with $"),
        ("init-config out.cfg --tagset mine=text:a.pos", "raw text. If it is tagged"),
        ("init-config out.cfg --tag-ratio nan", "a number above 0"),
        ("init-config out.cfg --encoding bogus", "Unknown encoding"),
    ],
)
def test_a_message_and_no_output(command, message, toy_model, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file("a.conllu", toy_treebank(1))
    file("a.pos", toy_tag_corpus(3))
    file("half.jsonl", '{"text": "a", "id": "\\ud800"}')
    arguments = [toy_model if word == "MODEL" else word for word in command.split()]
    assert message in stackparse(*arguments, fails=True)
    assert not list(tmp_path.glob("out*"))
