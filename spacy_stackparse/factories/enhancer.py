"""The factory of `stack_enhancer`."""

from typing import Any

from spacy.language import Language


@Language.factory("stack_enhancer", requires=["token.head", "token.dep"])
def make_enhancer(nlp: Language, name: str) -> Any:
    """Work on the Universal Dependencies trees of the parser before it."""
    from ..pipeline.enhancer import StackEnhancer

    return StackEnhancer(nlp.vocab, name)
