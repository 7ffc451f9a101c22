"""The factory of `stack_encoder`."""

from typing import Any

from spacy.language import Language
from thinc.api import Model


@Language.factory(
    "stack_encoder",
    assigns=["doc.tensor"],
    requires=[],
    default_config={"model": {"@architectures": "stackparse.Encoder.v1"}},
)
def make_encoder(nlp: Language, name: str, model: Model) -> Any:
    """Set `doc.tensor`: the word representations and states that the listeners read."""
    from ..pipeline.encoder import StackEncoder

    return StackEncoder(nlp.vocab, model, name)
