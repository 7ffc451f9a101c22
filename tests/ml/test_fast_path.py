import numpy as np
import pytest
import spacy
import torch
from helpers import analysis, examples, initialised, stackparse, tiny_config, train
from spacy.vocab import Vocab
from thinc.api import Adam
from torch.overrides import TorchFunctionMode

import spacy_stackparse
from spacy_stackparse import InputError
from spacy_stackparse.ml.encoder import predictor as encoder
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.pipeline.networks import models
from spacy_stackparse.training.optimization.fast_path import use_fast_path

TEXTS = [
    "The big dog saw the cats near the farmer. The robots helped the bird.",
    "Yaks",
    "The cat.",
]


@pytest.mark.parametrize("variant", ["stack-hidden", "share-tight", "stack-discrete", "basic"])
def test_scores_are_close_to_pytorchs(variant, treebank):
    nlp = initialised(treebank, variant=variant)
    for _ in range(5):
        nlp.update(examples(nlp, treebank, limit=2), sgd=Adam(0.02))
    docs = list(nlp.pipe(TEXTS))

    def scores():
        parse = nlp.get_pipe("stack_parser").predict(docs).output
        tags = nlp.get_pipe("stack_tagger").predict(docs).scores["xpos"]
        encoded = nlp.get_pipe("stack_encoder").predict(docs)[0]
        return parse.heads, parse.label_scores, [parse.arc_scores, tags, encoded]

    heads, labels, expected = scores()
    use_fast_path(nlp)
    fast_heads, fast_labels, found = scores()
    same = heads == fast_heads
    for a, b in zip([*found, fast_labels[same]], [*expected, labels[same]], strict=True):
        assert not np.array_equal(a, b)
        np.testing.assert_allclose(a, b, atol=0.05 * np.abs(b[np.isfinite(b)]).max())


def test_optimize_gives_the_same_analysis(toy, toy_model, tmp_path):
    stackparse("optimize", toy_model, tmp_path / "fast")
    fast = spacy.load(tmp_path / "fast")
    assert analysis(fast(TEXTS[0])) == analysis(toy(TEXTS[0]))
    assert all(network_of(model).fast for model in models(fast))
    assert "already exists" in stackparse("optimize", toy_model, tmp_path / "fast", fails=True)


def test_the_bundled_pipeline_runs_no_torch_operation():
    calls = []

    class Recorder(TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            calls.append(function)
            return function(*args, **(kwargs or {}))

    nlp = spacy_stackparse.load("en")
    with Recorder():
        assert nlp(TEXTS[0])[3].dep_ == "ROOT"
        assert not calls
        torch.ones(1)
    assert calls


def test_states_do_not_depend_on_the_batch_or_the_cache(monkeypatch, english):
    monkeypatch.setattr(encoder, "_CACHED_FORMS", 16)
    nlp = spacy_stackparse.load("en")
    texts = [*TEXTS, " ".join(f"word{i}" for i in range(40)), *TEXTS]
    for text, in_batch in zip(texts, english.pipe(texts), strict=True):
        np.testing.assert_array_equal(nlp(text).tensor, in_batch.tensor)
    assert len(network_of(nlp.get_pipe("stack_encoder").model).predictor._rows) <= 16


def test_training_refreshes_the_fast_path(toy, treebank):
    use_fast_path(toy)
    before = toy(TEXTS[0]).tensor
    toy.update(examples(toy, treebank, limit=1), sgd=Adam(0.05))
    assert not np.allclose(toy(TEXTS[0]).tensor, before, atol=1e-3)


def test_from_a_fasttext_file_to_folded_vectors(treebank, file, tmp_path):
    generator = np.random.default_rng(0)
    words = ["the", "dog", "cat", "Yak", "gnu"]
    lines = [f"{word} {' '.join(map(str, generator.normal(size=6)))}" for word in words]
    fasttext = file("cc.vec", "\n".join(["5 6", *lines]) + "\n")
    assert "spacy init vectors" in stackparse("init-config", "-", "--vectors", fasttext, fails=True)
    blank = spacy.blank("en")
    spacy.training.initialize.convert_vectors(blank, fasttext, truncate=0, prune=-1)
    blank.to_disk(tmp_path / "vectors")
    assert str(tmp_path) in stackparse("init-config", "-", "--vectors", tmp_path / "vectors")

    folder = train(tiny_config(treebank, 20, vectors=str(tmp_path / "vectors")), tmp_path / "out")
    stackparse("optimize", folder, tmp_path / "small", "--fold-vectors", 4)
    nlp, small = spacy.load(folder), spacy.load(tmp_path / "small")
    full, folded = (model("The dog yak gnu").tensor[:, :16] for model in (nlp, small))
    assert small.vocab.vectors_length == 0 and small("dogs")[0].lemma_
    np.testing.assert_allclose(folded[:3], full[:3], atol=0.05)
    assert not np.allclose(folded[3], full[3], atol=0.05)

    nlp.vocab.vectors = Vocab().vectors
    with pytest.raises(InputError, match="static vectors of width 6"):
        nlp("dog")
