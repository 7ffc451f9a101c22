"""The factory of `stack_suffix_lemmatizer`."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language


@Language.factory(
    "stack_suffix_lemmatizer",
    assigns=["token.lemma"],
    default_config={
        "language": None,
        "dictionary": True,
        "overwrite": False,
        "scorer": {"@scorers": "spacy.lemmatizer_scorer.v1"},
    },
    default_score_weights={"lemma_acc": 1.0},
)
def make_suffix_lemmatizer(
    nlp: Language,
    name: str,
    language: str | None,
    dictionary: bool | str,
    overwrite: bool,
    scorer: Callable | None,
) -> Any:
    """Set `token.lemma_` without a network. It reads the tags, so it goes after the tagger.

    `language` is the pipeline's by default. With "xx" it is guessed for each Doc.
    """
    from ..pipeline.suffix_lemmatizer import SuffixLemmatizer

    return SuffixLemmatizer(
        nlp.vocab,
        name,
        language=language or nlp.lang or "xx",
        dictionary=dictionary,
        overwrite=overwrite,
        scorer=scorer,
    )
