import json

import pytest
from helpers import asset, conllu, rows, stackparse, toy_treebank
from hypothesis import given
from hypothesis import strategies as st

from spacy_stackparse import InputError
from spacy_stackparse.corpus import read_docs
from spacy_stackparse.corpus.formats import FORMATS
from spacy_stackparse.corpus.multiwords import as_tokens
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import Sentence, Word
from spacy_stackparse.corpus.streams import Corpus, write

BAD_TOKEN = {"id": 0, "start": 0, "end": 1, "head": 5}
VERTICAL = """<?xml version="1.0"?>
<corpus>
<text id="t1" genre="chat &amp; forum">
<s>
Tom\tNE\tPROPN
<g/>
&amp;\tKON\tCCONJ
<3\tEMOASC\tSYM\textra
</s>
</text>
<text id="t2" genre='news'>
<p>
<s id="second">
ja\t_\tINTJ
</s>
</p>
</text>
</corpus>
"""


def tagged(corpus, **options):
    sentences = Corpus(corpus, options=Options(**options)).sentences()
    return [[(word.form, word.xpos) for word in sentence.words] for sentence in sentences]


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("a.conllx", [1, 2, 3, 4, 5, 6, 7]),
        ("a.conll09", [1, 2, 4, 5, 6, 7]),
        ("a.vrt", [1, 2, 3, 4, 5, 6, 7]),
        ("a.jsonl", [1, 2, 3, 4, 5, 6, 7, 9]),
        ("a.tsv", [1, 4]),
        ("a.pos", [1, 4]),
        ("a.underscore.gz", [1, 4]),
    ],
)
def test_each_format_keeps_its_columns_and_invents_none(name, kept, file, tmp_path):
    text = toy_treebank(12) + conllu("1 Partial _ _ NN\n2 tree _ _ _ _ 1 dep\n3 here")
    stackparse("convert", file("in.conllu", text), tmp_path / name)
    back = stackparse("convert", tmp_path / name, "conllu:-")
    expected = [[c if i in (0, *kept) else "_" for i, c in enumerate(row)] for row in rows(text)]
    assert rows(back) == expected


FORMS = st.text('a/_<>&;[]#é"', min_size=1, max_size=5)
TAGGED = st.lists(
    st.lists(st.tuples(FORMS, st.sampled_from(["N", "$,", "_"])), min_size=1), min_size=1
)


@pytest.mark.parametrize("format", ["vertical", "columns", "slash", "underscore", "conll2009"])
@given(TAGGED)
def test_awkward_words_survive(tmp_path_factory, format, content):
    path = tmp_path_factory.mktemp("property") / "file"
    sentences = [Sentence([Word(form, xpos=tag) for form, tag in words]) for words in content]
    write(sentences, path, FORMATS[format], Options())
    assert tagged(f"{format}:{path}") == content


def test_vertical_attributes_entities_and_tag_column(file):
    path = file("a.vrt", VERTICAL)
    assert tagged(path) == [[("Tom", "NE"), ("&", "KON"), ("<3", "EMOASC")], [("ja", "_")]]
    text = stackparse("convert", path, "conllu:-", "--tag-column", 3, "--tagset", "upos")
    assert (
        "# newdoc id = t1\n# meta::genre = chat & forum\n# sent_id = 1\n# text = Tom& <3\n" in text
    )
    assert "# meta::genre = news\n# newpar\n# sent_id = second\n" in text
    assert [row[3:5] for row in rows(text)][:2] == [["PROPN", "_"], ["CCONJ", "_"]]
    back = stackparse("convert", file("b.conllu", text), "vertical:-")
    assert '<text id="t1" genre="chat &amp; forum">' in back and back.endswith("</p>\n</text>\n")


def test_vertical_to_vertical_changes_nothing(file):
    assert stackparse("convert", file("a.vrt", VERTICAL), "vrt:-") == VERTICAL


def test_empirist_is_read_whole():
    path = asset("empirist.vrt")
    assert stackparse("convert", path, "vrt:-") == path.read_text(encoding="utf-8")
    assert len(tagged(path)) == path.read_text(encoding="utf-8").count("</s>")


def test_words_without_sentence_marks_are_split_at_punctuation(file):
    path = file("a.vrt", "<p>\nOne\n!\n)\nTwo\n</p>\n<p>\nThree\n</p>\n")
    assert [len(sentence) for sentence in tagged(path)] == [3, 1, 1]


def test_the_peoples_daily(file):
    line = "19980101-01-001-001/m  [中央/n  电台/n]nt  [/w  1/2/m  ]/w\n"
    assert tagged(file("a.pos", line)) == [
        [("中央", "n"), ("电台", "n"), ("[", "w"), ("1/2", "m"), ("]", "w")]
    ]


def test_conll2009_reads_gold_columns_beside_predicates(file):
    row = "1 他 他 p PN pp _ _ 0 9 ROOT pd Y 他.01 A0".replace(" ", "\t")
    (word,) = next(Corpus(file("a.conll09", row)).sentences()).words
    assert word == Word("他", "他", "_", "PN", "_", 0, "ROOT")


def test_conll2009_reads_tigers_numbering(file):
    first = "7_1 Es es _ PPER _ case=nom _ 2 _ SB _ _ _ _\n".replace(" ", "\t")
    second = "7_2 taut tauen _ VVFIN _ _ _ 0 _ -- _ _ _ _\n".replace(" ", "\t")
    assert tagged(file("a.conll09", first + second)) == [[("Es", "PPER"), ("taut", "VVFIN")]]
    with pytest.raises(InputError, match="blank line missing"):
        tagged(file("b.conll09", first + second + first.replace("7_", "8_")))


@pytest.mark.parametrize("start", ["", "<s>\n"])
def test_columns_with_structure_lines_point_to_the_vertical_format(file, start):
    with pytest.raises(InputError, match="vertical:FILE"):
        tagged(file("a.tt", start + "Es\tPPER\tes\n</s>\n"))


def test_columns_may_be_parted_by_spaces(file):
    assert tagged(file("a.tsv", "# X Y\nb  X Z\n"), tag_column=3) == [[("#", "Y"), ("b", "Z")]]


def test_words_may_look_like_other_separators(file):
    rows = [("1,000", "CD"), ('"', "''"), ("a;b", "X")]
    assert tagged(file("a.tsv", "".join(f"{word}\t{tag}\n" for word, tag in rows))) == [rows]


def test_spaces_around_a_cell_are_not_part_of_it(file):
    path = file("a.conllu", "1\tNew York \t_\t PROPN\t NNP \t_\t0 \troot\t_\t_\n")
    assert tagged(path) == [[("New York", "NNP")]]


def test_raw_text_needs_a_language(file):
    path = file("a.txt", "It isn't. Good\nenough.\n\nNext")
    assert "--lang" in stackparse("convert", path, "conllu:-", fails=True)
    text = stackparse("convert", path, "conllu:-", "--lang", "en")
    assert [row[1] for row in rows(text)] == ["It", "is", "n't", ".", "Good", "enough", ".", "Next"]
    assert text.count("# newpar") == 2 and {row[6] for row in rows(text)} == {"_"}


def test_a_folder_is_its_corpus_files(file, tmp_path):
    file("a/1.conllu", toy_treebank(2))
    file("a/deeper/2.tsv", "x\tX\n")
    file("a/LICENSE.txt", "Not a corpus.")
    assert len(tagged(tmp_path / "a")) == 3


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "a\tX\nb\tX\tY\n", "line 2: found 3 columns"),
        ("a.tsv", "a;X\nb;X\n\n,;Y\n", "line 1: the columns are separated by semicolons"),
        ("a.tsv", 'a,X\n",",Y\nb,X\n', "line 1: the columns are separated by commas"),
        ("a.vrt", '"a"\t"X"\n' * 3, "line 1: the cells are in quotation marks"),
        ("a.vrt", "<s>\na X\nb X\nc X\n</s>\n", "line 2: the columns are separated by spaces"),
        ("a.vrt", "<s>\na\tX\nb\n</s>\n", "line 3: found 1 columns"),
        ("a.vrt", "<s>\na\tX\n<s>\n", "line 3: <s> opens inside"),
        ("a.vrt", "<s>\na\tX\n", "line 1: this <s> is never closed"),
        ("a.pos", "a/X\nb/X c\n", "line 2: 'c' is not of the form"),
        ("a.conll09", conllu("1 a"), "line 1: expected 12 columns"),
        ("a.jsonl", '{"text": "a"}\n{"text": 1}\n', "line 2: expected an object"),
        ("a.jsonl", "{oops\n", "line 1: not JSON"),
        ("a.jsonl", json.dumps({"text": "a", "tokens": [BAD_TOKEN]}), "line 1: .* out of range"),
        ("a.txt", "a\n\n" + "word " * 200_001, "line 3: .* over 1,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input(name, content, message, file):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        list(read_docs(file(name, content), lang="en"))


def test_unknown_formats(file):
    assert "FORMAT:" in stackparse("convert", file("a.xyz", ""), "conllu:-", fails=True)
    for source in ("conlu:a", f"odd:{file('a', '')}"):
        assert "Unknown format" in stackparse("convert", source, "conllu:-", fails=True)


def test_merging_gives_one_token_with_one_head(file):
    text = conllu("""
        1-2 Im
        1 In in ADP APPR _ 3 case
        2 dem der DET ART Case=Dat 3 det
        3 Haus Haus NOUN NN _ 0 root
        4 . . PUNCT $. _ 3 punct
    """)
    (sentence,) = Corpus(file("a.conllu", text)).sentences()
    merged = as_tokens(sentence)[0]
    assert merged.words[0] == Word("Im", "in", "ADP", "APPRART", "Case=Dat", 2, "case")
    assert [word.head for word in merged.words] == [2, 0, 2] and not merged.multiwords
