import subprocess
import sys

import pytest
import spacy
from helpers import stackparse
from spacy.tokens import Doc, DocBin

import spacy_stackparse
from spacy_stackparse.corpus import read_docs
from spacy_stackparse.syntax.noun_chunks import clearnlp_chunks, noun_chunks, uses_ud_labels


def parsed(lang, analysis):
    """From word/UPOS/head/relation. No space follows a word that ends in "+"."""
    words, pos, heads, deps = map(list, zip(*(i.split("/") for i in analysis.split()), strict=True))
    spaces = [not word.endswith("+") for word in words]
    words, heads = [word.removesuffix("+") for word in words], list(map(int, heads))
    return Doc(spacy.blank(lang).vocab, words, spaces, pos=pos, heads=heads, deps=deps)


@pytest.mark.parametrize(
    ("analysis", "expected"),
    [
        (
            "She/PRON/5/nsubj is/AUX/5/cop a/DET/5/det very/ADV/4/advmod good/ADJ/5/amod "
            "vet/NOUN/5/ROOT in/ADP/8/case New/PROPN/8/compound York/PROPN/5/nmod",
            ["She", "a very good vet", "New York"],
        ),
        (
            "Ann/PROPN/3/nmod:poss Lee/PROPN/0/flat 's/PART/0/case cats/NOUN/3/ROOT "
            "and/CCONJ/6/cc her/PRON/6/nmod:poss dog/NOUN/3/conj",
            ["Ann Lee 's cats", "her dog"],
        ),
        ("Call/VERB/0/ROOT Ann/PROPN/0/obj Lee/PROPN/1/flat", ["Ann Lee"]),
        (
            "of/ADP/2/case coach/NOUN/2/nmod:desc Ann/PROPN/2/ROOT Lee/PROPN/2/flat",
            ["coach Ann Lee"],
        ),
        ("Senator/NOUN/0/ROOT Ann/PROPN/0/appos Lee/PROPN/1/flat", ["Senator Ann Lee"]),
        ("Judge/NOUN/2/nsubj Lee/PROPN/2/nsubj left/VERB/2/ROOT", ["Judge Lee"]),
        ("my/PRON/1/nmod:poss friend/NOUN/1/ROOT Ann/PROPN/1/appos", ["my friend", "Ann"]),
        ("Show/VERB/0/ROOT Ann/PROPN/0/iobj Rome/PROPN/0/obj", ["Ann", "Rome"]),
        ("at/ADP/1/case 7/NUM/1/ROOT a.m./NOUN/1/nmod:unmarked", ["7 a.m."]),
        ("and/CCONJ/1/cc red/ADJ/2/amod cats/NOUN/2/ROOT", ["red cats"]),
        ("at/ADP/1/case least/ADJ/2/nmod 5/NUM/3/nummod cats/NOUN/3/ROOT", ["5 cats"]),
        ("up/ADV/2/advmod to/ADP/0/fixed 5/NUM/3/nummod cats/NOUN/3/ROOT", ["5 cats"]),
        (
            "an/DET/4/det in+/ADP/3/case -+/PUNCT/3/punct house/NOUN/4/nmod vet/NOUN/4/ROOT",
            ["an in-house vet"],
        ),
        (
            "Go/VERB/0/ROOT face+/NOUN/0/obl -+/PUNCT/5/punct to+/ADP/5/case -+/PUNCT/5/punct "
            "face/NOUN/1/nmod",
            ["face-to-face"],
        ),
        ("oil+/NOUN/2/obl:unmarked -+/PUNCT/0/punct rich/ADJ/2/ROOT", []),
        ("Rome/PROPN/0/ROOT -/PUNCT/2/punct Bern/PROPN/0/conj", ["Rome", "Bern"]),
        ("There/PRON/1/expl is/VERB/1/ROOT tea/NOUN/1/nsubj", ["tea"]),
        ("It/PRON/1/expl rains/VERB/1/ROOT", ["It"]),
        (
            "the/DET/2/det “+/PUNCT/2/punct plan+/NOUN/2/ROOT ”/PUNCT/2/punct",
            ["the “plan”"],
        ),
        (
            "E./PROPN/0/ROOT coli/PROPN/0/flat and/CCONJ/3/cc S./PROPN/0/conj aureus/NOUN/0/flat",
            ["E. coli", "S. aureus"],
        ),
        (
            "Ben/PROPN/0/ROOT &/CCONJ/2/cc Jerry/PROPN/0/conj Inc./PROPN/0/flat",
            ["Ben & Jerry Inc."],
        ),
        ("Eat/VERB/0/ROOT 5+/NUM/2/nummod %/SYM/0/obj", ["5%"]),
    ],
)
def test_chunks(analysis, expected):
    doc = parsed("en", analysis)
    assert [doc[start:end].text for start, end, _ in noun_chunks(doc)] == expected


@pytest.mark.parametrize(
    ("analysis", "expected"),
    [
        ("mein/DET/1/det:poss Freund/NOUN/1/ROOT Jan/PROPN/1/appos", ["mein Freund Jan"]),
        ("Es/PRON/1/expl gibt/VERB/1/ROOT Tee/NOUN/1/obj", ["Tee"]),
        (
            "die/DET/4/det in/ADP/2/case Bern/PROPN/3/obl lebende/ADJ/4/amod Frau/NOUN/4/ROOT",
            ["die in Bern lebende Frau"],
        ),
        (
            "US+/PROPN/0/ROOT -+/PUNCT/0/punct Chef/NOUN/0/flat Jan/PROPN/0/appos",
            ["US-Chef Jan"],
        ),
    ],
)
def test_german_chunks(analysis, expected):
    doc = parsed("de", analysis)
    assert [doc[start:end].text for start, end, _ in noun_chunks(doc)] == expected


@pytest.mark.parametrize(
    ("analysis", "expected"),
    [
        ("tea/NOUN/0/ROOT and/CCONJ/2/cc jam/NOUN/0/conj", ["tea", "jam"]),
        ("both/CCONJ/1/preconj tea/NOUN/1/ROOT", ["tea"]),
        (",/PUNCT/2/punct red/ADJ/2/amod tea/NOUN/2/ROOT", ["red tea"]),
        ("“+/PUNCT/1/punct tea+/NOUN/1/ROOT ”/PUNCT/1/punct", ["tea"]),
        ("“+/PUNCT/1/punct Jaws+/PROPN/3/nmod ”/PUNCT/1/punct fans/NOUN/3/ROOT", ["“Jaws” fans"]),
        ("(+/PUNCT/0/ROOT red+/ADJ/3/amod )/PUNCT/3/punct tea/NOUN/0/appos", ["(red) tea"]),
        ("if+/SCONJ/2/nmod -+/PUNCT/2/punct rules/NOUN/2/ROOT", ["if-rules"]),
        ("$+/SYM/1/nmod 5/NUM/2/nummod bills/NOUN/2/ROOT", ["$5 bills"]),
    ],
)
def test_chunks_in_spacys_scheme_start_with_a_word(analysis, expected):
    doc = parsed("en", analysis)
    assert [doc[start:end].text for start, end, _ in clearnlp_chunks(doc)] == expected


def through_a_docbin(doc, vocab):
    (doc,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab)
    return doc


def chunks(doc):
    return [chunk.text for chunk in doc.noun_chunks]


@pytest.mark.parametrize("lang", ["en", "de", "fr", "ru", "xx"])
def test_our_docs_keep_their_chunks_through_a_docbin_and_others_keep_theirs(lang):
    vocab = spacy.blank(lang).vocab
    spacy_stackparse.register_extensions()
    doc = parsed(lang, "tea/NOUN/0/ROOT with/ADP/2/case jam/NOUN/0/nmod hot/ADJ/2/amod")
    stock = spacy.util.get_lang_class(lang).Defaults.syntax_iterators.get("noun_chunks")
    assert through_a_docbin(doc, vocab).noun_chunks_iterator is stock
    doc.noun_chunks_iterator = noun_chunks
    assert chunks(through_a_docbin(doc, vocab)) == ["tea", "jam"]


def test_a_program_that_only_reads_a_docbin(english, tmp_path):
    DocBin(docs=[english("I ate jam.")]).to_disk(tmp_path / "a.spacy")
    code = (
        "import spacy, spacy_stackparse; spacy_stackparse.register_extensions();"
        "docs = spacy.tokens.DocBin().from_disk('a.spacy');"
        "print(*next(docs.get_docs(spacy.blank('en').vocab)).noun_chunks);"
        "print(spacy.explain('obl:agent'))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert output.startswith(b"I jam\n") and b"agent" in output


@pytest.mark.parametrize("between", ["conllu", "jsonl"])
def test_chunks_of_trees_that_come_from_a_file(between, file, tmp_path):
    trees, saved = tmp_path / f"a.{between}", tmp_path / "a.spacy"
    stackparse("parse", file("a.txt", "I ate jam in Rome."), "-o", trees)
    assert [chunks(doc) for doc in read_docs(trees, lang="en")] == [["I", "jam", "Rome"]]
    for command in ("parse", trees, "-o", saved), ("convert", trees, saved):
        stackparse(*command)
        docs = DocBin().from_disk(saved).get_docs(spacy.blank("en").vocab)
        assert list(map(chunks, docs)) == [["I", "jam", "Rome"]]


def test_a_file_in_another_scheme_keeps_spacys_chunks(file):
    rows = "1\tEr\t_\tPRON\t_\t_\t2\tsb\t_\t_\n2\tgeht\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    (doc,) = read_docs(file("a.conllu", rows), lang="de")
    assert doc.noun_chunks_iterator is spacy.blank("de").vocab.get_noun_chunks


def test_a_program_that_only_converts_a_docbin(english, tmp_path):
    DocBin(docs=[english("I ate jam.")]).to_disk(tmp_path / "a.spacy")
    command = [sys.executable, "-m", "spacy_stackparse", "convert", "a.spacy", "b.spacy"]
    subprocess.check_call(command, cwd=tmp_path)
    (doc,) = DocBin().from_disk(tmp_path / "b.spacy").get_docs(spacy.blank("en").vocab)
    assert chunks(doc) == ["I", "jam"]


def test_parsing_another_pipelines_doc_leaves_that_pipeline_alone(english):
    other = spacy.blank("en")
    stock = other.vocab.get_noun_chunks
    assert chunks(english(other("I ate jam."))) == ["I", "jam"]
    assert other("Tea").noun_chunks_iterator is stock


def test_other_label_schemes_keep_spacys_iterator():
    assert uses_ud_labels(["nsubj", "obl"])
    assert not uses_ud_labels(["nsubj", "pobj"]) and not uses_ud_labels(["sb", "nk"])
