"""The training run that tunes a pipeline."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from spacy.language import Language
from spacy.training import Example
from thinc.api import Adam
from tqdm import tqdm

from ...ml.network import network_of
from ...pipeline.encoder import StackEncoder
from ...pipeline.lemmatizer import StackLemmatizer
from ...pipeline.ner import StackNER
from ...pipeline.networks import models
from ...pipeline.parser import StackParser
from ...pipeline.tagger import StackTagger
from ..calibration import calibrate
from ..checkpoints import Checkpoints
from ..data import augmenters
from ..data.batcher import create_batcher
from ..loop import Loop, Plan
from ..schedules import warmup_decay

_MIN_STEPS_AN_EPOCH, _MIN_BATCH_WORDS = 8, 100
_MAX_EPOCHS = 30
# The highest peak of the learning rate in a generated config.
_USUAL_PEAK = 4e-3
# The share of the epochs that go without the held-out examples.
_HELD_OUT_FOR = 0.7


@dataclass(frozen=True)
class Pace:
    rate: float  # the least: a pipeline that was trained at a higher one gets more
    # The classifiers move faster than the shared layers, since the parser doesn't read them.
    classifier_scale: float
    dropout: float
    batch_words: int
    epochs: int
    words: int = 0  # a smaller corpus gets more epochs, so that training sees about so many
    classifiers: tuple[type, ...] = StackTagger, StackLemmatizer

    def epochs_for(self, words: int) -> int:
        return max(self.epochs, min(_MAX_EPOCHS, round(self.words / words)))


FOR_TEXT = Pace(3e-4, 1, 0.3, 1000, epochs=4)
FOR_TAGS = Pace(3e-4, 10, 0.3, 1000, epochs=4)
FOR_ENTITIES = Pace(2e-4, 20, 0.2, 500, epochs=4, words=60_000, classifiers=(StackNER,))
FOR_TREES = Pace(1.5e-3, 2, 0.2, 500, epochs=6, words=100_000)
# At the pace above, a pipeline drifts from its old genres in spite of rehearsal.
FOR_TREES_WITH_REHEARSAL = replace(FOR_TREES, rate=8e-4, dropout=0.0)


@dataclass
class Course:
    examples: Sequence[Example]
    pace: Pace
    epochs: int
    rehearsed: Sequence[Example] = ()
    rehearsed_words: int = 0  # in each epoch
    # The first of `examples`, which are kept out until they have served for calibration.
    held_out: Sequence[Example] = ()

    def run(self, nlp: Language, seed: int, checkpoints: Checkpoints) -> None:
        pace, epochs = self.pace, count()
        words = sum(map(len, self.examples))
        size = min(pace.batch_words, max(_MIN_BATCH_WORDS, words // _MIN_STEPS_AN_EPOCH))
        noise = {
            "lower": augmenters.lower_case(0.1),
            "typos": augmenters.typos(0.1),
            "punctuation": augmenters.varied_punctuation(0.1),
        }
        batch_words = size + size * self.rehearsed_words // words
        batcher = create_batcher(batch_words, augmenters=noise)
        early_epochs = int(_HELD_OUT_FOR * self.epochs) if self.held_out else 0
        all_words = self.epochs * (words + self.rehearsed_words)
        all_words -= early_epochs * sum(map(len, self.held_out))
        last = max(1, all_words // batch_words - 1)

        def epoch() -> Iterator[list[Example]]:
            number = next(epochs)
            if early_epochs and number == early_epochs and loop.progress.epoch < number:
                calibrate(nlp, self.held_out)
            first = len(self.held_out) if number < early_epochs else 0
            return batcher([*self.examples[first:], *self._rehearse()])

        rate: Any = warmup_decay(pace.rate * _rate_factor(nlp), last + 1)
        optimizer = Adam(rate, beta2=0.95, L2=0.0, grad_clip=5.0, use_averages=False)
        trained = _trained_components(nlp)
        for component in trained.values():
            if issubclass(type(component), pace.classifiers):
                network_of(component.model).rate_scale = pace.classifier_scale
        others = [name for name in nlp.pipe_names if name not in trained]
        plan = Plan(epoch, optimizer, pace.dropout, seed, max_steps=last, frozen_components=others)
        halved = [n for n in map(network_of, models(nlp)) if n.half_precision]
        loop = Loop(nlp, plan, checkpoints)
        for _ in tqdm(loop.steps(), total=last + 1, initial=loop.progress.step, disable=None):
            pass
        for network in halved:
            network.half_precision = True

    def _rehearse(self) -> Iterator[Example]:
        room = self.rehearsed_words
        for example in random.sample(self.rehearsed, len(self.rehearsed)):
            if room > 0:
                room -= len(example)
                yield example


def _rate_factor(nlp: Language) -> float:
    """A higher rate leaves larger weights, which take larger steps to change."""
    rate = nlp.config["training"]["optimizer"].get("learn_rate")
    peak = rate.get("peak") if isinstance(rate, dict) else rate
    return max(1.0, peak / _USUAL_PEAK) if isinstance(peak, float) else 1.0


def _trained_components(nlp: Language) -> dict[str, Any]:
    """Whatever listens to the encoder must move with it."""
    encoders = [c for _, c in nlp.pipeline if isinstance(c, StackEncoder)]
    listeners = {name for encoder in encoders for name in encoder.listening_components}
    own = StackEncoder, StackTagger, StackLemmatizer, StackParser, StackNER
    return {name: c for name, c in nlp.pipeline if name in listeners or isinstance(c, own)}
