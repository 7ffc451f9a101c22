import json

import pytest
from helpers import assert_valid_ud, conllu, rows, stackparse

from spacy_stackparse.corpus import read_docs

TEXT = "The cafe\u0301 closed. We were\nsad.\n\n\nDogs bark.\n"


def test_text_becomes_valid_conllu(file, tmp_path):
    output = stackparse("parse", input=TEXT)
    assert_valid_ud(output, tmp_path)
    assert output.startswith("# newpar\n# sent_id = 1\n# text = The café closed.\n")
    assert "# text = We were sad.\n" in output and output.count("# newpar") == 2
    assert rows(output)[2][1:8] == [
        "closed", "close", "VERB", "VBD", "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin",
        "0", "root",
    ]  # fmt: skip
    saved = file("notes", "\ufeff" + TEXT.replace("\n", "\r\n").rstrip())
    assert stackparse("parse", saved, "--n-process", 2) == output
    assert_valid_ud(stackparse("parse", saved, saved), tmp_path)
    assert stackparse("parse", input="\n \n") == ""


def test_a_corpus_keeps_its_words_sentences_and_comments(file, tmp_path):
    given = conllu("""
        # note
        1 New~York _ X XX _ 0 root 0:root Mine=1
        2-3 isn't
        2 is
        3 n't
        4 small.
        5 Really
    """).replace("~", " ")
    output = stackparse("parse", file("a.conllu", given))
    assert_valid_ud(output, tmp_path)
    assert output.startswith("# note\n") and "2-3\tisn't" in output and output.count("# text") == 1
    assert [row[1] for row in rows(output)] == [row[1] for row in rows(given)]
    assert rows(output)[1][3] == "AUX" and rows(output)[0][9].startswith("Mine=1")
    stackparse("convert", tmp_path / "a.conllu", tmp_path / "a.spacy")
    assert stackparse("parse", tmp_path / "a.spacy") == output


def test_a_sentence_over_the_limit_is_still_one_tree_in_the_file(file, tmp_path):
    assert_valid_ud(stackparse("parse", file("a.tsv", "Ann\tX\n" * 300)), tmp_path)


def test_a_vertical_file_only_gains_columns(file):
    lines = [
        '<text a="b">',
        "<s>",
        "Dogs\tx\ty",
        "<hi>",
        "&amp;\tx\ty",
        "</hi>",
        "",
        "</s>",
        "</text>",
    ]
    output = stackparse(
        "parse", file("a.vrt", "\n".join(lines)), "--to", "vertical", "--columns", "upos"
    )
    lines[2] += "\tNOUN"
    lines[4] += "\tCCONJ"
    assert output.splitlines() == lines


def test_without_s_lines_sentences_are_predicted(file):
    path = file("a.vrt", "<p>\nDogs\nbark\n.\nCats\nsleep\n.\n</p>\n")
    assert stackparse("parse", path, "--to", "vrt", "--columns", "head").split("\n") == [
        "<p>", "<s>", "Dogs\t2", "bark\t0", ".\t2", "</s>",
        "<s>", "Cats\t2", "sleep\t0", ".\t2", "</s>", "</p>", "",
    ]  # fmt: skip


def test_json_lines_keep_their_ids_and_spacy_files_their_trees(file, tmp_path):
    path = file("a.jsonl", '{"id": 7, "text": "Dogs bark."}\n')
    record = json.loads(stackparse("parse", path, "--to", "jsonl"))
    assert (record["id"], record["tokens"][0]["dep"]) == (7, "nsubj")
    assert "# newdoc id = 7\n" in stackparse("parse", path)
    stackparse("parse", path, "-o", tmp_path / "out.spacy")
    assert [token.head.i for doc in read_docs(tmp_path / "out.spacy") for token in doc] == [1, 1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.txt"], "No such file or folder: absent.txt"),
        (["--model", "nope"], "Unknown model 'nope'"),
        (["--model", "."], "Can't load the model"),
        (["--columns", "colour"], "Unknown column 'colour'"),
        (["--encoding", "klingon"], "Unknown encoding"),
        (["-o", "."], "it is a folder"),
    ],
)
def test_mistakes_give_one_line(arguments, message):
    error = stackparse("parse", *arguments, input="Hi", fails=True)
    assert message in error and error.count("\n") == 1


def test_trees_are_drawn_in_the_terminal_and_in_a_file(tmp_path):
    assert stackparse("parse", "--to", "tree", input="Dogs bark.").split("\n")[:4] == [
        "Dogs bark.",
        "╭► Dogs  NOUN   nsubj",
        "├─ bark  VERB   root",
        "╰► .     PUNCT  punct",
    ]
    text = "Dogs bark. Use <script> & more."
    stackparse("parse", "-o", tmp_path / "a.html", input=text)
    page = (tmp_path / "a.html").read_text("utf-8")
    assert page == stackparse("parse", "--to", "html", input=text)
    assert page.count("<svg") == 2 and "  head " in page and "<script" not in page


def test_a_misspelt_option_is_not_taken_for_a_file():
    assert "No such option" in stackparse("parse", "--modle", "fr", input="Hi", fails=True)


@pytest.mark.parametrize("words", [["I saw her duck."], ["I", "saw", "her", "duck."]])
def test_a_text_in_place_of_a_file_gets_a_hint(words):
    assert "echo 'I saw her duck.' | stackparse parse" in stackparse("parse", *words, fails=True)
    assert "pipe it in" in stackparse("parse", "Note: a long one. " * 500, fails=True)
    for name in ("my notes.txt", "texts/all", "lines:notes"):
        assert "pipe it in" not in stackparse("parse", name, fails=True)
