import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
import torch
from helpers import analysis, examples, initialised, stackparse, tiny_config, train
from spacy.tokens import Doc

from spacy_stackparse import InputError
from spacy_stackparse.loading import use_threads
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.ml.transformer import conversion, hub
from spacy_stackparse.ml.transformer.checkpoint import Checkpoint
from spacy_stackparse.ml.transformer.module import FrozenLayer
from spacy_stackparse.ml.transformer.reader import Reader

transformers = pytest.importorskip("transformers")

TEXT = "The old dogs saw the cat. The farmer helped the robots."
TRANSFORMER = "components.stack_encoder.model.transformer"


def checkpoint(bert, folder, family="bert", dtype=torch.float32, layers=2):
    """Weights large enough for attention and positions to matter."""
    shutil.copytree(bert, folder)
    config = transformers.AutoConfig.for_model(
        family, vocab_size=20, hidden_size=32, num_hidden_layers=layers, num_attention_heads=2,
        intermediate_size=32, initializer_range=0.2, pad_token_id=0,
    )  # fmt: skip
    torch.manual_seed(1)
    transformers.AutoModelForMaskedLM.from_config(config).to(dtype).save_pretrained(folder)
    return folder


def size(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def frozen(treebank, bert, tmp_path_factory):
    config = tiny_config(treebank, transformer=str(bert), frozen=True)
    return train(config, tmp_path_factory.mktemp("frozen"))


@pytest.mark.parametrize(
    ("family", "dtype"),
    [("bert", torch.float32), ("roberta", torch.bfloat16), ("xlm-roberta", torch.float16)],
)
def test_states_are_those_of_the_library(family, dtype, bert, tmp_path):
    folder = checkpoint(bert, tmp_path / "model", family, dtype)
    reader = Reader(conversion.converted(Checkpoint(folder, "model"), 2))
    found = reader.read(["the", "dogs", "\u200b", "cat"], [3, 1], np.eye(2, dtype="f"), 1)
    ids = transformers.BertTokenizer.from_pretrained(bert)(
        "the dogs", return_tensors="pt"
    ).input_ids
    model = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32)
    states = torch.cat(model(ids, output_hidden_states=True).hidden_states[1:], -1)[0].detach()
    expected = np.stack([states[1], states[2:4].mean(0), 0 * states[0]])
    assert np.abs(found[:3] - expected).mean() < 0.04


def test_it_learns_and_names_its_transformer(frozen, treebank, bert):
    nlp = spacy.load(frozen)
    assert nlp.evaluate(examples(nlp, treebank))["dep_las"] > 0.9
    saved = (frozen / "stack_encoder/model").read_bytes()
    assert b"word_embeddings" not in saved
    assert analysis(pickle.loads(pickle.dumps(nlp))(TEXT)) == analysis(nlp(TEXT))


def test_neither_the_batch_nor_threads_change_a_text(frozen, tmp_path):
    stackparse("optimize", frozen, tmp_path / "fast")
    nlp = spacy.load(tmp_path / "fast")
    long = Doc(nlp.vocab, ["a-a-a-a"] * 200, sent_starts=[True] + [False] * 199)
    texts = [TEXT, "[SEP] dog", "\u200b", long, *[TEXT] * 30]
    alone = [nlp(text).tensor.copy() for text in texts[:4]]
    use_threads(nlp, 2)
    for expected, doc in zip(alone, nlp.pipe(texts), strict=False):
        np.testing.assert_array_equal(doc.tensor, expected)


def test_a_folder_stands_in_for_the_hub_if_it_has_the_same_weights(
    frozen, bert, tmp_path, monkeypatch
):
    named = {f"{TRANSFORMER}.name": "nobody/tiny"}
    with pytest.raises(InputError, match="Can't get the transformer.*FOLDER/tiny") as refusal:
        spacy.load(frozen, config=named)
    assert "\n" not in str(refusal.value)
    monkeypatch.setenv(hub.FOLDER_VARIABLE, str(tmp_path))
    copy = shutil.copytree(bert, tmp_path / "tiny")
    assert analysis(spacy.load(frozen, config=named)(TEXT)) == analysis(spacy.load(frozen)(TEXT))
    torch.manual_seed(5)
    transformers.BertModel(transformers.AutoConfig.from_pretrained(bert)).save_pretrained(copy)
    with pytest.raises(InputError, match="other weights"):
        spacy.load(frozen, config=named)
    (copy / "model.safetensors").rename(copy / "pytorch_model.bin")
    with pytest.raises(InputError, match="needs model.safetensors"):
        spacy.load(frozen, config=named)


def test_of_several_that_start_together_one_converts(bert, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path))
    source, real, runs = Checkpoint(bert, "a"), conversion._convert, []
    monkeypatch.setattr(conversion, "_convert", lambda *a: runs.append(real(*a)))
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(conversion.converted, [source] * 4, [2] * 4))
    assert len(runs) == 1
    (folder / "1.onnx").write_bytes(b"cut")
    with pytest.raises(InputError, match="Remove that folder"):
        Reader(folder)


@pytest.mark.parametrize("tuned", [False, True])
def test_optimize_takes_a_transformer_in_pytorch(tuned, treebank, bert, tmp_path):
    source = checkpoint(bert, tmp_path / "source")
    rate = {f"{TRANSFORMER}.lr_scale": float(tuned)}
    folder = train(
        tiny_config(treebank, 2, transformer=str(source), overrides=rate), tmp_path / "a"
    )
    stackparse("optimize", folder, tmp_path / "whole")
    message = stackparse("optimize", folder, tmp_path / "linked", "--link-transformer", fails=tuned)
    if tuned:
        assert "other weights" in message
    else:
        assert size(tmp_path / "linked") < size(tmp_path / "whole") - 50_000
        stackparse("optimize", tmp_path / "linked", tmp_path / "again", "--whole-transformer")
    shutil.rmtree(source)
    expected = spacy.load(folder)(TEXT).tensor
    for name in ["whole"] if tuned else ["whole", "again"]:
        assert "FrozenTransformer" in (tmp_path / name / "config.cfg").read_text()
        assert np.abs(spacy.load(tmp_path / name)(TEXT).tensor - expected).mean() < 0.02


def test_another_family_is_refused_by_name(treebank, bert, tmp_path):
    folder = shutil.copytree(bert, tmp_path / "a")
    (folder / "config.json").write_text(json.dumps({"model_type": "modernbert"}))
    with pytest.raises(InputError, match="family modernbert. The fast path takes bert"):
        initialised(treebank, transformer=str(folder), frozen=True)
    with pytest.raises(InputError, match="layers 1 to 3"):
        too_high = {f"{TRANSFORMER}.layers": [[4]]}
        initialised(treebank, transformer=str(bert), frozen=True, overrides=too_high)


def test_a_relative_folder_is_found_from_anywhere(treebank, bert, tmp_path, monkeypatch):
    monkeypatch.chdir(bert.parent)
    initialised(treebank, transformer=bert.name, frozen=True).to_disk(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert spacy.load(tmp_path)(TEXT).has_annotation("DEP")


def network(nlp):
    return network_of(nlp.get_pipe("stack_encoder").model.layers[0])


@pytest.fixture(scope="module")
def adapted(treebank, bert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapted")
    source = checkpoint(bert, folder / "source", layers=3)
    layers = {f"{TRANSFORMER}.layers": [[1, 2], [3]], f"{TRANSFORMER}.rank": 2}
    settings = {"transformer": str(source), "frozen": True, "adapters": 2}
    return train(tiny_config(treebank, overrides=layers, **settings), folder)


def test_adapters_learn_and_are_all_that_is_saved_of_the_transformer(adapted, treebank):
    nlp = spacy.load(adapted)
    assert nlp.evaluate(examples(nlp, treebank))["dep_las"] > 0.9
    arrays = network(nlp).weights.arrays
    ups = [array for name, array in arrays.items() if name.endswith(".up")]
    assert len(ups) == 8 and all(array.any() for array in ups)
    assert len(network(nlp).to_bytes()) < sum(array.nbytes for array in arrays.values()) + 5000
    assert analysis(pickle.loads(pickle.dumps(nlp))(TEXT)) == analysis(nlp(TEXT))


def test_merged_adapters_give_what_training_saw(adapted):
    model = spacy.load(adapted).get_pipe("stack_encoder").model.layers[0]
    frozen, forms, lengths = network_of(model), ["the", "dogs", "\u200b", "a", "cat"], [3, 2]
    merged = model.predict((forms, np.array(lengths)))
    states, upper = frozen.read_for_training(forms, lengths)
    (trained,), _ = frozen.trainer.begin_update(states.astype("f"), upper, dropout=0.0)
    plain = frozen.predictor[0](frozen.reader.read(forms, lengths, frozen.weights.arrays["mix"], 1))
    assert np.abs(merged - trained).mean() < 0.1 * np.abs(merged - plain).mean()


def test_a_product_in_int8_passes_back_even_a_tiny_gradient(bert, tmp_path):
    source = Checkpoint(checkpoint(bert, tmp_path / "a"), "a")
    moments = Reader(conversion.converted(source, 1)).moments[0]
    layer, rows = FrozenLayer(source.layer(0), source.config, moments), torch.ones(5, 32)
    gradient = torch.randn(5, 96, generator=torch.Generator().manual_seed(0)) * 1e-9
    layer.linear("roles", rows.requires_grad_()).backward(gradient)
    expected = gradient.numpy() @ source.layer(0)["roles.weight"]
    assert np.abs(rows.grad.numpy() - expected).mean() < 0.03 * np.abs(expected).mean()


def test_the_layers_below_adapters_read_each_sentence_once(adapted, treebank, monkeypatch):
    nlp, real, calls = spacy.load(adapted), Reader.read_pieces, []
    monkeypatch.setattr(Reader, "read_pieces", lambda *a: calls.append(1) or real(*a))
    before, batch = nlp(TEXT).tensor.copy(), examples(nlp, treebank, limit=2)
    for _ in range(3):
        nlp.update(batch)
    assert len(calls) == 1
    trained = nlp(TEXT).tensor
    again = spacy.load(adapted).from_bytes(nlp.to_bytes())(TEXT).tensor
    assert np.abs(again - trained).mean() < 0.01 * np.abs(before - trained).mean()


def test_adapters_work_in_a_pipeline_that_holds_its_transformer(adapted, tmp_path):
    stackparse("optimize", adapted, tmp_path / "linked")
    stackparse("optimize", adapted, tmp_path / "whole", "--whole-transformer")
    whole = spacy.load(tmp_path / "whole", config={f"{TRANSFORMER}.name": "./gone"})
    np.testing.assert_array_equal(whole(TEXT).tensor, spacy.load(tmp_path / "linked")(TEXT).tensor)


def test_the_option_for_adapters(treebank, bert):
    config = stackparse("init-config", "-", "--transformer", bert, "--adapters", 3)
    assert "FrozenTransformer" in config and "adapted_layers = 3" in config
    assert "--transformer too" in stackparse("init-config", "-", "--adapters", 3, fails=True)
    with pytest.raises(InputError, match="adapted_layers must be below 2"):
        initialised(treebank, transformer=str(bert), frozen=True, adapters=2)
