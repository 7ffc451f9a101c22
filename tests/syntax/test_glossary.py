import json

import pytest
import spacy
from spacy.glossary import GLOSSARY

from spacy_stackparse.loading import bundled_names, model_path, register_extensions
from spacy_stackparse.syntax.glossary import explain_subtypes


@pytest.mark.parametrize("name", bundled_names())
def test_spacy_explains_the_bundled_relations_without_loading_a_pipeline(name):
    register_extensions()
    labels = json.loads((model_path(name) / "stack_parser/cfg").read_text("utf-8"))["labels"]
    assert [label for label in [*labels, "ref", "predet"] if label not in GLOSSARY] == []
    assert spacy.explain("nsubj:pass") == "nominal subject (passive)"


def test_other_subtypes_are_explained_by_their_relation():
    explain_subtypes(["mark:adv", "nsubj:pass", "made:up"])
    assert spacy.explain("mark:adv") == "marker (adv)"
    assert spacy.explain("nsubj:pass") == "nominal subject (passive)"
    assert "made:up" not in GLOSSARY
