"""The whole of an adaptation: read the user's corpora, tune, calibrate, save and score."""

import shutil
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from spacy.language import Language

from ...batch.in_process import items_of
from ...corpus.options import Options
from ...corpus.partial import partial_path
from ...corpus.sentence import Sentence
from ...corpus.streams import Corpus
from ...corpus.tagsets import mostly_among
from ...errors import InputError
from ...evaluation.systems import as_trained, known_words, read_gold
from ...pipeline.like_spacy import follow_ud
from ..calibration import calibrate
from ..data.readers import make_example
from ..from_config import Say
from .lessons import Lesson
from .scores import Scores, dev_scores
from .tuning import MIN_CALIBRATION_WORDS, Adaptation


@dataclass
class Material:
    """A user's corpora by name, and how to take them."""

    trees: Sequence[str]
    tagged: str | None
    text: Sequence[str]
    dev: Sequence[str]
    options: Options  # for the annotated corpora
    text_column: str | None = None
    ignored: Collection[str] = ()  # columns of the trees
    trusted: Collection[str] = ()  # columns to learn, however little they fit the pipeline


def adapt(
    nlp: Language,
    given: Material,
    output: Path,
    rehearsal: float,
    epochs: int | None,
    seed: int,
    say: Say,
) -> dict[str, tuple[Scores, Scores]]:
    """Gives each dev corpus's scores before and after. An interrupted run is taken up again."""
    follow_ud(nlp)
    tagset, plain = given.options.tagset, Options(given.options.encoding)

    def read(name: str, options: Options = given.options) -> list[Sentence]:
        return as_trained(nlp, read_gold(Corpus(name, options=options)))

    golds = {name: read(name) for name in given.dev}
    raw = replace(plain, text_column=given.text_column)
    items = items_of([Corpus(name, None, raw, "text") for name in given.text], nlp.vocab)
    adaptation = Adaptation(nlp, rehearsal, given.trusted)
    # With a tagged corpus, the tagset's name and column describe that corpus alone.
    of_trees = plain if given.tagged else given.options
    for name in given.trees:
        adaptation.add_trees(read(name, of_trees), of_trees.tagset, given.ignored)
    if given.tagged:
        adaptation.add_tagged(read(given.tagged), tagset)
    tagsets = adaptation.tagsets
    if tagset:
        if tagset not in tagsets.known:
            raise InputError(f"The model has no tagset '{tagset}', and no corpus brings it.")
        for name, gold in golds.items():
            if not mostly_among(
                (w.get(tagset) for s in gold for w in s.words), tagsets.known[tagset]
            ):
                golds[name] = read(name, plain)
    no_text = InputError(f"There is no text in {', '.join(given.text)}.")
    if given.text and not (first := list(islice(items, 1))):
        raise no_text
    devs = {name: Lesson.of_dev(gold, tagsets) for name, gold in golds.items()}
    known = known_words(nlp, None)
    before = {name: dev_scores(nlp, dev, tagset, known) for name, dev in devs.items()}

    dev_calibrates = sum(dev.words for dev in devs.values()) >= MIN_CALIBRATION_WORDS
    checkpoints = output.resolve().with_name(f".{output.resolve().name}-checkpoints")
    if adaptation.words:
        adaptation.run(epochs, seed, checkpoints, say, calibrates=not dev_calibrates)
    if given.text:
        # After the annotation, so that the text is labelled by its conventions.
        adaptation = Adaptation(nlp)
        adaptation.add_text(chain(first, items))
        if not adaptation.words:
            raise no_text
        adaptation.run(epochs, seed, checkpoints, say)
    examples = (make_example(doc) for dev in devs.values() for doc in dev.docs(nlp))
    if dev_calibrates and calibrate(nlp, examples):
        say(f"Calibrated the confidences on {', '.join(devs)}.")
    with partial_path(output) as partial:
        nlp.to_disk(partial)
    shutil.rmtree(checkpoints, ignore_errors=True)
    return {name: (before[name], dev_scores(nlp, dev, tagset, known)) for name, dev in devs.items()}
