"""Fitting the confidences to gold data."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ..corpus.files import write_text
from ..pipeline.gold import give_gold_sentences
from ..pipeline.roles import Calibrated

_MAX_DOCS_IN_TRAINING = 1000


def calibrate(nlp: Language, examples: Iterable[Example]) -> dict[str, int]:
    """Refit on the gold words and sentences. Gives the number of examples of each decision."""
    examples = [Example(example.predicted.copy(), example.reference) for example in examples]
    give_gold_sentences(examples)
    docs = nlp.pipe(example.predicted for example in examples)
    examples = [Example(doc, eg.reference) for doc, eg in zip(docs, examples, strict=True)]
    fitted: dict[str, int] = {}
    for _, component in nlp.pipeline:
        if isinstance(component, Calibrated):
            fitted |= component.calibrate(examples)
    return fitted


def save_calibration(nlp: Language, folder: Path) -> None:
    """Into the folder that the pipeline came from. Its weights stay as they are."""
    for name, component in nlp.pipeline:
        if isinstance(component, Calibrated):
            write_text(folder / name / "cfg", json.dumps(component.cfg, indent=2))


@registry.callbacks("stackparse.calibrate.v1")
def create_callback(corpus: Callable) -> Callable[[Language], Language]:
    """For `before_to_disk`, so that every saved pipeline is calibrated."""
    return partial(_before_to_disk, corpus)


def _before_to_disk(corpus: Callable, nlp: Language) -> Language:
    calibrate(nlp, islice(corpus(nlp), _MAX_DOCS_IN_TRAINING))
    return nlp
