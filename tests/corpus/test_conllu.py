import gzip

import conllu as library
import pytest
import spacy
from helpers import ROOT, conllu, rows, stackparse, toy_treebank
from hypothesis import given
from hypothesis import strategies as st
from smart_open.compression import get_supported_extensions
from spacy.morphology import Morphology
from spacy.tokens import DocBin

from spacy_stackparse import InputError
from spacy_stackparse.corpus import read_docs, write_docs
from spacy_stackparse.corpus.docs import SOURCE
from spacy_stackparse.migrations import FORMAT_VERSION

RICH = conllu("""
    # newdoc
    # a comment without an equals sign
    # text = Wir gehen zum Haus, don't!
    1 Wir wir PRON PPER Number=Plur|NumType=Card 2 nsubj 2:nsubj Gloss=we
    2 gehen gehen VERB _ _ 0 root 0:root
    2.1 gehen gehen VERB _ _ _ _ 2:conj
    3-4 zum
    3 zu zu ADP APPR _ 5 case
    4 dem der DET ART Case=Dat 5 det
    5 Haus Haus NOUN NN _ 2 obl _ SpaceAfter=No
    6 , , PUNCT $, _ 2 punct
    7-8 don't _ _ _ Typo=Yes _ _ _ SpaceAfter=No
    7 do do AUX _ _ 2 parataxis
    8 n't not PART _ _ 7 advmod
    9 ! ! PUNCT $. _ 2 punct
""")
PARTIAL = conllu("""
    1 Dogs _ NOUN _ _ _ nsubj
    2 bark _ _ VBP _ 0 _
    3 loudly _ _ _ _ 2 _

    1 Two _ _ _ _ 0 root
    2 roots _ _ _ _ 0 root

    1 Nothing
    2 here
""")


def round_trip(path, folder):
    write_docs(read_docs(path), folder / "docs.spacy")
    write_docs(read_docs(folder / "docs.spacy"), folder / "back.conllu")
    return (folder / "back.conllu").read_bytes()


@pytest.mark.parametrize("text", [RICH, PARTIAL, RICH + PARTIAL + RICH, ""])
def test_round_trip_is_byte_for_byte(text, file, tmp_path):
    assert round_trip(file("in.conllu", text), tmp_path) == text.encode()


REAL = sorted((ROOT / "assets").rglob("*.conllu"))


@pytest.mark.parametrize("path", REAL, ids=lambda path: path.name)
def test_round_trip_of_the_start_of_real_treebanks(path, file, tmp_path):
    whole = path.read_bytes()
    start = whole[: whole.index(b"\n\n", 500_000) + 2] if len(whole) > 600_000 else whole
    assert round_trip(file("in.conllu", start), tmp_path) == start


CELLS = st.text("ab #é_|=-/<", min_size=1, max_size=4).filter(lambda cell: cell == cell.strip())


@st.composite
def sentences(draw):
    size = draw(st.integers(1, 5))
    order = draw(st.permutations(range(1, size + 1)))
    heads = {w: draw(st.sampled_from(["_", 0, *order[:i]])) for i, w in enumerate(order)}
    lines = [f"#{text}" for text in draw(st.lists(CELLS, max_size=2))]
    start = draw(st.integers(1, 5))
    for number in range(1, size + 1):
        if number == start < size:
            lines.append(f"{start}-{start + 1}\t{draw(CELLS)}" + "\t_" * 8)
        upos = draw(st.sampled_from(["NOUN", "verb", "N", "_"]))
        feats = draw(st.sampled_from(["_", "B=x|A=y", "sg|nom", "A=y,x"]))
        relation = draw(st.sampled_from(["_", "root", "ROOT", "obj"]))
        misc = draw(st.sampled_from(["_", "SpaceAfter=No", "A|Tag[x]=y|B=c"]))
        cells = number, draw(CELLS), draw(CELLS), upos, draw(CELLS), feats, heads[number]
        lines.append("\t".join(map(str, (*cells, relation, draw(CELLS), misc))))
    return "\n".join(lines) + "\n\n"


@given(st.lists(sentences(), min_size=1, max_size=4))
def test_round_trip_of_anything_readable(tmp_path_factory, parts):
    folder = tmp_path_factory.mktemp("property")
    (folder / "in.conllu").write_bytes("".join(parts).encode())
    assert round_trip(folder / "in.conllu", folder).decode() == "".join(parts)


def test_agrees_with_the_conllu_library(file):
    text = toy_treebank(12) + RICH
    expected = [t for s in library.parse(text) for t in s if isinstance(t["id"], int)]
    words = [w for doc in read_docs(file("a.conllu", text)) for t in doc for w in t._.words]
    assert [(w.form, w.lemma, w.upos, Morphology.feats_to_dict(w.feats)) for w in words] == [
        (t["form"], t["lemma"], t["upos"], t["feats"] or {}) for t in expected
    ]


def test_multiword_tokens_keep_the_text_and_the_offsets(file):
    (doc,) = read_docs(file("a.conllu", RICH))
    assert doc.text == doc._.original_text == "Wir gehen zum Haus, don't!"
    assert [token.text for token in doc[2:]] == ["zum", "Haus", ",", "do", "n't", "!"]
    assert [word.form for word in doc[2]._.words] == ["zu", "dem"]


def test_what_is_missing_stays_missing(file):
    (doc,) = read_docs(file("a.conllu", PARTIAL))
    assert [t.has_head() for t in doc[:2]] == [False, True]
    assert [(t.pos_, t.tag_) for t in doc[:2]] == [("NOUN", ""), ("", "VBP")]
    assert [len(sentence) for sentence in doc.sents] == [3, 2, 2]


def test_changes_to_the_doc_show(file, tmp_path):
    nlp = spacy.blank("de")
    write_docs(read_docs(file("a.conllu", RICH)), tmp_path / "a.spacy")
    (doc,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(nlp.vocab)
    doc[0].set_morph("Case=Nom")
    doc[0].lemma_, doc[0].pos_, doc[0].tag_ = "ich", "X", "XY"
    doc[4].head, doc[4].dep_ = doc[3], "dep"
    write_docs([doc], tmp_path / "b.conllu")
    expected = RICH.replace("wir\tPRON\tPPER\tNumber=Plur|NumType=Card", "ich\tX\tXY\tCase=Nom")
    assert (tmp_path / "b.conllu").read_text() == expected.replace(
        "$,\t_\t2\tpunct", "$,\t_\t5\tdep"
    )


def test_a_retokenised_doc_is_written_as_it_now_is(file, tmp_path):
    (doc,) = read_docs(file("a.conllu", toy_treebank(1)))
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    write_docs([doc], tmp_path / "b.conllu")
    assert [row[1] for row in rows((tmp_path / "b.conllu").read_text())] == [t.text for t in doc]


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\n" + data.replace(b"\n\n", b"\n \n\n\n"),
        lambda data: data.rstrip(),
        lambda data: data.replace(b"_\n", b"_\t \n"),
    ],
)
def test_files_as_people_save_them(change, file):
    path = file("A.CONLLU", change((RICH + PARTIAL).encode()))
    assert stackparse("convert", path, "conllu:-") == RICH + PARTIAL


def test_compression_and_encodings(file, tmp_path):
    text = RICH.replace("Haus", "Café")
    path = file("a.conllu.gz", gzip.compress(text.encode("latin-1")))
    stackparse("convert", path, tmp_path / "b.conllu.bz2", "--encoding", "latin-1")
    assert (tmp_path / "b.conllu.bz2").read_bytes().startswith(b"BZh")
    assert stackparse("convert", tmp_path / "b.conllu.bz2", "-", "--to", "conllu") == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1\ta\t_\n", "line 1: expected 10 columns"),
        (conllu("1 a _ _ _ _ 0 root\n2 b _ _ _ _ 3 dep"), "line 2: head 3 is outside"),
        (conllu("1 a _ _ _ _ 2 x\n2 b _ _ _ _ 1 x"), r"line 1: .* cycle: 'a' \(1\), 'b' \(2\)"),
        (conllu("1 a _ _ _ _ 1 x"), "line 1: .* cycle"),
        (conllu("1 a _ _ _ _ -1 x"), "line 1: the head must be"),
        (conllu("1 a\n2-3 bc\n2 b"), "line 2: the range runs past"),
        (conllu("2-1 ab\n1 a\n2 b"), "line 1: the range 2-1"),
        (conllu("1-x ab\n1 a"), "line 1: expected word number 1"),
        (conllu("1 a\n1 b"), "line 2: .* blank line missing"),
        (conllu("# c\n1 é").encode("latin-1"), "line 2: the bytes aren't UTF-8"),
        (conllu("1 a").encode("utf-16"), "line 1: the bytes aren't UTF-8"),
    ],
)
def test_bad_input_names_the_file_line_and_cause(content, message, file, tmp_path):
    path = file("bad.conllu", content)
    with pytest.raises(InputError, match=f"bad.conllu, {message}"):
        list(read_docs(path))
    stackparse("convert", path, tmp_path / "out.conllu", fails=True)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["a.spacy", *(f"a.conllu{s}" for s in get_supported_extensions())])
def test_damaged_files(name, file):
    with pytest.raises(InputError, match=name):
        list(read_docs(file(name, b"\x1f\x8b\x08 not really")))


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz"])
def test_a_file_that_is_cut_short(suffix, file, tmp_path):
    path = tmp_path / f"b.conllu{suffix}"
    write_docs(read_docs(file("a.conllu", toy_treebank(20))), path)
    path.write_bytes(path.read_bytes()[:-20])
    assert f"Can't read {path}" in stackparse("convert", path, "conllu:-", fails=True)


def test_a_corpus_from_a_later_release_is_refused(file, tmp_path):
    (doc,) = read_docs(file("a.conllu", RICH))
    assert doc.user_data[SOURCE]["version"] == FORMAT_VERSION
    doc.user_data[SOURCE]["version"] += 1
    write_docs([doc], tmp_path / "a.spacy")
    with pytest.raises(InputError, match="a.spacy was saved in format .* Upgrade"):
        list(read_docs(tmp_path / "a.spacy"))
