"""What spaCy's commands, and programs that serve a pipeline, expect of it."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
import torch
from helpers import analysis, examples, initialised, network, tiny_config
from spacy.cli._util import app as spacy_app
from spacy.training import Example
from spacy.training.initialize import init_nlp
from thinc.api import Config
from typer.testing import CliRunner

import spacy_stackparse
from spacy_stackparse import InputError
from spacy_stackparse.doc import TAGS, set_columns
from spacy_stackparse.loading import load_model
from spacy_stackparse.ml import words

TEXT = "The big dog saw the cats near the farmer."


def spacy_command(*arguments):
    result = CliRunner().invoke(spacy_app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_bundled_pipeline_takes_a_new_component(lang, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nlp = spacy_stackparse.load(lang)
    before = analysis(nlp(TEXT))
    nlp.add_pipe("textcat")
    batch = [Example.from_dict(nlp.make_doc(TEXT), {"cats": {"PETS": 1, "WAR": 0}})]
    with nlp.select_pipes(enable="textcat"):
        nlp.update(batch, sgd=nlp.initialize(lambda: batch))
    assert analysis(nlp(TEXT)) == before and nlp(TEXT).cats.keys() == {"PETS", "WAR"}
    nlp.initialize(lambda: batch)


def test_first_calls_at_the_same_time(toy, toy_model):
    expected = analysis(toy(TEXT))
    for _ in range(3):
        with ThreadPoolExecutor(6) as pool:
            assert (
                list(map(analysis, pool.map(spacy.load(toy_model), [TEXT] * 6))) == [expected] * 6
            )


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_plain_fork_takes_one_thread(toy):
    network(toy, "stack_parser")
    torch.set_num_threads(2)
    try:
        if not (child := os.fork()):
            try:
                os._exit(toy(TEXT)[3].dep_ != "ROOT" or torch.get_num_threads() != 1)
            finally:
                os._exit(2)
        assert os.waitpid(child, 0)[1] == 0
    finally:
        torch.set_num_threads(1)


def test_a_batch_is_laid_out_once_and_listeners_see_changed_tensors(toy):
    docs = [toy.get_pipe("stack_splitter")(toy.make_doc(text)) for text in (TEXT, "The cat.")]
    words._lay_out.cache_clear()
    docs = list(toy.pipe(docs, disable=["stack_splitter"]))
    assert words._lay_out.cache_info().misses == 1
    scores = toy.get_pipe("stack_tagger").predict(docs).scores["upos"]
    docs[1].tensor[:, :-1] = 0
    changed = toy.get_pipe("stack_tagger").predict(docs).scores["upos"]
    assert np.allclose(scores[:10], changed[:10]) and not np.allclose(scores[10:], changed[10:])


def test_init_tok2vec_does_not_lose_the_lexicon_in_silence(toy_model, treebank, file, tmp_path):
    config = tiny_config(treebank, overrides={"paths.init_tok2vec": str(tmp_path / "weights")})
    pretraining = spacy.util.load_config(spacy.language.DEFAULT_CONFIG_PRETRAIN_PATH)
    config = Config(pretraining).merge(config)
    config["pretraining"]["component"] = "stack_encoder"
    # As `spacy pretrain` initialises it.
    blank = spacy.util.load_model_from_config(tiny_config(treebank))
    encoder = blank.get_pipe("stack_encoder").model
    encoder.initialize(X=[blank.make_doc("Give it a doc to infer shapes")])
    encoder.to_disk(tmp_path / "weights")
    with pytest.raises(InputError, match="would replace the lexicon"):
        init_nlp(config)
    spacy.load(toy_model).get_pipe("stack_encoder").model.to_disk(tmp_path / "weights")
    config["paths"]["train"] = str(file("a.conllu", treebank.read_text().replace("robot", "cob")))
    with pytest.warns(UserWarning, match="lacks 2 of"):
        init_nlp(config)


@pytest.mark.parametrize("name", ["stack_splitter", "stack_encoder", "lemmatizer", "stack_parser"])
def test_spacy_debug_model(name, treebank, tmp_path):
    tiny_config(treebank, overrides={"corpora.train.limit": 2}).to_disk(tmp_path / "a.cfg")
    assert "model looks good" in spacy_command("debug", "model", tmp_path / "a.cfg", name)


def test_labels_are_added_before_initialisation_only(treebank):
    nlp = spacy.util.load_model_from_config(tiny_config(treebank))
    tagger, parser = nlp.get_pipe("stack_tagger"), nlp.get_pipe("stack_parser")
    added = [tagger.add_label("XX"), tagger.add_label("XX"), tagger.add_label("INTJ", "upos")]
    assert added + [parser.add_label("vocative"), parser.add_label("vocative")] == [1, 0, 1, 1, 0]
    with pytest.raises(InputError, match="no tagset 'typo'"):
        tagger.add_label("XX", "typo")
    nlp.initialize(lambda: examples(nlp, treebank, limit=1))
    assert {"XX", "NN"} <= set(tagger.labels) and "INTJ" in tagger.tagsets["upos"]
    assert {"vocative", "nsubj"} <= set(parser.labels) and nlp(TEXT).has_annotation("DEP")
    assert (tagger.add_label("NN"), parser.add_label("nsubj")) == (0, 0)
    for component in (tagger, parser):
        with pytest.raises(InputError, match="is initialised"):
            component.add_label("late")
        assert "late" not in component.labels


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("stack-hidden", {"input", "states", "tags"}),
        ("stack-discrete", {"input", "tags"}),
        ("share-loose", {"input"}),
        ("share-tight", {"states"}),
        ("basic", set()),
        ("pipeline", {"tags"}),
    ],
)
def test_what_each_variants_parser_reads_of_the_tagger(variant, expected, treebank):
    plain = {"corpora.train": {"@readers": "stackparse.Corpus.v1", "path": str(treebank)}}
    nlp = initialised(treebank, variant=variant, overrides=plain)
    for parameter in network(nlp, "stack_parser").parameters():
        torch.nn.init.normal_(parameter, std=0.3)

    def scores(changed):
        doc = nlp(TEXT)
        part = {"input": slice(24), "states": slice(24, None)}.get(changed, slice(0))
        doc.tensor[:, part] += 1
        set_columns(doc, TAGS, {"upos": ["DET" if changed == "tags" else "NOUN"] * len(doc)})
        return nlp.get_pipe("stack_parser").predict([doc]).output.arc_scores

    read = {part for part in ("input", "states", "tags") if (scores(part) != scores("")).any()}
    assert read == expected


@pytest.mark.parametrize("name", ["stack_parser/model", "tokenizer", "vocab/strings.json"])
def test_a_file_that_is_cut_short_gives_a_message(name, toy, tmp_path):
    toy.to_disk(tmp_path)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:200])
    cause = "stack_parser is damaged" if "parser" in name else r"\w"
    with pytest.raises(InputError, match=f"Can't load the model .*: .*{cause}"):
        load_model(str(tmp_path))


def test_a_bundled_name_means_the_bundled_pipeline_in_any_folder(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    toy.to_disk("de")
    with pytest.warns(UserWarning, match="write ./de"):
        assert load_model("de").lang == "de"
    assert "letters" in load_model("./de").get_pipe("stack_tagger").tagsets


@spacy.Language.component("blank_the_first_columns")
def blank_the_first_columns(doc):
    doc.tensor[:, :-1] = 0
    return doc


def test_a_component_that_edits_the_tensor_has_one_effect_alone_and_in_a_batch(toy):
    texts = [TEXT, "The old cat liked the robots near the dog."]
    unedited = [analysis(doc) for doc in toy.pipe(texts)]
    toy.add_pipe("blank_the_first_columns", after="stack_encoder")
    assert [analysis(doc) for doc in toy.pipe(texts)] == [analysis(toy(t)) for t in texts]
    assert [analysis(doc) for doc in toy.pipe(texts)] != unedited


def test_a_batch_of_long_texts_is_bounded_in_tokens(toy, monkeypatch):
    encoder, sizes = toy.get_pipe("stack_encoder"), []
    predict = encoder.model.predict

    def counting(model, docs):
        sizes.append(sum(map(len, docs)))
        return predict(docs)

    monkeypatch.setattr(type(encoder.model), "predict", counting)
    docs = [toy.make_doc("dog " * 1000) for _ in range(12)]
    assert len(list(encoder.pipe(docs, batch_size=256))) == 12
    assert sum(sizes) == 12_000 and max(sizes) <= 4000
