import json
import pickle

import pytest
import spacy
from helpers import assert_valid_ud, conllu, examples, rows, stackparse, tiny_config, train
from spacy.tokens import Doc, DocBin

import spacy_stackparse
from spacy_stackparse.corpus import read_docs
from spacy_stackparse.corpus.docs import doc_to_sentences, give_words
from spacy_stackparse.corpus.multiwords import divide
from spacy_stackparse.doc.keys import TREEBANK

FRENCH = conllu("""
    # sent_id = 1
    # text = Il parle des chats lors du repas
    1 Il il PRON _ _ 2 nsubj
    2 parle parler VERB _ _ 0 root
    3-4 des
    3 de de ADP _ _ 5 case
    4 les le DET _ Number=Plur 5 det
    5 chats chat NOUN _ _ 2 obl
    6 lors lors ADV _ _ 9 case
    7-8 du
    7 de de ADP _ _ 6 fixed
    8 le le DET _ Number=Sing 9 det
    9 repas repas NOUN _ _ 2 obl

    # sent_id = 2
    # text = Il mange des pommes
    1 Il il PRON _ _ 2 nsubj
    2 mange manger VERB _ _ 0 root
    3 des un DET _ Number=Plur 4 det
    4 pommes pomme NOUN _ _ 2 obj
""")
# A word hangs from the lesser word of a fused form, whose own head is elsewhere.
TANGLED = conllu("""
    # text = Dámelo al final ya
    1-3 Dámelo
    1 Da dar VERB _ _ 0 root
    2 me yo PRON _ _ 1 iobj
    3 lo él PRON _ _ 1 obj
    4-5 al
    4 a a ADP _ _ 1 case
    5 el el DET _ _ 7 det
    6 final final NOUN _ _ 5 nmod
    7 ya ya ADV _ _ 1 advmod
""")


@pytest.fixture(scope="module")
def french(tmp_path_factory):
    folder = tmp_path_factory.mktemp("french")
    (folder / "fr.conllu").write_text(FRENCH * 30, encoding="utf-8")
    config = tiny_config(folder / "fr.conllu", 70, "fr", {"training.batcher.augmenters": None})
    return train(config, folder / "out")


@pytest.fixture(scope="module")
def german():
    return spacy_stackparse.load("de")


def forms(doc):
    return [word.form for sentence in doc_to_sentences(doc) for word in sentence.words]


def bare(text):
    lines = (line.split("\t") for line in text.split("\n"))
    return "\n".join("\t".join(c[:2] + ["_"] * 8 if len(c) > 1 else c) for c in lines)


@pytest.mark.parametrize(
    "form, words, pieces",
    [
        ("Dámelo", "Da me lo", "Dá me lo"),
        ("vámonos", "vamos nos", "vámo nos"),
        ("vê-lo", "ver lo", "vê -lo"),
        ("ובבית", "ו ב בית", "ו ב בית"),
        ("للعمل", "ل العمل", "ل لعمل"),
        ("del", "de el", ""),
        ("dalla", "da la", ""),
        ("deste", "de este", ""),
        ("desquels", "de lesquels", ""),
    ],
)
def test_which_forms_divide(form, words, pieces):
    assert (divide(form, words.split()) or []) == pieces.split()


def test_from_training_to_output(french, file, tmp_path):
    texts = "Il parle des chats lors du repas\n\nIl mange des pommes"
    output = stackparse("parse", "--model", french, input=texts)
    assert rows(output) == rows(FRENCH) and "3-4\tdes\t" in output and "7-8\tdu\t" in output
    assert_valid_ud(output, tmp_path)
    assert rows(stackparse("parse", "--model", french, file("a.conllu", bare(FRENCH)))) == rows(
        FRENCH
    )
    scores = stackparse("evaluate", file("b.conllu", FRENCH), "--model", french, "--raw", "--json")
    assert json.loads(scores)["las"] == 100


def test_the_given_words_stay(french, file):
    given = conllu("1 Il\n2 parle\n3 des\n4 chats\n5-6 au\n5 à\n6 le\n7 repas")
    found = rows(stackparse("parse", "--model", french, file("a.conllu", given)))
    assert [row[1] for row in found] == [row[1] for row in rows(given)]
    assert all("_" not in (row[2], row[3], row[6], row[7]) for row in found)


def test_an_arc_of_a_fused_forms_word_is_kept(french, file):
    given = bare(FRENCH).replace("4\tles" + "\t_" * 6, "4\tles\t_\t_\t_\t_\t2\tobj")
    output = stackparse("parse", "--model", french, file("a.conllu", given), "--keep-annotations")
    assert rows(output)[3][6:8] == ["2", "obj"]


def test_german(german):
    text = "Im Mai geht Al zur Schule."
    doc = german(text)
    assert doc.text == text and forms(doc)[:2] == ["In", "dem"]
    assert [(w.form, w.lemma, w.upos, w.xpos, w.deprel, w.head.text) for w in doc[4]._.words] == [
        ("zu", "zu", "ADP", "APPR", "case", "Schule"),
        ("der", "der", "DET", "ART", "det", "Schule"),
    ]
    assert "Gender=Fem" in doc[4]._.words[1].feats and not doc[4]._.words[0].feats
    assert [(w.form, w.lemma, w.head) for w in doc[2]._.words] == [("geht", "gehen", doc[2])]
    assert forms(pickle.loads(pickle.dumps(german.get_pipe("stack_words")))(doc)) == forms(doc)


def test_the_words_follow_their_token(german):
    doc = german("Er geht zum Arzt. Sie ist im Haus.")
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (loaded,) = DocBin().from_bytes(saved).get_docs(spacy.blank("de").vocab)
    assert doc_to_sentences(loaded) == doc_to_sentences(doc)
    words = [sentence.words for sentence in doc_to_sentences(doc)]
    assert [s.words for s in doc_to_sentences(Doc.from_docs([doc, doc]))] == words * 2
    assert [s.words for s in doc_to_sentences(doc[5:].as_doc(copy_user_data=True))] == words[1:]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert forms(doc) == ["Er", "geht", "zum Arzt", ".", "Sie", "ist", "in", "dem", "Haus", "."]
    doc[6].head = doc[4]
    assert [word.head for word in doc[6]._.words] == [doc[4]] * 2
    doc[6].lemma_ = "innen"
    assert [word.lemma for word in doc[6]._.words] == ["innen", "der"]


@pytest.mark.parametrize("name", ["a.spacy", "a.jsonl"])
def test_gold_words_survive_the_formats_of_docs(name, file, tmp_path):
    stackparse("convert", file("a.conllu", FRENCH + TANGLED), tmp_path / name)
    assert "Dámelo al final" in list(read_docs(tmp_path / name))[-1].text
    stackparse("convert", tmp_path / name, tmp_path / "b.conllu")
    written = (tmp_path / "b.conllu").read_text(encoding="utf-8")
    assert rows(written) == rows(FRENCH + TANGLED) and "4-5\tal\t" in written


def test_damaged_words_in_a_record_are_named(file, tmp_path):
    stackparse("convert", file("a.conllu", TANGLED), path := tmp_path / "a.jsonl")
    file("b.jsonl", path.read_text(encoding="utf-8").replace('"is_main": true', '"is_main": 2'))
    message = stackparse("convert", tmp_path / "b.jsonl", tmp_path / "b.conllu", fails=True)
    assert "b.jsonl" in message and '"words"' in message


def test_each_language_has_its_table_and_a_user_adds_to_it(file):
    nlp = spacy.blank("xx")
    table = nlp.add_pipe("stack_words", config={"language": "fr"})
    french, spanish = (examples(nlp, file("a.conllu", text)) for text in (FRENCH, TANGLED))
    spanish[0].predicted.user_data[TREEBANK] = "es"
    table.initialize(lambda: french + spanish)
    assert forms(nlp("DU al")) == ["DE", "LE", "al"]
    assert table.learn_more([spanish[0].reference]) == ["al"]
    assert forms(nlp("Du al")) == ["De", "le", "a", "el"]


def test_words_that_only_the_tokenizer_knows_are_a_host_and_its_clitics(file):
    nlp = spacy.blank("xx")
    nlp.add_pipe("stack_words").initialize(lambda: examples(nlp, file("a.conllu", TANGLED)))
    doc = Doc(nlp.vocab, ["dar-lo-á"], lemmas=["dar"], pos=["VERB"], heads=[0], deps=["ROOT"])
    give_words(doc, {0: ["dará", "lo"]})
    (sentence,) = doc_to_sentences(nlp(doc))
    assert [(w.form, w.lemma, w.upos, w.head, w.deprel) for w in sentence.words] == [
        ("dará", "dar", "VERB", 0, "root"),
        ("lo", "él", "PRON", 1, "obj"),
    ]


def test_the_german_pipeline_spells_out_forms_that_its_treebank_lacks():
    token = spacy_stackparse.load("de")("Wir gehen durchs Haus.")[2]
    found = [(w.form, w.lemma, w.upos, w.deprel, w.head.text) for w in token._.words]
    assert found == [
        ("durch", "durch", "ADP", "case", "Haus"),
        ("das", "der", "DET", "det", "Haus"),
    ]
