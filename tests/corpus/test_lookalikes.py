"""Files that look like another kind."""

import pytest
from helpers import stackparse

from spacy_stackparse.corpus.word_table import _as_text


def test_a_row_that_has_the_word_text_is_no_header(file):
    table = file("a.csv", ",body,type\n0,Hello there.,text\n1,A photo.,image\n")
    assert "no column 'text'" in stackparse("parse", table, fails=True)


def test_tags_whose_first_lemma_is_text(file):
    tagged = file("a.tsv", "Texts\tNNS\ttext\nare\tVBP\tbe\nfun\tJJ\tfun\n")
    assert stackparse("convert", tagged, "-", "--to", "slash") == "Texts/NNS are/VBP fun/JJ\n"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tsv", 'id\ttext\n1\t"Go on.\n2\tTwo.\n3\tIt is 5"\n', ['"Go on.', "Two.", 'It is 5"']),
        ("a.tsv", 'id\ttext\n1\t"One\nline."\n', ["One line."]),
        ("a.tsv", "id\tlabel\ttext\n1\tgood\tYes\n", ["Yes"]),
        ("a.xml", "<p>If a<b then stop. It is c>d.</p>", ["If a<b then stop. It is c>d."]),
    ],
)
def test_stray_quotation_marks_and_signs_are_text(name, content, expected, file):
    output = stackparse("parse", file(name, content), "--model", "blank:en", "--to", "lines")
    assert output.splitlines() == expected


def test_brackets_tags_and_dashes_are_no_formulas():
    assert [_as_text(cell) for cell in ("-LRB-", "--", "-A1", "--A1")] == [
        "-LRB-",
        "--",
        "'-A1",
        "'--A1",
    ]


def test_anothers_partial_folder_stays_and_a_folder_is_no_output(file, tmp_path):
    mine, source = file(".partial-results/notes.txt", "mine"), file("a.tsv", "dog\tNN\n")
    stackparse("convert", source, tmp_path / "a.conllu")
    assert mine.exists()
    assert "names a folder" in stackparse("parse", source, "-o", f"{tmp_path}/new/", fails=True)
