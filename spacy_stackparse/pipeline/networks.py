"""Finding this package's networks in a pipeline."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..ml.network import Network


def models(nlp: Language) -> Iterator[Any]:
    """Every layer that holds one of this package's networks."""
    for _, component in nlp.components:
        for layer in layers_of(component):
            if any(isinstance(shim, Network) for shim in layer.shims):
                yield layer


def layers_of(component: Any) -> Iterable[Any]:
    model = getattr(component, "model", None)
    return model.walk() if isinstance(model, Model) else ()
