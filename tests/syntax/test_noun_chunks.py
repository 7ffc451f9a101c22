import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_stackparse.syntax.noun_chunks import noun_chunks, uses_ud_labels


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
    ("lang", "analysis", "expected"),
    [
        ("en", "Eat/VERB/0/ROOT jam/NOUN/0/obj", ["jam"]),
        ("en", "tea/NOUN/0/ROOT and/CCONJ/2/cc jam/NOUN/0/conj", ["tea", "jam"]),
        ("en", "tea/NOUN/0/ROOT with/ADP/2/case jam/NOUN/0/nmod", ["tea", "jam"]),
        ("en", "Become/VERB/0/ROOT king/NOUN/0/xcomp", ["king"]),
        ("de", "Er/PRON/1/nsubj geht/VERB/1/ROOT", ["Er"]),
        # spaCy's own schemes keep spaCy's chunks.
        ("en", "Go/VERB/0/ROOT to/ADP/0/prep bed/NOUN/1/pobj today/NOUN/0/npadvmod", ["bed"]),
        ("en", "(/PUNCT/1/punct Applause/NOUN/1/ROOT", ["( Applause"]),
        ("de", "nur/ADV/2/mo ein/DET/2/nk Tee/NOUN/2/ROOT", ["nur ein Tee"]),
    ],
)
def test_a_docbin_read_with_a_blank_vocab(lang, analysis, expected):
    saved = DocBin(docs=[parsed(lang, analysis)]).to_bytes()
    (doc,) = DocBin().from_bytes(saved).get_docs(spacy.blank(lang).vocab)
    assert [chunk.text for chunk in doc.noun_chunks] == expected


def test_a_program_that_reads_a_docbin_need_not_import_the_package(tmp_path):
    DocBin(docs=[parsed("en", "Eat/VERB/0/ROOT jam/NOUN/0/obj")]).to_disk(tmp_path / "a.spacy")
    code = (
        "import spacy; docs = spacy.tokens.DocBin().from_disk('a.spacy');"
        "print(*next(docs.get_docs(spacy.blank('en').vocab)).noun_chunks)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).strip() == b"jam"


def test_other_pipelines_pickles_dont_need_the_package():
    assert b"stackparse" not in pickle.dumps(spacy.blank("en")("Hello").vocab.get_noun_chunks)


def test_other_label_schemes_keep_spacys_iterator():
    assert uses_ud_labels(["nsubj", "obl"])
    assert not uses_ud_labels(["nsubj", "pobj"]) and not uses_ud_labels(["sb", "nk"])
