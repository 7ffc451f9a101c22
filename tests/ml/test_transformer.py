import shutil
import sys

import numpy as np
import pytest
import spacy
import torch
from helpers import (
    analysis,
    assert_well_formed,
    examples,
    initialised,
    stackparse,
    tiny_config,
    train,
)
from spacy.tokens import Doc
from thinc.api import SGD

from spacy_stackparse import InputError
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.ml.transformer.state_cache import StateCache

transformers = pytest.importorskip("transformers")
pytest.importorskip("spacy_transformers")


@pytest.fixture
def nlp(treebank, bert):
    return with_settings(treebank, bert, frozen_share=0, lr_scale=0.02)


def with_settings(treebank, folder, steps=100, **settings):
    overrides = {f"components.stack_encoder.model.transformer.{k}": v for k, v in settings.items()}
    return initialised(treebank, steps=steps, transformer=str(folder), overrides=overrides)


def shim(nlp):
    return network_of(nlp.get_pipe("stack_encoder").model.layers[0])


def batches(nlp, forms):
    return shim(nlp).pretrained.batches(forms, [len(forms)])


def test_a_folder_without_a_tokenizer_is_refused(treebank, bert, tmp_path):
    shutil.copytree(bert, tmp_path / "bare", ignore=shutil.ignore_patterns("tok*", "vocab*"))
    with pytest.raises(InputError, match="no tokenizer"):
        initialised(treebank, transformer=str(tmp_path / "bare"))


def test_it_learns_loads_without_the_original_and_teaches(treebank, bert, tmp_path):
    shutil.copytree(bert, tmp_path / "bert")
    folder = train(tiny_config(treebank, transformer=str(tmp_path / "bert")), tmp_path / "out")
    shutil.rmtree(tmp_path / "bert")
    nlp = spacy.load(folder)
    assert nlp.evaluate(examples(nlp, treebank))["dep_las"] > 0.9
    again = spacy.load(folder).from_bytes(nlp.to_bytes())
    assert (again("The dogs saw.").tensor == nlp("The dogs saw.").tensor).all()

    (tmp_path / "raw.txt").write_text("The dogs saw the cat. The old farmer helped the robots.")
    tiny_config(treebank, steps=2).to_disk(tmp_path / "student.cfg")
    out = tmp_path / "student"
    stackparse("distill", folder, tmp_path / "student.cfg", out, "--text", tmp_path / "raw.txt")
    assert not spacy.load(out / "model-best").get_pipe("stack_encoder").model.layers


def test_a_word_is_the_mean_of_its_pieces_in_a_mix_of_all_layers(nlp):
    module = shim(nlp).trainer.module
    module.layer_weights.data = torch.tensor([0.2, 0.3, 0.5]).log()
    (batch,) = batches(nlp, ["the", "dogs", "\u200b"])
    layers = module.transformer(torch.tensor(batch.ids), output_hidden_states=True).hidden_states
    mixed = (0.2 * layers[1] + 0.3 * layers[2] + 0.5 * layers[3])[0]
    expected = torch.stack([mixed[1], mixed[2:4].mean(0), torch.zeros(8)])
    torch.testing.assert_close(module(None, [batch], 3, 0.0)[0], module.projection(expected))


@pytest.mark.parametrize("family", ["bert", "roberta", "electra"])
def test_packed_sentences_get_the_states_that_they_get_alone(family, treebank, bert, tmp_path):
    settings = {"num_hidden_layers": 2, "initializer_range": 0.5, "pad_token_id": 0}
    config = transformers.AutoConfig.for_model(family, **SMALL, **settings)
    nlp = initialised(treebank, transformer=other_family(bert, tmp_path / "a", config))
    module, sentences = shim(nlp).trainer.module, [["the", "dogs"], ["a", "cat", "."] * 9] * 20
    forms = [form for sentence in sentences for form in sentence]
    (batch,) = packed = shim(nlp).pretrained.batches(forms, list(map(len, sentences)))
    assert 1 < len(batch.ids) < 5
    (alone,) = batches(nlp, sentences[0])
    layers = module.transformer(torch.tensor(alone.ids), output_hidden_states=True).hidden_states
    expected = module.projection((layers[1] + layers[2])[0, 1] / 2)
    found = module(None, packed, len(forms))[0][::29]
    torch.testing.assert_close(found, expected.expand_as(found), atol=1e-4, rtol=0)


def test_pieces_are_masked_and_layers_dropped_only_in_training(nlp):
    module, seen = shim(nlp).trainer.module, []
    module.transformer.register_forward_pre_hook(
        lambda _, args, kwargs: seen.append(kwargs["input_ids"]), with_kwargs=True
    )
    for training in (False, True):
        module.train(training)(None, batches(nlp, ["dog"] * 500), 500, 0.0)
    shares = [(ids == module.mask_id).float().mean().item() for ids in seen]
    assert shares == [0, pytest.approx(0.2, abs=0.06)]
    dropped = torch.stack([module._mix() == 0 for _ in range(500)]).float().mean().item()
    assert dropped == pytest.approx(0.1, abs=0.04)


def test_it_is_tuned_at_its_own_rate(nlp, treebank):
    module = shim(nlp).trainer.module
    module.layer_dropout = 0
    nlp.update(examples(nlp, treebank, limit=1), sgd=False)
    chosen = [module.transformer.embeddings.word_embeddings.weight, module.layer_weights]
    before = [(p.detach().clone(), p.grad.clone()) for p in chosen]
    nlp.get_pipe("stack_encoder").finish_update(SGD(1.0, grad_clip=0.0))
    for parameter, (old, gradient), rate in zip(chosen, before, [0.02, 1.0], strict=True):
        assert gradient.any()
        torch.testing.assert_close(parameter.detach(), old - rate * gradient)


def test_at_a_rate_of_zero_it_is_frozen(treebank, bert):
    nlp = with_settings(treebank, bert, frozen_share=0, lr_scale=0)
    nlp.update(examples(nlp, treebank, limit=1), sgd=False)
    module = shim(nlp).trainer.module
    assert all(parameter.grad is None for parameter in module.transformer.parameters())
    assert module.projection.weight.grad.any()


def test_it_is_frozen_for_a_share_of_the_steps_even_across_saving(treebank, bert, tmp_path):
    def step(nlp):
        module = shim(nlp).trainer.module
        before = module.transformer.embeddings.word_embeddings.weight.detach().clone()
        state = module.mask_rate, shim(nlp).cache.is_in_use(is_train=False)
        nlp.update(examples(nlp, treebank, limit=1), sgd=False)
        nlp.get_pipe("stack_encoder").finish_update(SGD(0.1))
        return *state, not before.equal(module.transformer.embeddings.word_embeddings.weight)

    nlp = with_settings(treebank, bert, steps=4, frozen_share=0.5)
    assert step(nlp) == (0, False, False)
    nlp.to_disk(tmp_path)
    assert [step(nlp), step(nlp)] == [(0, True, False), (0.2, False, True)]
    resumed = spacy.load(tmp_path)
    assert [step(resumed), step(resumed)] == [(0, False, False), (0.2, False, True)]
    with pytest.raises(InputError, match="needs training.max_steps"):
        with_settings(treebank, bert, steps=0)


def cached(treebank, bert, **settings):
    return with_settings(treebank, bert, frozen_share=0, lr_scale=0, mask_rate=0, **settings)


def test_a_cached_one_reads_each_sentence_once_and_predicts_the_same(treebank, bert):
    nlp, calls = cached(treebank, bert), []
    batch = examples(nlp, treebank, limit=2)
    uncached = nlp(batch[0].predicted.copy()).tensor
    assert not shim(nlp).cache.is_in_use(is_train=False)
    shim(nlp).trainer.module.transformer.register_forward_pre_hook(lambda *_: calls.append(1))
    nlp.update(batch, sgd=False)
    assert calls and shim(nlp).trainer.module.layer_weights.grad.any()
    calls.clear()
    nlp.update(batch[::-1], sgd=False)
    assert nlp(batch[0].predicted.copy()).tensor == pytest.approx(uncached, abs=5e-3)
    assert not calls


def test_a_full_cache_still_answers():
    cache, asked = StateCache(megabytes=1), []

    def read(forms, lengths):
        asked.extend(forms)
        return np.array([[len(form)] for form in forms], "f").repeat(100_000, axis=1)

    for forms in (["a", "bb"], ["ccc", "a"], ["bb", "ccc"]):
        assert cache.word_states(forms, [1, 1], read)[:, 0].tolist() == list(map(len, forms))
    assert asked == ["a", "bb", "ccc", "ccc"]


def test_depth_keeps_the_lowest_layers_through_saving(treebank, bert, tmp_path):
    cached(treebank, bert, depth=2).to_disk(tmp_path)
    assert len(shim(spacy.load(tmp_path)).trainer.module.transformer.encoder.layer) == 2
    with pytest.raises(InputError, match="from 1 to 3"):
        cached(treebank, bert, depth=4)


@pytest.mark.parametrize(
    "words", [["a-a-a-a"] * 200, ["a-" * 600, "dog"], ["\u200b"], ["dog", "\n", "\u200b", "cat"]]
)
def test_too_many_pieces_or_none(nlp, words):
    def parse(*others):
        doc = Doc(nlp.vocab, words, sent_starts=[i == 0 for i in range(len(words))])
        return list(nlp.pipe([doc, *others]))[0]

    assert all(batch.ids.shape[1] <= 512 for batch in batches(nlp, words))
    assert_well_formed(parse())
    assert parse().tensor == pytest.approx(parse("The dog.").tensor, abs=1e-4)
    assert len(analysis(parse())) == len(words)


def test_messages(treebank, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="Can't load the transformer"):
        initialised(treebank, transformer=str(tmp_path))
    monkeypatch.setitem(sys.modules, "spacy_transformers", None)
    assert "[transformers]" in stackparse("init-config", "-", "--transformer", "x", fails=True)


def other_family(bert, folder, config, dtype=torch.float32):
    shutil.copytree(bert, folder)
    transformers.AutoModel.from_config(config).to(dtype).save_pretrained(folder)
    return str(folder)


SMALL = {"vocab_size": 20, "hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8}
IDS = {f"{kind}_token_id": 0 for kind in ("pad", "bos", "eos", "cls", "sep")}


@pytest.mark.parametrize(
    ("family", "settings", "dtype"),
    [
        ("modernbert", SMALL | IDS | {"num_hidden_layers": 4}, torch.float32),
        (
            "xlnet",
            {"vocab_size": 20, "d_model": 8, "n_head": 2, "d_inner": 8, "n_layer": 3},
            torch.float32,
        ),
        ("bert", SMALL | {"num_hidden_layers": 3}, torch.bfloat16),
        ("bert", SMALL | {"num_hidden_layers": 3}, torch.float16),
    ],
)
def test_other_families_train_and_reload_in_full_precision(
    family, settings, dtype, treebank, bert, tmp_path
):
    config = transformers.AutoConfig.for_model(family, **settings)
    name = other_family(bert, tmp_path / "source", config, dtype)
    nlp = with_settings(treebank, name, depth=2, frozen_share=0)
    nlp.update(examples(nlp, treebank, limit=1), sgd=SGD(0.1))
    nlp.to_disk(tmp_path / "saved")
    again = spacy.load(tmp_path / "saved")
    assert {p.dtype for p in shim(again).trainer.module.parameters()} == {torch.float32}
    assert len(shim(again).trainer.module.layer_weights) == 2
    assert again("The dogs saw.").tensor == pytest.approx(nlp("The dogs saw.").tensor, abs=1e-5)


def test_a_family_with_a_decoder_is_refused_by_name(treebank, bert, tmp_path):
    config = transformers.T5Config(vocab_size=20, d_model=8, d_kv=4, d_ff=8, num_layers=1)
    with pytest.raises(InputError, match="family t5.*decoder"):
        initialised(treebank, transformer=other_family(bert, tmp_path / "t5", config))


def test_the_basic_variant_has_one_transformer():
    config = stackparse("init-config", "-", "--variant", "basic", "--transformer", "x")
    assert (
        config.count("Transformer.v1") == 1 and "stack_parser.model.tok2vec.transformer" in config
    )
