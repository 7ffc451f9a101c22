"""The factory of `stack_clearnlp`."""

from typing import Any

from spacy.language import Language

from ..errors import InputError

_LANGUAGES = ("en", "xx", "mul")


@Language.factory(
    "stack_clearnlp",
    requires=["token.head", "token.dep", "token.pos", "token.tag"],
    assigns=["token.head", "token.dep"],
)
def make_clearnlp(nlp: Language, name: str) -> Any:
    """Rewrite English UD trees in ClearNLP's scheme, which spaCy's English pipelines use."""
    from ..pipeline.clearnlp import StackClearNLP

    if nlp.lang not in _LANGUAGES:
        raise InputError(
            f"'{name}' has rules for English only, and the pipeline's language is '{nlp.lang}'."
        )
    return StackClearNLP(nlp.vocab, name)
