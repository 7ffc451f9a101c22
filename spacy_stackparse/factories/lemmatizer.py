"""The factory of `stack_lemmatizer`."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from .listener import LISTENER


@Language.factory(
    "stack_lemmatizer",
    assigns=["token.lemma"],
    requires=["doc.tensor"],
    default_config={
        "model": {
            "@architectures": "stackparse.Tagger.v1",
            "tok2vec": LISTENER,
            "state_width": 416,
        },
        "min_tree_freq": 2,
        "top_k": 3,
        "overwrite": False,
        "scorer": {"@scorers": "spacy.lemmatizer_scorer.v1"},
    },
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(
    nlp: Language,
    name: str,
    model: Model,
    min_tree_freq: int,
    top_k: int,
    overwrite: bool,
    scorer: Callable | None,
) -> Any:
    """Set `token.lemma_`."""
    from ..pipeline.lemmatizer import StackLemmatizer

    return StackLemmatizer(
        nlp.vocab,
        model,
        name,
        min_tree_freq=min_tree_freq,
        top_k=top_k,
        overwrite=overwrite,
        scorer=scorer,
    )
