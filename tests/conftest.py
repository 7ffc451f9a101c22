import atexit
import os
import shutil
import tempfile

os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["HF_ASSETS_CACHE"] = tempfile.mkdtemp()
atexit.register(shutil.rmtree, os.environ["HF_ASSETS_CACHE"], ignore_errors=True)
os.environ["OMP_NUM_THREADS"] = "1"

import pytest
import spacy
import torch
from helpers import NOUNS, tiny_config, toy_tag_corpus, toy_treebank, train
from hypothesis import settings

import spacy_stackparse
from spacy_stackparse.ml.pytorch import trainer

# Generated and bundled configs train in bfloat16 where the processor has it. No test may differ so.
trainer._has_bfloat16 = lambda: False

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "toy.conllu"
    path.write_text(toy_treebank(120))
    return path


@pytest.fixture(scope="session")
def tag_corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "letters.pos"
    path.write_text(toy_tag_corpus(300))
    return path


@pytest.fixture(scope="session")
def toy_model(treebank, tag_corpus, tmp_path_factory):
    """The folder of a Stack-Hidden pipeline that has learned the toy language."""
    config = tiny_config(treebank, steps=130, tagsets={"letters": str(tag_corpus)})
    return train(config, tmp_path_factory.mktemp("toy-model"))


@pytest.fixture
def toy(toy_model):
    return spacy.load(toy_model)


@pytest.fixture(scope="session")
def english():
    """Shared: don't change it."""
    return spacy_stackparse.load("en")


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("spacy_transformers")
    folder = tmp_path_factory.mktemp("bert")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", ".", "-", "a", "##s", *NOUNS]
    transformers.BertTokenizer({p: i for i, p in enumerate(pieces)}).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces), hidden_size=8, num_hidden_layers=3, num_attention_heads=2,
        intermediate_size=8, hidden_dropout_prob=0, attention_probs_dropout_prob=0,
    )  # fmt: skip
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
