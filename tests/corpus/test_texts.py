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


def has_one_reading(text):
    """With a tab after a line break, a quoted text can also be read as two rows."""
    return text.strip() and "\t" not in text.partition("\n")[2]


@given(
    st.lists(st.text('a ,;\t"\n=', min_size=1).filter(has_one_reading), min_size=1),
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
        ("<r><name>Kim</name><date>2024</date><c1>Bad</c1></r>", ["Kim", "2024", "Bad"]),
        ("<r>\n <name>Kim</name>\n <date>2024</date>\n <c1>Bad</c1>\n</r>", ["Kim", "2024", "Bad"]),
        ("<r>Bad food<stars>one</stars>Kim</r>", ["Bad food one Kim"]),
        ("<p><name>Kim</name>\n<date>today</date> ate</p>", ["Kim today ate"]),
        ("<p><name>Kim</name>s H<sub>2</sub>O (<ref>x</ref>)</p>", ["Kims H2O (x)"]),
        ("<p>我在<name>北京</name>住</p>", ["我在北京住"]),
        ("<u><w>It</w><w>is</w><pc>.</pc></u>", ["It is."]),
        ("<p>a <choice><sic>teh</sic><corr>the</corr></choice> b</p>", ["a the b"]),
        ("<p><choice><expan>Doctor</expan><abbr>Dr</abbr></choice> <sic>Ho</sic>", ["Doctor Ho"]),
        ("<p>" + "<app><lem>a</lem><rdg>b</rdg></app> " * 2 + "c<del>o</del>at", ["a a cat"]),
        ('<p>hy<lb break="no"/>phen hy\n <pb break="no"/>phen a<pb/>b', ["hyphen hyphen a b"]),
        ("<p>It ends<note><p>A note.</p></note> so.</p><p>B</p>", ["It ends so.", "A note.", "B"]),
        ("<p><s>A<note>x</note> b</s><s>C</s></p>", ["A b", "C", "x"]),
        ("<note><to>Kim</to><note>Hi</note></note>", ["Kim", "Hi"]),
        ("<html><style>p{}</style><p>A</p><script>if (a<b) f()</script></html>", ["A"]),
        ("<r><style>Ale</style><choice>A</choice><choice>B</choice></r>", ["Ale", "A", "B"]),
        ("<r><a>Kim</a><b>2024</b><c>Bad</c> <i>x</i><sup>2</sup></r>", ["Kim 2024 Bad x2"]),
        ("<p>lo<choice><orig>u</orig><reg>v</reg></choice>e <sic>a</sic><corr>b", ["love a b"]),
        ("<t:p>e<t:choice><t:sic>m</t:sic><t:corr>n</t:corr></t:choice><t:hi>d</t:hi>", ["end"]),
        ("<app><abbr>FB</abbr><title>Facebook</title></app>", ["FB", "Facebook"]),
        ("<seg>a</seg>\n<seg>b</seg><u>c</u><u>d</u>", ["a", "b", "c", "d"]),
    ],
)
def test_where_markup_parts_texts(content, expected, file):
    assert [text for text, *_ in texts(file("a.xml", content))] == expected


def test_a_note_leaves_the_markup_well_formed(file):
    text = "<p>It <choice><sic>x</sic><corr>is</corr></choice><note>A note.</note> so.</p>"
    root = ElementTree.fromstring(convert(file("a.xml", text), "vrt", "--columns", "xpos"))
    assert "".join(root.find("note").itertext()).split()[::2] == ["A", "note", "."]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<style>p{}</style><nav><a>One</a><a>Two</a></nav><p>Hi.<script>f('<p>')</script>",
         ["One", "Two", "Hi."]),
        ("<title>T</title><ul><li>a<li>b</ul><table><tr><td>c<td>d</table>e", list("Tabcde")),
        ("<p><b>Caf</b>&eacute;\n\n  <a>dog</a>s&nbsp;hy&shy;ph<wbr>en<br>1 < 2",
         ["Café dogs hyphen\n1 < 2"]),
        ("<span>Kim</span><span>2024</span><span>Ba</span><span>d</span>", ["Kim 2024 Bad"]),
        ("<p>see<a>one</a><a>two</a> end<sup><a>1</a></sup>", ["see one two end 1"]),
        ("<p hidden>x<p>a<!-- x --><i style='display: none'>x</i><noscript>x</noscript>", ["a"]),
        ("<ruby>漢<rt>かん</rt></ruby>字<pre>a\n b</pre>", ["漢字", "a\nb"]),
        ('<meta charset="latin-1"><p>é</p></html>after', ["é", "after"]),
        ("<body style='display:none'><p hidden=until-found>a</body>", ["a"]),
        ("<p>save<svg><title>x</title></svg>share <embed hidden> it", ["save share it"]),
        ("<div>" * 3000 + "deep", ["deep"]),
        ("", []),
    ],
    ids=range(12),
)  # fmt: skip
def test_a_page_gives_what_a_browser_shows(content, expected, file):
    assert [text for text, *_ in texts(file("a.html", content))] == expected


@pytest.mark.parametrize("empty", ["null", "NaN", '""'])
def test_a_missing_text_is_an_empty_one(empty, file):
    assert texts(file("a.jsonl", f'{{"id": 1, "text": {empty}}}')) == [("", 1, {})]


@pytest.mark.parametrize("name", [10**30, -(2**63) - 1, [10**30], 0])
def test_any_id_survives_a_saved_doc(name, file, tmp_path):
    path = file("a.jsonl", json.dumps({"id": name, "text": "a"}))
    write_docs(read_docs(path, lang="en"), tmp_path / "a.spacy")
    assert json.loads(convert(tmp_path / "a.spacy", "jsonl"))["id"] == name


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
        ("a.tsv", "1\tDogs bark.\n2\tCats sleep.\n", "line 1: the columns .* may hold texts"),
        ("a.json", '[{"text": "a"},\n{"body": "b"}]', "line 2: .* It has: body"),
        ("a.json", '[{"text": "a"},\n{"text": "b"}', "line 2: not JSON"),
        ("a.xml", "a\n<!-- b\nc", "line 2: '<!--' is never closed"),
        ("a.xml", "<p>a\n<script>b", "line 2: this <script> is never closed"),
        ("a.html", "<p>\n" + "<b>" * 10_000, "line 2: over 10,000 elements"),
        ("a.pdf", "%PDF", "a .pdf file isn't plain text"),
        ("a.XLSX", "PK", "a .xlsx file .* Save it as .csv"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input(name, content, message, file):
    with pytest.raises(InputError, match=f"{name}(, |: ){message}"):
        texts(file(name, content))
