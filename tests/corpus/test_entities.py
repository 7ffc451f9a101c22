import pytest
import spacy
from helpers import conllu, stackparse
from spacy.tokens import Doc

from spacy_stackparse import InputError
from spacy_stackparse.corpus.docs import doc_to_sentences
from spacy_stackparse.corpus.entities import entity_tags
from spacy_stackparse.corpus.streams import Corpus

WORDS = ["New", "York", "Rome", "met", "#", "Ann", "."]
IOB2 = "B-LOC I-LOC B-LOC O O B-PER O".split()
ENTITIES = [("New York", "LOC"), ("Rome", "LOC"), ("Ann", "PER")]
TEXT = "Ann Lee\nsaw New York. It rained."
RULES = {"PERSON": "Ann Lee", "GPE": "New York"}


def table(row, tags=IOB2):
    return "".join(
        row.format(*cells) + "\n" for cells in zip(range(1, 8), WORDS, tags, strict=True)
    )


def entities(path):
    return [(entity.text, entity.label_) for doc in Corpus(path).docs() for entity in doc.ents]


@pytest.fixture(scope="module")
def ruler(tmp_path_factory):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": k, "pattern": v} for k, v in RULES.items()]
    )
    nlp.to_disk(path := tmp_path_factory.mktemp("ruler"))
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("iob1.iob", table("{1} {2}", "I-LOC I-LOC B-LOC O O I-PER O".split())),
        ("a.biluo", table("{1}\t{2}", "B-LOC L-LOC U-LOC O O U-PER O".split())),
        ("bioes.bio", table("{1}\t{2}", "B-LOC E-LOC S-LOC O O S-PER O".split())),
        ("2003.conll", "-DOCSTART- -X- -X- O\n\n" + table("{1} NN I-NP {2}")),
        ("uner.iob2", "# sent_id = 1\n# note = O\n" + table("{0}\t{1}\t{2}\t-\tstephen")),
        ("nested.iob", "#\thttp://a.de\t[2009]\n" + table("{0}\t{1}\t{2}\tO")),
        ("header.iob", "Token\tLabel\n" + table("{1}\t{2}")),
        ("numbers.iob", "sentence\tid\tword\tner\n" + table("0\t{0}\t{1}\t{2}")),
        ("annotator.iob", table("{1}\t{2}\tstephen")),
        ("quoted.iob", table('"{1}"\t"{2}"')),
        ("a.conllu", conllu(table("{0} {1} _ _ _ _ _ _ _ NE={2}").replace("NE=O", "_"))),
    ],
    ids=lambda value: value[:12].split()[0],
)
def test_every_scheme_and_layout_gives_the_same_entities(name, content, file):
    [doc] = Corpus(file(name, content)).docs()
    assert [token.text for token in doc] == WORDS
    assert [(entity.text, entity.label_) for entity in doc.ents] == ENTITIES
    assert doc.has_annotation("ENT_IOB", require_complete=True)


def test_any_label_can_be_an_entitys(file):
    content = "text\tB-PC\n#1\tB-Job Title\nboss\tB-VP\n"
    assert entities(file("a.iob", content)) == [("text", "PC"), ("#1", "Job Title"), ("boss", "VP")]


def test_the_text_gives_the_spacing_and_a_dash_is_unknown(file):
    content = "# text = Hi, Ann.\nHi\t-\n,\tO\nAnn\tB-PER\n.\tO\n\nNo\tO\n"
    [doc] = Corpus(file("a.iob2", content)).docs()
    assert doc.text == "Hi, Ann. No" and [t.ent_iob_ for t in doc] == ["", "O", "B", "O", "O"]
    assert stackparse("convert", file("a.iob2", content), "iob:-") == content[18:] + "\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("The\tDT\ndog\tNN\n", "line 1: no column has entity tags"),
        ("a\tO\nb\tO\nAnn\tPER\n", "line 3: 'PER' is no entity tag"),
        ("a\tO\nb\tO\n#nyc\tLOC\n", "line 3: 'LOC' is no entity tag"),
        ("a\tO\nb\n", "line 2: found 1 columns"),
    ],
)
def test_a_faulty_file_is_refused(content, message, file):
    with pytest.raises(InputError, match=message):
        list(Corpus(file("a.iob", content)).sentences())


def test_a_treebank_has_entities_only_from_its_first_tag_on(file):
    def annotated(*values):
        content = "".join(conllu(f"1 a _ _ _ _ _ _ _ {value}\n2 b") for value in values)
        return [sentence.has_entities for sentence in Corpus(file("a.conllu", content)).sentences()]

    assert annotated("_", "NE=B-PER", "_") == [False, True, True]
    assert annotated("NE=person", "Tag[stts]=NE", "_") == [False] * 3


def test_a_files_own_tags_stay_until_the_entities_change(file):
    content = conllu(table("{0} {1} _ _ _ _ _ _ _ NE={2}", "B-LOC L-LOC U-LOC O O U-PER O".split()))
    [doc] = Corpus(file("a.conllu", content)).docs()
    assert doc_to_sentences(doc)[0].words[1].misc == "NE=L-LOC"
    doc.ents = doc.ents[2:]
    assert [w.misc for w in doc_to_sentences(doc)[0].words] == [*"_____", "NE=B-PER", "_"]


def test_an_entity_is_cut_at_a_sentences_end_and_passes_over_whitespace():
    words, starts = ["\n", "A", "\n", "B", "C"], [True, False, False, False, True]
    doc = Doc(spacy.blank("en").vocab, words, sent_starts=starts, ents=["B-X", *["I-X"] * 4])
    assert list(map(entity_tags, doc_to_sentences(doc))) == [["B-X", "I-X"], ["B-X"]]


@pytest.mark.parametrize("suffix", ["conllu", "vrt", "iob2", "jsonl", "spacy"])
def test_parse_writes_entities_that_can_be_read_back(suffix, ruler, tmp_path):
    path = tmp_path / f"out.{suffix}"
    stackparse("parse", "-m", ruler, "-o", path, input=TEXT)
    assert entities(path) == [(text, label) for label, text in RULES.items()]
    stackparse("convert", path, tmp_path / "bare.spacy", "--no-extra-tags")
    stackparse("parse", "-m", ruler, "-o", path, "--no-extra-tags", input=TEXT)
    assert entities(path) == entities(tmp_path / "bare.spacy") == []


def test_tables_have_a_column_for_entities(ruler):
    table = stackparse("parse", "-m", ruler, "--to", "csv", input="It rained.").splitlines()
    assert table[0].endswith(",ents") and table[1].endswith(",O")
    command = "parse", "-m", ruler, "--to", "slash", "--columns", "ents"
    assert stackparse(*command, input="In New York") == "In/O New/B-GPE York/I-GPE\n"


@pytest.mark.parametrize("suffix", ["iob2", "spacy"])
def test_given_entities_are_replaced_unless_they_are_to_be_kept(suffix, toy, file, tmp_path):
    toy.add_pipe("entity_ruler").add_patterns([{"label": "SIGN", "pattern": "#"}])
    toy.to_disk(tmp_path / "model")
    given, out = tmp_path / f"given.{suffix}", tmp_path / "out.conllu"
    stackparse("convert", file("a.iob2", table("{1}\t{2}")), given)
    stackparse("parse", given, "-m", tmp_path / "model", "-o", out)
    assert entities(out) == [("#", "SIGN")]
    stackparse("parse", given, "-m", tmp_path / "model", "-o", out, "--keep-annotations")
    assert entities(out) == ENTITIES


def test_evaluate_scores_whole_entities_where_the_gold_knows(file):
    gold = file("gold.iob2", table("{1}\t{2}", [*IOB2[:3], "-", *IOB2[4:]]))
    system = file("system.iob2", table("{1}\t{2}", "B-LOC O B-LOC B-X O B-PER O".split()))
    assert '"ents_f": 66.67' in stackparse("evaluate", gold, "--system", system, "--json")
    assert "Entities" in stackparse("evaluate", gold, "--system", system)
