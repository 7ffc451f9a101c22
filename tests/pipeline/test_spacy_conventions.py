import json
import multiprocessing
import pickle
import shutil

import pytest
import spacy
import torch
from helpers import ROOT, analysis, examples, network, tiny_config, train
from spacy import displacy
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam

import spacy_stackparse
from spacy_stackparse import InputError
from spacy_stackparse.corpus import read_docs, write_docs

TEXT = "The big dog saw the cats near the farmer. The robots helped the bird."
TEXTS = [TEXT, "", "The cat liked the old dogs."] * 3


def test_the_toy_language_is_learned(toy):
    doc = toy(TEXT)
    assert [(t.lemma_, t.pos_, t.tag_, t.dep_, t.head.i) for t in doc[4:6]] == [
        ("the", "DET", "DT", "det", 5),
        ("cat", "NOUN", "NNS", "obj", 3),
    ]
    assert doc[5]._.tags == {"upos": "NOUN", "xpos": "NNS", "feats": "Number=Plur", "letters": "n"}
    assert [sentence.root.text for sentence in doc.sents] == ["saw", "helped"]
    assert toy.meta["performance"]["dep_las"] > 0.9


def test_default_components_train_from_python(treebank):
    nlp = spacy.blank("en")
    for name in ("splitter", "encoder", "lemmatizer", "tagger", "parser"):
        nlp.add_pipe(f"stack_{name}")
    with pytest.raises(InputError, match="untrained"):
        nlp("Too early.")
    batch = examples(nlp, treebank, limit=1)
    optimizer = nlp.initialize(lambda: batch)
    losses = [nlp.update(batch, sgd=optimizer)["stack_parser"] for _ in range(4)]
    assert losses[-1] < losses[0]


def test_bytes_disk_and_pickle(toy, treebank, tmp_path):
    # An unfinished update leaves closures with the listeners.
    toy.update(examples(toy, treebank, limit=1), sgd=False, exclude=list(toy.pipe_names[2:]))
    toy.to_disk(tmp_path)
    copies = [
        spacy.util.load_model_from_config(toy.config).from_bytes(toy.to_bytes()),
        spacy.load(tmp_path),
        pickle.loads(pickle.dumps(toy)),
    ]
    assert [analysis(nlp(TEXT)) for nlp in copies] == [analysis(toy(TEXT))] * 3


@pytest.mark.parametrize(
    ("which", "method"), [("toy", "fork"), ("english", "fork"), ("english", "spawn")]
)
def test_worker_processes(which, method, request, monkeypatch):
    nlp = request.getfixturevalue(which)
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    torch.set_num_threads(2)
    try:
        expected = list(nlp.pipe(TEXTS))
        docs = list(nlp.pipe(TEXTS, n_process=2, batch_size=2))
    finally:
        torch.set_num_threads(1)
    assert list(map(analysis, docs)) == list(map(analysis, expected))
    assert docs[0][2]._.tags == expected[0][2]._.tags
    assert docs[0][2]._.head_confidence == pytest.approx(expected[0][2]._.head_confidence, abs=1e-4)
    assert next(docs[0].noun_chunks).text == "The big dog"


def test_without_the_encoder_there_is_an_error_not_nonsense(toy):
    with toy.select_pipes(disable=["stack_encoder"]), pytest.raises(InputError, match="doc.tensor"):
        toy(TEXT)


def test_the_tensor_is_each_docs_own_and_can_be_dropped(toy):
    assert all(doc.tensor.base is None for doc in toy.pipe(TEXTS))
    toy.add_pipe("doc_cleaner")
    assert toy(TEXT).tensor is None


def test_sourcing_brings_the_analysis_and_the_noun_chunks(english):
    nlp, source = spacy.blank("en"), spacy_stackparse.load("en")
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    assert analysis(nlp(TEXT)) == analysis(english(TEXT))
    assert [chunk.text for chunk in nlp(TEXT).noun_chunks][:3] == [
        "The big dog",
        "the cats",
        "the farmer",
    ]


@pytest.mark.parametrize("frozen", [[], ["stack_encoder", "stack_tagger", "lemmatizer"]])
def test_the_bundled_pipeline_can_be_tuned_or_frozen(frozen, treebank, tmp_path):
    config = tiny_config(treebank, steps=3)
    source = {"source": str(spacy_stackparse.model_path("en"))}
    config["components"] = {name: dict(source) for name in config["components"]}
    config["training"].update(frozen_components=frozen, annotating_components=frozen[:1])
    tuned = spacy.load(train(config, tmp_path).with_name("model-last"))
    original = spacy_stackparse.load("en")
    for name in ("stack_encoder", "stack_tagger", "stack_parser"):
        old, new = (next(network(nlp, name).parameters()) for nlp in (original, tuned))
        assert old.equal(new) == (name in frozen)
    assert tuned(TEXT)[3].dep_ == "ROOT"


def test_resumed_training_skips_unknown_treebank_labels_with_a_warning(toy, treebank, file):
    text = treebank.read_text().replace("\tobl\t", "\tlocation\t").replace("\tJJ\t", "\tADJX\t")
    with pytest.warns(UserWarning) as warnings:
        toy.update(examples(toy, file("a.conllu", text)), sgd=toy.resume_training())
    assert ["'ADJX'" in str(w.message) or "'location'" in str(w.message) for w in warnings] == [
        True
    ] * 2


def test_replace_listeners(toy, tmp_path):
    expected = [token.dep_ for token in toy(TEXT)]
    toy.replace_listeners("stack_encoder", "stack_parser", ["model.tok2vec"])
    toy.to_disk(tmp_path)
    alone = spacy.load(tmp_path, exclude=["stack_encoder", "stack_tagger", "lemmatizer"])
    assert [token.dep_ for token in alone(TEXT)] == expected


def test_stock_listeners_train_on_the_encoder(toy, treebank):
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 40, "upstream": "*"}
    added = {"ner": toy.add_pipe("ner", config={"model": {"tok2vec": listener}})}
    added["lemmas"] = toy.add_pipe(
        "trainable_lemmatizer", config={"model": {"tok2vec": listener}, "overwrite": True}
    )
    batch = examples(toy, treebank, limit=3)
    for example in batch:
        gold = example.reference
        gold.set_ents(
            [spacy.tokens.Span(gold, t.i, t.i + 1, "PET") for t in gold if t.lemma_ == "dog"]
        )
    for component in added.values():
        component.initialize(lambda: batch, nlp=toy)
    before, optimizer = (
        network(toy, "stack_encoder").lstm.layers[0].weight_ih_l0.clone(),
        Adam(0.02),
    )
    for _ in range(40):
        toy.update(batch, sgd=optimizer, exclude=["lemmatizer", "stack_tagger", "stack_parser"])
    assert not network(toy, "stack_encoder").lstm.layers[0].weight_ih_l0.equal(before)
    doc = toy(TEXT)
    assert [entity.text for entity in doc.ents] == ["dog"] and doc[5].lemma_ == "cat"


def test_displacy_and_merged_tokens(toy):
    doc = toy(TEXT)
    assert ">nsubj<" in displacy.render(doc, style="dep")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert (doc[1].text, doc[1]._.tags["letters"]) == ("saw", "v")
    assert doc[1:3].as_doc(copy_user_data=True)[0]._.tags == doc[1]._.tags


def test_spacy_evaluate(toy, toy_model, treebank, tmp_path):
    DocBin(docs=[example.reference for example in examples(toy, treebank)]).to_disk(
        tmp_path / "a.spacy"
    )
    scores = spacy.cli.evaluate(str(toy_model), tmp_path / "a.spacy")
    assert (
        min(
            scores[k]
            for k in ("tag_acc", "pos_acc", "morph_acc", "lemma_acc", "dep_las", "sents_f")
        )
        > 0.9
    )
    assert scores["dep_las_per_type"]["nsubj"]["f"] > 0.9
    assert isinstance(toy.evaluate([Example.from_dict(toy.make_doc("a"), {})]), dict)


@pytest.mark.parametrize(
    "fixture", sorted((ROOT / "tests/fixtures").glob("format-*")), ids=lambda p: p.name
)
def test_pipelines_of_every_format_version_load(fixture, tmp_path):
    expected = json.loads((fixture / "expected.json").read_text())
    found = analysis(spacy.load(fixture / "pipeline")(expected["text"]))
    assert list(map(list, found)) == expected["analysis"]
    write_docs(read_docs(fixture / "corpus.spacy"), tmp_path / "back.conllu")
    assert (tmp_path / "back.conllu").read_text() == (fixture / "corpus.conllu").read_text()


@pytest.mark.parametrize(
    "name", ["stack_splitter", "stack_encoder", "lemmatizer", "stack_tagger", "stack_parser"]
)
def test_a_later_format_is_refused(name, toy_model, tmp_path):
    folder = shutil.copytree(toy_model, tmp_path / "model")
    cfg = json.loads((folder / name / "cfg").read_text())
    (folder / name / "cfg").write_text(json.dumps(cfg | {"format_version": 99}))
    with pytest.raises(InputError, match="format 99.*Upgrade"):
        spacy.load(folder)
