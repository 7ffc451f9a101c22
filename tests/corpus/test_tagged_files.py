"""Tagged files as people save them, and what they become in other formats."""

import re

import pytest
from helpers import assert_valid_ud, conllu, rows, stackparse

from spacy_stackparse.corpus import read_docs, write_docs

WORDS = 'He/PRP "/Q ,/, "a"/X\n'
ROWS = 'He\tPRP\n""""\tQ\n","\t","\n"""a"""\tX\n'


@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        'He\tPRP\n"\tQ\n,\t,\n"a"\tX\n',
        "Token\tPOS\n" + ROWS,
        "My corpus\t\n\t\nword\ttag\n" + ROWS,
        "A word and its tag\n" + ROWS,
        '"He"\t"PRP"\n""""\t"Q"\n","\t","\n"""a"""\t"X"\n',
        "text\ttag\n" + ROWS,
        "\tword\tlemma\ttag\n" + re.sub(r"(.*)\t(.*)", r"1\t\1\t_\t\2", ROWS),
    ],
)
def test_titles_headers_and_quotes_are_not_words(content, file):
    assert stackparse("convert", file("a.tsv", content), "slash:-") == WORDS


@pytest.mark.parametrize("word", ["Text", "word"])
def test_a_first_word_is_not_a_header(word, file):
    path = file("a.tsv", f"{word}\tNN\nist\tVAFIN\n")
    assert stackparse("convert", path, "slash:-") == f"{word}/NN ist/VAFIN\n"


def test_any_vertical_file_gives_valid_conllu(file, tmp_path):
    sentences = ['<s id="2">\ncafe\u0301\n</s>', "<s>\na&#10;b\n&#10;\nc\n<g/>\n</s>"]
    sentences += ['<s id="2">\nd\n</s>\n<g/>', '<s id="x">\n</s>\n<s id="a b/c/d">\ne\n</s>']
    path = file("a.vrt", "".join(f"<p>\n{sentence}\n</p>\n" for sentence in sentences))
    output = stackparse("parse", path, path)
    assert_valid_ud(output, tmp_path)
    assert [row[1] for row in rows(output)][:3] == ["café", "a b", "&#10;"]


def test_vertical_output_has_no_control_characters(file):
    path = file("a.jsonl", '{"id": "x\\u0001", "text": "a\\u0001b"}')
    output = stackparse("convert", path, "vrt:-", "--lang", "en")
    assert "\x01" not in output and "a\ufffdb\t" in output


@pytest.mark.parametrize("label", ["Pred", "ROOT", "root"])
@pytest.mark.parametrize("through", ["b.jsonl", "b.spacy", "b.conll09"])
def test_root_labels_survive(label, through, file, tmp_path):
    path = file("a.conllx", conllu(f"1 Es _ _ _ _ 2 Sb\n2 taut _ _ _ _ 0 {label}"))
    (doc,) = read_docs(path)
    assert doc[1].dep_ == "ROOT"
    write_docs([doc], tmp_path / through)
    assert [row[7] for row in rows(stackparse("convert", tmp_path / through, "conllx:-"))] == [
        "Sb", label,
    ]  # fmt: skip
