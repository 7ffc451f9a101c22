"""The factory of `stack_enhancer`."""

from typing import Any

from spacy.language import Language


@Language.factory("stack_enhancer", assigns=["token._.deps"], requires=["token.head", "token.dep"])
def make_enhancer(nlp: Language, name: str) -> Any:
    """Derive the enhanced graph from the Universal Dependencies trees of the parser before it.

    `token._.deps` is then a list of (head, relation). The rules read UPOS, features and lemmas
    where the Doc has them, so the component goes after the tagger and the lemmatizer.
    """
    from ..pipeline.enhancer import StackEnhancer

    return StackEnhancer(nlp.vocab, name)
