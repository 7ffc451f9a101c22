import doctest
import re

import numpy as np
import pytest
import spacy
from helpers import PAGES, blocks, stackparse, train
from spacy.training import Example
from thinc.api import Config

ENCODER = {
    "@architectures": "spacy.HashEmbedCNN.v2", "width": 96, "depth": 1, "embed_size": 200,
    "window_size": 1, "maxout_pieces": 2, "subword_features": True,
}  # fmt: skip


def stand_in_for_spacys_pipeline(folder):
    nlp = spacy.blank("en")
    large = folder.name.endswith("lg")
    if large:
        nlp.vocab.set_vector("Paris", np.ones(4, dtype="f"))
    nlp.add_pipe("ner", config={"model": {"tok2vec": ENCODER | {"pretrained_vectors": large}}})
    example = Example.from_dict(nlp.make_doc("We flew to Paris."), {"entities": [(11, 16, "GPE")]})
    optimizer = nlp.initialize(lambda: [example])
    for _ in range(30):
        nlp.update([example], sgd=optimizer)
    nlp.to_disk(folder)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python", "pycon")], ids=lambda page: page.name
)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    examples = blocks(page, "python", "pycon")
    for name in set(re.findall(r"en_core_web_\w+", str(examples))):
        if not spacy.util.is_package(name):
            stand_in_for_spacys_pipeline(tmp_path / name)
    for language, code in examples:
        if language == "python":
            exec(code, names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(session, clear_globs=False).failed
            names = session.globs


def test_sourcing_the_bundled_pipeline_keeps_its_tokenizer(english, treebank, tmp_path):
    overrides = {"paths.train": str(treebank), "paths.dev": str(treebank), "training.max_steps": 1}
    config = Config().from_str(
        stackparse("init-config", "-"), interpolate=False, overrides=overrides
    )
    config["components"] = {name: {"source": str(english.path)} for name in config["components"]}
    copy = {"@callbacks": "spacy.copy_from_base_model.v1", "tokenizer": str(english.path)}
    config["initialize"]["before_init"] = copy | {"vocab": None}
    tuned = spacy.load(train(config, tmp_path))
    assert tuned.tokenizer.expander == english.tokenizer.expander
    assert tuned.tokenizer.rules == english.tokenizer.rules
    assert [token.dep_ for token in tuned("It doesn't work")] == ["nsubj", "aux", "advmod", "ROOT"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = (page.parent / path if path else page).read_text("utf-8", "replace")
        headings = re.findall(r"^#+ (.*)", target, re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]
