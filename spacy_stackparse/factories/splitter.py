"""The factory of `stack_splitter`."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model


@Language.factory(
    "stack_splitter",
    assigns=["token.is_sent_start"],
    requires=[],
    default_config={
        "model": {"@architectures": "stackparse.Splitter.v1"},
        "scorer": {"@scorers": "spacy.senter_scorer.v1"},
    },
    default_score_weights={"sents_f": 1.0, "sents_p": None, "sents_r": None},
)
def make_splitter(nlp: Language, name: str, model: Model, scorer: Callable | None) -> Any:
    """Set the sentence boundaries that are unset, with a small network of its own."""
    from ..pipeline.splitter import StackSplitter

    return StackSplitter(nlp.vocab, model, name, scorer=scorer)
