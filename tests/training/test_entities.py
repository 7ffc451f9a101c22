"""Entities through the commands that make pipelines."""

import pytest
import spacy
from helpers import rows, stackparse, tiny_config, toy_treebank, train
from spacy.training.initialize import init_nlp

from spacy_stackparse import InputError
from spacy_stackparse.training.data.readers import create_reader

TEXT = "The dog saw the farmer near the robot."
KINDS = {"dog": "PET", "cat": "PET", "farmer": "PERSON"}
FOUND = [("dog", "PET"), ("farmer", "PERSON")]


def iob(kinds=KINDS):
    sentences = map(rows, toy_treebank(60, seed=2).strip().split("\n\n"))
    tags = {lemma: f"B-{kind}" for lemma, kind in kinds.items()}
    return "\n".join("".join(f"{r[1]}\t{tags.get(r[2], 'O')}\n" for r in s) for s in sentences)


def entities(folder):
    return [(entity.text, entity.label_) for entity in spacy.load(folder)(TEXT).ents]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("entities") / "pets.iob2"
    path.write_text(iob())
    return path


@pytest.fixture(scope="module")
def joint(treebank, corpus, tmp_path_factory):
    config = tiny_config(treebank, steps=40, tagsets={"ents": str(corpus)})
    return train(config, tmp_path_factory.mktemp("joint"))


def test_entities_are_learned_alone_from_saved_docs(corpus, tmp_path):
    stackparse("convert", corpus, tmp_path / "pets.spacy")
    best = train(tiny_config(tmp_path / "pets.spacy", steps=25, trees=False), tmp_path)
    assert entities(best) == FOUND and spacy.load(best).meta["performance"]["ents_f"] == 1


def test_entities_are_learned_beside_trees(joint, corpus):
    doc = spacy.load(joint)(TEXT)
    assert entities(joint) == FOUND and doc[2].dep_ == "ROOT" and "ents" not in doc[0]._.tags
    assert '"ents_f": 100' in stackparse("evaluate", corpus, "--model", joint, "--json")


def test_a_treebank_can_have_the_entities_itself(treebank, joint, tmp_path):
    stackparse("parse", treebank, "-m", joint, "--keep-annotations", "-o", tmp_path / "a.conllu")
    nlp = init_nlp(tiny_config(tmp_path / "a.conllu", entities=True))
    assert nlp.pipe_labels["stack_ner"] == ["PERSON", "PET"]
    *_, last = create_reader(tmp_path / "a.conllu")(nlp)
    assert last.reference.has_annotation("ENT_IOB", require_complete=True)
    with pytest.raises(InputError, match="has no entities"):
        init_nlp(tiny_config(treebank, entities=True))


def test_optimised_and_calibrated_it_finds_the_same(joint, treebank, tmp_path):
    stackparse("optimize", joint, tmp_path / "fast")
    stackparse("calibrate", tmp_path / "fast", treebank)
    docs = spacy.load(tmp_path / "fast").pipe([TEXT] * 2, n_process=2, batch_size=1)
    assert [[(e.text, e.label_) for e in doc.ents] for doc in docs] == [FOUND] * 2


def test_adapt_holds_the_entities_in_place_or_learns_new_ones(joint, file, tmp_path):
    trees = file("trees.conllu", toy_treebank(10, seed=3))
    stackparse("adapt", joint, tmp_path / "same", "--trees", trees, "--epochs", 1)
    assert entities(tmp_path / "same") == FOUND
    weights = ((path / "stack_ner/model").read_bytes() for path in (joint, tmp_path / "same"))
    assert len(set(weights)) == 2
    more = file("more.iob2", iob(KINDS | {"robot": "MACHINE"}))
    command = "adapt", joint, tmp_path / "more", "--tagged", more, "--dev", more
    assert "Entities" in stackparse(*command, "--epochs", 12, "--rehearsal", 0.2)
    assert entities(tmp_path / "more") == [*FOUND, ("robot", "MACHINE")]


def test_a_student_learns_its_teachers_entities(joint, treebank, file, tmp_path):
    tiny_config(treebank, steps=45, entities=True).to_disk(tmp_path / "student.cfg")
    texts = [line[9:] for line in toy_treebank(80, 4).splitlines() if line.startswith("# text")]
    text = "--text", file("a.txt", "\n\n".join(texts)), "--cache", tmp_path / "cache"
    stackparse("distill", joint, tmp_path / "student.cfg", tmp_path / "out", *text)
    assert entities(tmp_path / "out/model-last") == FOUND
