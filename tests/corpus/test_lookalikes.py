"""Files that look like another kind."""

import csv
import io

import pytest
from helpers import rows, stackparse

from spacy_stackparse.corpus import read_docs, write_docs
from spacy_stackparse.errors import InputWarning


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


@pytest.mark.parametrize(
    ("content", "expected", "notice"),
    [
        ('k\ttext\np\t"One\nn\tTwo\n\nn\t15"\np\tEnd\n', ['"One', "Two", '15"', "End"], "2 to 5"),
        ('text\tk\n"One\tp\n15"\tn\n', ['"One', '15"'], "2 to 3: .* whole rows"),
        ('text\n"One\n15"\n', ["One\n15"], "2 to 3: .* lines:FILE"),
    ],
)
def test_quotation_marks_with_two_readings_get_a_notice(content, expected, notice, file):
    with pytest.warns(InputWarning, match=f"a.tsv, lines {notice}"):
        assert [doc.text for doc in read_docs(file("a.tsv", content), lang="en")] == expected


@pytest.mark.parametrize(
    "content",
    [
        "sentence\tlabel\nThe food was great\t1\nBad service here\t0\n",
        "sentence\tlabel\n很好吃\t1\n太慢\t0\n",
        "Satz\tNote\nGutes Essen\t1\nNaja\t3\nZu teuer\t4\n",
        "review\tstars\nGood\t5\nBad\t1\n",
        "Good food\tpos\nSlow service\tneg\n",
        "a1\tpos\tGood food\na2\tneg\tSlow service\n",
        "The food was great\tpos\n\nThe service was not\tneg\n",
    ],
)
def test_short_texts_are_not_tagged_words(content, file):
    message = stackparse("convert", file("a.tsv", content), "conllu:-", fails=True)
    names = ", ".join(content.split("\n")[0].split("\t"))
    assert f"a.tsv, line 1: the columns ({names})" in message and "--text-column" in message


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Hà Nội\tNp\nphát triển\tV\n\nViệt Nam\tNp\n", ["Hà Nội", "phát triển", "Việt Nam"]),
        ("Das\tPDS\tNom Sg\n\nHaus\tNN\tNom Sg\n", ["Das", "Haus"]),
        ("es\tCase=Nom|Gender=Neut|Number=Sing|Person=3\n", ["es"]),
        ("token\tlabel\nKim\tB-PER\n", ["Kim"]),
    ],
)
def test_tagged_words_are_not_short_texts(content, words, file):
    output = stackparse("convert", file("a.tsv", content), "conllu:-")
    assert [row[1] for row in rows(output)] == words


@pytest.mark.parametrize(
    "content",
    [
        '"text"\n"1"\t"Good food"\n"2"\t"Slow"\n',
        '"text"\n"a","Good food"\n',
        '"text"\n"1" "Good food"\n',
        "text\n1\tGood food\n",
        "text\tstars\n1\tGood food\t5\n",
    ],
)
def test_row_names_are_no_part_of_a_text(content, file):
    message = stackparse("convert", file("a.tsv", content), "conllu:-", "--lang", "en", fails=True)
    assert "a.tsv, line 2: found" in message and "row names" in message


def test_only_formulas_get_an_apostrophe_and_one_notice(file, tmp_path, recwarn):
    def written(words):
        write_docs(read_docs(file("a.pos", "/X ".join([*words, ""]))), tmp_path / "a.csv")
        return [row["form"] for row in csv.DictReader(io.StringIO(output.read_text()))]

    output, plain = tmp_path / "a.csv", ["-LRB-", "--", "-1e-5", "+2.5E3", "-1,000", "-5%"]
    assert written(plain) == plain and not recwarn
    with pytest.warns(InputWarning, match="conllu, jsonl and spacy keep") as notices:
        assert written(["-A1", "--A1", "-1e-5+A1"]) == ["'-A1", "'--A1", "'-1e-5+A1"]
    assert len(notices) == 1


def test_anothers_partial_folder_stays_and_a_folder_is_no_output(file, tmp_path):
    mine, source = file(".partial-results/notes.txt", "mine"), file("a.tsv", "dog\tNN\n")
    stackparse("convert", source, tmp_path / "a.conllu")
    assert mine.exists()
    assert "names a folder" in stackparse("parse", source, "-o", f"{tmp_path}/new/", fails=True)
