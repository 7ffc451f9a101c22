"""Texts in tables, records, lines and markup."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from helpers import assert_valid_ud, rows, stackparse
from hypothesis import given
from hypothesis import strategies as st
from spacy.vocab import Vocab

from spacy_stackparse import InputError
from spacy_stackparse.corpus import read_docs, write_docs
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.errors import InputWarning

FIRST, SECOND = 'Well, he said "no"; we left.', "Two\nlines"
EXPECTED = [(FIRST, "7", {"stars": "5"}), (SECOND, "8", {"stars": ""})]


def texts(corpus, **options):
    items = Corpus(corpus, None, Options(**options), "text").items(Vocab())
    return [(item.text, item.id, item.meta) for *_, found in items for item in found]


def table(cells, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(cells)
    return text.getvalue()


def convert(path, to, *options):
    return stackparse("convert", path, f"{to}:-", "--lang", "en", *options)


@pytest.mark.parametrize("suffix", ["csv", "tsv"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_tables_as_spreadsheets_save_them(suffix, delimiter, quoting, file):
    cells = [["ID", "Text ", "stars"], [7, FIRST, 5], ["", "", ""], [8, SECOND, ""]]
    content = "\ufeff" + table(cells, delimiter=delimiter, quoting=quoting).rstrip("\r\n")
    assert texts(file(f"a.{suffix}", content)) == EXPECTED


@given(
    st.lists(st.text('a ,;\t"\n=', min_size=1).filter(str.strip), min_size=1),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_a_table(tmp_path_factory, content, delimiter):
    path = tmp_path_factory.mktemp("property") / "a.csv"
    cells = [["n", "text"], *enumerate(content)]
    path.write_text(table(cells, delimiter=delimiter), newline="")
    assert [text for text, *_ in texts(path)] == [text.strip() for text in content]


def test_titles_an_index_and_another_column(file):
    path = file("a.csv", "Reviews, 2024;;\n\n;Body;text\n0;Fine.;x\n")
    with pytest.warns(InputWarning, match="above the header in line 3"):
        assert texts(path, text_column="body") == [("Fine.", None, {"column1": "0", "text": "x"})]


def test_tables_without_quoting(file):
    assert texts(file("a.csv", "text\nYes, no\n")) == [("Yes, no", None, {})]
    path = file("a.tsv", 'id\ttext\n1\t"Open\n2\t"Hi," I said.\n')
    assert [text for text, *_ in texts(path)] == ['"Open', '"Hi," I said.']
    assert len(texts(file("b.csv", "id,text\n1," + "a" * 200_000))[0][0]) == 200_000


def test_a_table_on_standard_input():
    output = stackparse("parse", "-m", "blank:en", "--from", "tsv", input="id\ttext\n1\tHi you\n")
    assert [row[1] for row in rows(output)] == ["Hi", "you"] and "# newdoc id = 1\n" in output


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '[\n {"id": 1, "text": "a", "tokens": ["a"]},\n {"Text": "b"}\n]'),
        ("a.json", '{"id": 1, "text": "a", "tokens": ["a"]}\n{"text": "b"}\n'),
        ("a.ndjson", '{"id": 1, "text": "a", "tokens": ["a"]}\n{"text": "b"}'),
    ],
)
def test_records(name, content, file):
    assert texts(file(name, content)) == [("a", 1, {"tokens": ["a"]}), ("b", None, {})]


def test_other_keys_travel_and_ours_win(file, tmp_path):
    record = {"id": 1, "text": "Hi", "tokens": 1, "user": {"n": 10**30}, "form": "a\nb"}
    path = file("a.jsonl", json.dumps(record))
    with pytest.warns(InputWarning, match='"tokens" is replaced'):
        write_docs(read_docs(path, lang="en"), tmp_path / "b.json")
    stackparse("parse", tmp_path / "b.json", "-m", "blank:en", "-o", tmp_path / "c.spacy")
    back = json.loads(convert(tmp_path / "c.spacy", "jsonl"))
    assert back["tokens"][0]["end"] == 2 and record | {"tokens": back["tokens"]} == {
        key: back[key] for key in record
    }
    assert "# newdoc id = 1\n# meta::tokens = 1\n" in convert(path, "conllu")
    assert '<text id="1" tokens="1"' in convert(path, "vrt")


def test_a_row_a_word_keeps_text_as_text(file):
    records = [{"text": "=SUM(A1) - -5 @me _", "id": "+x"}, {"text": "b", "late": "a\nb"}]
    output = convert(file("a.json", json.dumps(records)), "csv")
    found = list(csv.DictReader(io.StringIO(output)))
    assert [row["form"] for row in found if row["form"] != ")"][-5:] == [
        "-",
        "-5",
        "'@me",
        "_",
        "b",
    ]
    assert [(row["id"], row["late"], row["paragraph"]) for row in (found[0], found[-1])] == [
        ("'+x", "", "1"), ("", "a\nb", "2"),
    ]  # fmt: skip
    assert "'=SUM(A1)" in convert(file("b.pos", "=SUM(A1)/X"), "csv")


def test_a_text_on_each_line_has_no_limit_on_the_file(file):
    path = file("a.txt", ("word " * 200 + "\n") * 2000)
    assert len(texts(f"lines:{path}")) == 2000
    with pytest.raises(InputError, match="lines:FILE"):
        texts(path)


XML = """<?xml version="1.0" encoding="UTF-8"?>
<corpus><doc id="1"
  genre="a &amp; b"><headline>Big news</headline>
<p><b>Tom</b> &amp; Ann&#39;s caf&eacute; is
   <i>sh</i>ut. It <![CDATA[<3]]> <!-- a > b -->us<br/>all</p>
<s n="2">One. Still one.</s>
</doc></corpus>
"""


def test_markup_stays_as_structure_lines(file, tmp_path):
    path = file("a.xml", XML)
    output = convert(path, "vrt", "--columns", "xpos")
    assert "|".join(line.split("\t")[0] for line in output.splitlines()[2:]) == (
        '<corpus>|<doc id="1" genre="a &amp; b">|<headline>|<s>|Big|news|</s>|</headline>|<p>|'
        "<s>|<b>|Tom|</b>|&amp;|Ann|'s|café|is|<i>|shut|</i>|.|</s>|"
        "<s>|It|&lt;3|<!-- a > b -->|us|<br/>|all|</s>|</p>|"
        '<s n="2">|One|.|Still|one|.|</s>|</doc>|</corpus>'
    )
    assert len(list(ElementTree.fromstring(output.encode()).iter("s"))) == 4
    assert {(name, meta["genre"]) for _, name, meta in texts(path)} == {("1", "a & b")}
    parsed = stackparse("parse", path)
    assert_valid_ud(parsed, tmp_path)
    assert parsed.count("# newdoc id = 1") == 1 and "# text = One. Still one.\n" in parsed


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<r><q>Why</q><ans>So</ans></r><r>Next</r>", ["Why", "So", "Next"]),
        ("<p><brand>X</brand> and <brand>Y</brand>\nwin</p>", ["X and Y win"]),
        ("Before\n<part>\nIn\n<pb/>\nit\n</part>\n\nAfter", ["Before", "In it", "After"]),
        ("<doc>AT&T: 1 < 2 <me@x.org> &own;\n\nb", ["AT&T: 1 < 2 <me@x.org> &own;", "b"]),
        ('<!DOCTYPE d [\n<!ENTITY e SYSTEM "f">\n]>\n<d a="1>2">&e;</d>', ["&e;"]),
    ],
)
def test_where_markup_parts_texts(content, expected, file):
    assert [text for text, *_ in texts(file("a.xml", content))] == expected


def test_a_folder_gives_new_suffixes_only_when_they_are_named(file, tmp_path):
    file("in/stats.xml", "<n>Seven</n>")
    file("in/a.csv", "text\nHi\n")
    with pytest.raises(InputError, match="write csv:"):
        texts(tmp_path / "in")
    file("in/b.txt", "One\nTwo")
    found = [texts(f"{name}{tmp_path / 'in'}") for name in ("", "csv:", "xml:", "lines:")]
    assert [[text for text, *_ in each] for each in found] == [
        ["One\nTwo"], ["Hi"], ["Seven"], ["One", "Two"],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,body\n1,Hi\n", "line 1: .* no column 'text'.* --text-column"),
        ("a.csv", "id,text\n1,Hi\n2,Yes, no\n", "line 3: found 3 cells"),
        ("a.csv", 'id,text\n1,"Hi\n2,Ho\n', "line 2: a quoted cell is not closed"),
        ("a.csv", "text,text\na,b\n", "line 1: two columns"),
        ("a.tsv", "1\tDogs bark.\n2\tCats sleep.\n", "line 1: a cell holds a text"),
        ("a.json", '[{"text": "a"},\n{"body": "b"}]', "line 2: .* It has: body"),
        ("a.json", '[{"text": "a"},\n{"text": "b"}', "line 2: not JSON"),
        ("a.xml", "a\n<!-- b\nc", "line 2: '<!--' is never closed"),
        ("a.pdf", "%PDF", "a .pdf file isn't plain text"),
        ("a.XLSX", "PK", "a .xlsx file .* Save it as .csv"),
    ],
)
def test_bad_input(name, content, message, file):
    with pytest.raises(InputError, match=f"{name}(, |: ){message}"):
        texts(file(name, content))
