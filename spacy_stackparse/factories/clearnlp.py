"""The factory of `stack_clearnlp`."""

from typing import Any

from spacy.language import Language


@Language.factory("stack_clearnlp", requires=["token.head", "token.dep"])
def make_clearnlp(nlp: Language, name: str) -> Any:
    """Work on the Universal Dependencies trees of the parser before it."""
    from ..pipeline.clearnlp import StackClearNLP

    return StackClearNLP(nlp.vocab, name)
