"""Initialising a pipeline on a corpus that is too large to hold."""

from collections.abc import Callable
from functools import partial

from spacy import registry
from spacy.language import Language


@registry.callbacks("stackparse.initialize_on_stream.v1")
def create_callback(corpus: Callable) -> Callable[[Language], None]:
    """For `after_init`. When training streams, spaCy initialises on its first 100 examples only."""
    return partial(_initialize_again, corpus)


def _initialize_again(corpus: Callable, nlp: Language) -> None:
    config = nlp.config.interpolate()
    if config["training"]["max_epochs"] != -1:
        return
    settings = registry.resolve(config["initialize"]["components"])
    for name, component in nlp.pipeline:
        if hasattr(component, "initialize"):
            component.initialize(partial(corpus, nlp), nlp=nlp, **settings.get(name, {}))
