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
        "dictionary": True,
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
    dictionary: bool | str = True,
) -> Any:
    """Set `token.lemma_`. It reads the tags, if there are any, so it goes after the tagger.

    `dictionary` is whether to ask the dictionary of the pipeline's language, or another's code.
    """
    from ..lemmas.dictionary import Dictionary
    from ..pipeline.lemmatizer import StackLemmatizer

    return StackLemmatizer(
        nlp.vocab,
        model,
        name,
        min_tree_freq=min_tree_freq,
        top_k=top_k,
        overwrite=overwrite,
        scorer=scorer,
        dictionary=Dictionary.for_setting(dictionary, nlp.lang or ""),
    )
