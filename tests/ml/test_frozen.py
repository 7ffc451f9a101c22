import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import numpy as np
import pytest
import spacy
import torch
from helpers import analysis, examples, initialised, stackparse, tiny_config, train
from spacy.tokens import Doc

from spacy_stackparse import InputError
from spacy_stackparse.loading import use_threads
from spacy_stackparse.ml.transformer import conversion, hub
from spacy_stackparse.ml.transformer.checkpoint import Checkpoint
from spacy_stackparse.ml.transformer.reader import Reader

transformers = pytest.importorskip("transformers")

TEXT = "The old dogs saw the cat. The farmer helped the robots."
TRANSFORMER = "components.stack_encoder.model.transformer"


def checkpoint(bert, folder, family="bert", dtype=torch.float32, **settings):
    """Weights large enough for attention and positions to matter."""
    shutil.copytree(bert, folder)
    config = transformers.AutoConfig.for_model(
        family, vocab_size=20, hidden_size=32, num_hidden_layers=2, num_attention_heads=2,
        intermediate_size=32, initializer_range=0.2, pad_token_id=0, **settings,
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


def test_the_commit_that_training_downloaded_is_pinned(treebank, bert, tmp_path, monkeypatch):
    asked = []

    def download(name, revision, allow_patterns):
        asked.append(revision)
        assert not any(pattern.endswith((".bin", "*")) for pattern in allow_patterns)
        return shutil.copytree(bert, tmp_path / "c0ffee", dirs_exist_ok=True)

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda url: None)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    initialised(treebank, transformer="nobody/tiny", frozen=True).to_disk(tmp_path / "a")
    spacy.load(tmp_path / "a")
    assert (asked[0], asked[-1]) == (None, "c0ffee")


def test_of_several_that_start_together_one_converts(bert, tmp_path, monkeypatch):
    source, real, runs = (
        Checkpoint(shutil.copytree(bert, tmp_path / "a"), "a"),
        conversion._convert,
        [],
    )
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
