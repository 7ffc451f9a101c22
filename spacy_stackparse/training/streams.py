"""Initialising a pipeline on a corpus that is too large to hold."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from spacy import registry
from spacy.language import Language
from spacy.training.initialize import init_tok2vec
from spacy.util import dot_to_object, resolve_dot_names

# Of a reader that is neither ours nor spaCy's, since it may never end.
_MAX_EXAMPLES = 100_000


@registry.callbacks("stackparse.initialize_on_stream.v1")
def create_callback(corpus: Callable | None = None) -> Callable[[Language], None]:
    """For `after_init`. When training streams, spaCy initialises on its first 100 examples only.

    `corpus` is by default the training corpus.
    """
    return partial(_initialize_again, corpus)


def _initialize_again(corpus: Callable | None, nlp: Language) -> None:
    config, limit = nlp.config.interpolate(), None
    if config["training"]["max_epochs"] != -1:
        return
    if corpus is None:
        section = config["training"]["train_corpus"]
        (corpus,) = resolve_dot_names(config, [section])
        if not dot_to_object(config, section)["@readers"].startswith(("stackparse.", "spacy.")):
            limit = _MAX_EXAMPLES
    settings = registry.resolve(config["initialize"]["components"])
    for name, component in nlp.pipeline:
        if hasattr(component, "initialize"):
            arguments = settings.get(name, {})
            component.initialize(lambda: islice(corpus(nlp), limit), nlp=nlp, **arguments)
    if config.get("pretraining"):
        init_tok2vec(nlp, config["pretraining"], config["initialize"])
